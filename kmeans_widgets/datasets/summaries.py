"""Rows that sum up the others, and so are not points."""

import re
from collections.abc import Sequence

import numpy as np

from ..core.arrays import Floats
from .column import Column, as_text
from .numerals import Kind

TOTAL = r"(grand |sub)?tota(l|ls|les)"
SURE = re.compile(rf"{TOTAL}( general)?:?", re.I)
# These may also name a real row ("Total Recall", the sector "Media"), so the numbers must agree.
LIKELY = re.compile(rf"({TOTAL}|suma?|mean|average|avg|media|promedio)\b.*", re.I)
COMPANIONS = re.compile(r"(sd|std|stdev|s\.d\.|m[ií]n|m[aá]x|mediana?|count|desv)\w*[.:]?", re.I)
UNLABELLED_FROM = 5  # with fewer rows above it, the last may be their sum by chance
ENDS = 1_000  # rows searched at each end of the table


def summary_rows(columns: Sequence[Column], values: Sequence[Floats]) -> list[int]:
    """`values` holds the numbers of the chosen columns."""
    n = len(values[0])
    rows = np.union1d(np.arange(min(n, ENDS)), np.arange(max(n - ENDS, 0), n))
    labels = [
        (int(row), text)
        for column in columns
        for worded in [rows[column.kinds[rows] == Kind.TEXT]]
        for row, text in zip(worded, as_text(column.cells[worded].tolist()), strict=True)
    ]
    sure, likely, companions = (
        {row for row, text in labels if pattern.fullmatch(text)}
        for pattern in (SURE, LIKELY, COMPANIONS)
    )
    if not likely:  # but a last row may be a total with no label at all
        exact = [np.isclose(v[-1], np.nansum(v[:-1]), rtol=1e-9, atol=0) and v[-1] for v in values]
        return [n - 1] if n > UNLABELLED_FROM and len(values) > 1 and all(exact) else []
    rest = [np.delete(column, list(likely | companions)) for column in values]
    found = sure | {row for row in likely if _sums_up([v[row] for v in values], rest)}
    return sorted(found | {row for row in companions if any(abs(row - f) < 8 for f in found)})


def _sums_up(row: list[float], rest: list[Floats]) -> bool:
    """Whether each number is, give or take rounding, the sum or the mean of its column."""
    pairs = [(x, c[~np.isnan(c)]) for x, c in zip(row, rest, strict=True) if not np.isnan(x)]
    return bool(pairs) and all(
        len(column) > 1 and np.isclose(x, [column.sum(), column.mean()], rtol=0.02).any()
        for x, column in pairs
    )
