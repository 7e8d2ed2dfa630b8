"""One column of a table: its cells, and whether they are numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Floats, blocks
from . import numerals
from .numerals import Kind

TEXT = np.dtypes.StringDType()  # a quarter of the memory of Python strings


def as_text(cells: Sequence[Any]) -> list[str]:
    """Cells from a file, a sheet or a DataFrame, as stripped text."""
    try:
        return list(map(str.strip, cells))
    except TypeError:
        return list(map(_written, cells))


def _written(cell: Any) -> str:
    return (
        "" if cell is None or cell is pd.NA or cell is pd.NaT or cell != cell else str(cell).strip()
    )


def is_typed(cell: Any) -> bool:
    """Whether a sheet or DataFrame holds this as a number, so that there is no spelling to read."""
    return isinstance(cell, Real | Decimal) and not isinstance(cell, bool)


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # as in the header; empty if there is none
    cells: np.ndarray  # as they were given: TEXT, numbers or objects
    kinds: np.ndarray

    @classmethod
    def of(cls, name: str, cells: np.ndarray) -> "Column":
        if cells.dtype.kind in "iuf":
            kinds = np.where(np.isnan(cells), Kind.MISSING, Kind.PLAIN).astype(np.uint8)
        else:
            kinds = np.concatenate(
                [kinds_of(cells[rows].tolist()) for rows in blocks(len(cells), 1)]
            )
        return cls(name, cells, kinds)

    @property
    def numeric(self) -> bool:
        """Whether at least half of the filled cells are numbers. The rest are strays."""
        count = np.count_nonzero(numerals.is_number(self.kinds))
        return bool(count and count >= np.count_nonzero(self.kinds == Kind.TEXT))

    def text(self, row: int) -> str:
        return as_text([self.cells[row]])[0]

    def values(self, decimal: str) -> Floats:
        """The numbers, with NaN for a cell that is missing or cannot be read with this mark."""
        found = np.full(len(self.cells), np.nan)
        readable = np.flatnonzero(self.kinds & numerals.MARKS[decimal])
        for block in blocks(len(readable), 1):
            rows = readable[block]
            cells = self.cells[rows[0] : rows[-1] + 1]
            cells = cells if len(cells) == len(rows) else self.cells[rows]  # picking text is slow
            typed = np.full(len(rows), cells.dtype.kind in "iuf")
            if cells.dtype == object:
                typed = np.array([is_typed(cell) for cell in cells])
            found[rows[typed]] = cells[typed].astype(float)
            spelt = cells[~typed] if typed.any() else cells
            found[rows[~typed]] = numerals.values(as_text(spelt.tolist()), decimal)
        return np.where(np.isfinite(found), found, np.nan)

    @cached_property
    def _units(self) -> dict[str, np.ndarray]:
        """For each unit sign in the column, which cells have it."""
        marked: dict[str, np.ndarray] = {}
        if self.cells.dtype.kind in "iuf":
            return marked
        for rows in blocks(len(self.cells), 1):
            texts = as_text(self.cells[rows].tolist())
            for unit in filter("".join(texts).__contains__, numerals.UNITS):
                has_unit = marked.setdefault(unit, np.zeros(len(self.cells), dtype=bool))
                has_unit[rows] = [unit in text for text in texts]
        return marked

    def clashing_units(self, values: Floats) -> tuple[int, int] | None:
        """Two rows whose numbers may be on different scales: $5 and €5, or 45% and 0.5."""
        marked = dict(self._units)
        if "%" in marked:
            marked["fraction"] = ~marked["%"] & (np.abs(values) <= 1) & (values != 0)
        found = (np.flatnonzero(has_unit & ~np.isnan(values)) for has_unit in marked.values())
        firsts = sorted(int(rows[0]) for rows in found if len(rows))
        return (firsts[0], firsts[1]) if len(firsts) > 1 else None


def kinds_of(cells: Sequence[Any]) -> np.ndarray:
    spelt = as_text(cells)
    if set(map(type, cells)) != {str}:
        spelt = [
            "9" if text and is_typed(cell) else text.replace("\0", "?")
            for cell, text in zip(cells, spelt, strict=True)
        ]
    return numerals.kinds(spelt)
