"""Columns of numbers that are not measurements: counters, identifiers and dates."""

import re

import numpy as np

from ..core.arrays import Floats
from .column import Column, as_text

IDENTIFIER = re.compile(r"(?i:(.*[_ .-])?id|id[_ .-].*|index|índice|indice)|.*[a-z]I[dD]")
POSTCODE = re.compile(
    r"(.*[_ -])?(zip([_ -]?code)?|post(al)?[_ -]?code|c[oó]d(igo|\.)?[_ ]?postal)"
)
PHONE = re.compile(r"(tele)?phone([_ -]?number)?|tel[eé]fono")
DATE = re.compile(r"(?<![a-z])(date|fecha|timestamp)(?![a-z])", re.I)
MONTH = re.compile(r"month|mes", re.I)
COUNTER = re.compile(
    r"#|no\.?|n\.?[º°]|row|fila|obs|case|caso|record|sample|muestra|student|alumno|subject|sujeto"
)


def role(column: Column, values: Floats, first: bool, headed: bool) -> str | None:
    """Why these numbers are not measurements, if so: "counter" or "date"."""
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return None
    if MONTH.fullmatch(column.name) and values.min() > 1900:  # as in 2024.03 or 202403
        return "date"
    if (values != values.round()).any():
        return "date" if _are_months(column, values) else None
    if DATE.search(column.name) and values.min() > 10_000:  # days or seconds since an epoch
        return "date"
    if values.min() >= 1900_01_01 and values.max() <= 2100_12_31:  # as in 20240131
        month, day = values // 100 % 100, values % 100
        if ((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all():
            return "date"
    name = column.name.lower()
    counts = values[0] in (0, 1) and (np.diff(values) == 1).all() and name not in ("x", "y")
    saved_index = headed and (name == "" or name.startswith("unnamed"))
    if first and (saved_index or counts and (len(values) >= 10 or name in ("n", "number"))):
        return "counter"
    numbered = COUNTER.fullmatch(name) and len(np.unique(values)) == len(values)
    named = IDENTIFIER.fullmatch(column.name) or POSTCODE.fullmatch(name)
    dialled = PHONE.fullmatch(name) and values.min() > 100_000  # and not hours, or a bill
    return "counter" if numbered or named or dialled else None


def _are_months(column: Column, values: Floats) -> bool:
    """As in 03.2024. An exchange rate can look so too, but has no leading zero."""
    if values.min() < 1 or values.max() >= 13:
        return False
    years = (values % 1 * 10_000).round(6)
    return bool(np.isin(years, np.arange(1900, 2101)).all()) and (
        bool(DATE.search(column.name) or MONTH.fullmatch(column.name))
        or any(t[:1] == "0" for t in as_text(column.cells.tolist()))
    )
