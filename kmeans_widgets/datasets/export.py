"""A table with its clusters: every original row and column, and one more column."""

import csv
import io
import re
from contextlib import suppress

import numpy as np
import pandas as pd

from ..core.arrays import Labels, blocks
from ..core.progress import tick
from ..errors import AmbiguousError
from . import numerals
from .column import Column, as_text, kinds_of
from .numerals import Kind
from .table import Table, unused

FORMULA = ("=", "+", "-", "@", "\t", "\r")  # what a spreadsheet would run


def as_frame(table: Table, kept: np.ndarray, labels: Labels) -> pd.DataFrame:
    """Numbers come as numbers, unless that would lose a stray word or a unit, or spoil a code."""
    if table.frame is not None:
        frame = table.frame.copy()
    else:
        frame = pd.DataFrame({name: _series(table, name) for name in table.columns})
    frame[unused("cluster", frame.columns)] = _clusters(kept, labels)
    return frame


def as_csv(table: Table, kept: np.ndarray, labels: Labels) -> bytes:
    """The cells as they were written, with the file's own separator if a spreadsheet knows it."""
    columns = dict(table.columns)
    if table.frame is not None and not table.rows.equals(pd.RangeIndex(len(kept))):
        name = unused(str(table.rows.name or "index"), columns)
        columns = {name: Column.of(name, table.rows.to_numpy(dtype=object)), **columns}
    clusters = _clusters(kept, labels)
    file = io.BytesIO()
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # Excel needs the BOM to read UTF-8
    writer = csv.writer(text, delimiter=";" if table.separator == ";" else ",")
    writer.writerow(_inert([*columns, unused("cluster", columns)]))
    for rows in blocks(len(kept), len(columns)):
        cells = [_inert(column.cells[rows].tolist()) for column in columns.values()]
        writer.writerows(zip(*cells, as_text(clusters[rows].tolist()), strict=True))
        tick(rows.start / len(kept))
    text.flush()
    return file.getvalue()


def _clusters(kept: np.ndarray, labels: Labels) -> pd.arrays.IntegerArray:
    values = np.zeros(len(kept), dtype=np.int64)
    values[kept] = labels
    return pd.arrays.IntegerArray(values, ~kept)


def _series(table: Table, name: str) -> pd.Series:
    column = table.columns[name]
    if name in table.numeric and name not in table.left_out:
        with suppress(AmbiguousError):  # a column that was not chosen may still be undecided
            values = table.values(name)
            strays = (np.isnan(values) != (column.kinds == Kind.MISSING)).any()
            if not (strays or _is_code(column, values) or column.clashing_units(values)):
                return pd.Series(values)
    return pd.Series(column.cells.tolist())


def _is_code(column: Column, values: np.ndarray) -> bool:
    """Whole numbers that a float would spoil: with leading zeros, or very many digits."""
    if not np.isin(column.kinds, (Kind.PLAIN, Kind.MISSING)).all():
        return False
    spelt = "\0" + "\0".join(as_text(column.cells.tolist()))
    return bool(re.search("\0" + r"0\d", spelt) or (np.abs(values) >= 2**53).any())


def _inert(cells: list) -> list[str]:
    """An apostrophe before any text that would be run as a formula. Negative numbers are safe."""
    texts = as_text(cells)
    risky = [
        place for place, text in enumerate(texts) if text.startswith(FORMULA) and len(text) > 1
    ]
    for place, safe in zip(
        risky, numerals.is_number(kinds_of([texts[p] for p in risky])), strict=True
    ):
        if not safe:
            texts[place] = f"'{texts[place]}"
    return texts
