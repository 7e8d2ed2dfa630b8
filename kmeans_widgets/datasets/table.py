"""A user's table, and the points in it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Floats, frozen
from ..core.inputs import as_choice, as_choices, as_points, check_size
from ..errors import AmbiguousError, InputError
from ..text import say
from . import delimited, numerals, workbook
from .column import Column, as_text
from .dataset import Dataset
from .grid import Grid
from .numerals import Kind
from .source import read_file

SUMMARY = re.compile(
    r"(grand |sub)?tota(l|ls|les)( general)?:?|suma?|mean|average|media|promedio", re.I
)
LISTED = 5  # rows named in one note


def read_table(
    path: Any,
    *,
    columns: Sequence[str] | None = None,
    truth: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Dataset:
    """The points in a CSV, TSV, text or .xlsx file. `.notes` says what was left out, and why.

    `columns` picks the coordinates (by default, every column of measurements) and `truth` a column
    of true labels. The other arguments are worked out; a message asks for one if a file needs it.
    """
    table = Table(path, separator=separator, decimal=decimal, header=header, sheet=sheet)
    return table.points(columns, truth)[0]


class Table:
    """Every row and column of a file or a DataFrame. `rows` is what to call each row."""

    def __init__(
        self,
        source: Any,
        *,
        separator: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
        sheet: str | None = None,
    ) -> None:
        self.decimal = None if decimal is None else as_choice(decimal, "decimal", numerals.MARKS)
        self.notes: list[str] = []
        self.name = "table"
        self.separator: str | None = None
        self.frame: pd.DataFrame | None = None
        if isinstance(source, pd.DataFrame):
            check_size(len(source), source.shape[1], "DataFrame")
            self.frame, self.rows = source.copy(), source.index
            self._name_columns(
                list(map(str, source.columns)), [_cells(c) for _, c in self.frame.items()]
            )
        else:
            grid = self._read(source, separator, header, sheet)
            self.rows = pd.Index(grid.rows)
            self._name_columns(grid.names, grid.columns)
            if grid.skipped:
                self.notes.append(
                    say("table.title", rows=_listing(grid.skipped), n=len(grid.skipped))
                )
        self.numeric = [name for name, column in self.columns.items() if column.numeric]
        if not self.numeric:
            raise InputError(say("table.no_numbers"))
        self._values: dict[str, Floats] = {}

    def _read(
        self, source: Any, separator: str | None, header: bool | None, sheet: str | None
    ) -> Grid:
        file = read_file(source)
        self.name = file.name
        if workbook.is_workbook(file):
            return Grid(workbook.read(file, sheet, self.notes), header, None)
        if separator is not None and not re.fullmatch(r'[^"\r\n]|  ', str(separator)):
            raise InputError(say("table.bad_separator", value=separator))
        rows, self.separator = delimited.read(file, separator, self.decimal)
        return Grid(rows, header, self.separator)

    def _name_columns(self, names: list[str] | None, cells: list[np.ndarray]) -> None:
        self.columns: dict[str, Column] = {}
        for place, column_cells in enumerate(cells):
            given = names[place] if names and place < len(names) else ""
            # Without a header, or under a blank name, a first column may be a row counter.
            column = Column.of(
                given if names else "?", column_cells, unnamed=not given and len(cells) > 2
            )
            if given or (column.kinds != Kind.MISSING).any():
                name = unused(
                    given or say("table.column", number=str(len(self.columns) + 1)), self.columns
                )
                self.columns[name] = column

    def values(self, name: str) -> Floats:
        """A column's numbers, with NaN where there is none."""
        if name not in self._values:
            self._values[name] = self.columns[name].values(self._decimal_mark(name))
        return self._values[name]

    def _decimal_mark(self, name: str) -> str:
        """The caller's, or the column's own, or that of the other columns if they agree."""
        column = self.columns[name]
        mark = self.decimal or numerals.favoured_mark(column.kinds)
        either = np.flatnonzero(column.kinds == Kind.EITHER)
        if mark or not len(either):
            return mark or "."
        others = {numerals.favoured_mark(self.columns[n].kinds) for n in self.numeric} - {None}
        example = column.text(either[0])
        if len(others) == 1:
            return others.pop() or "."
        if not others and self.separator == "," and "." in example:
            return "."
        raise AmbiguousError(
            say(
                "table.decimal_or_thousands",
                value=example,
                column=name,
                row=str(self.rows[either[0]]),
            ),
            [("decimal", "."), ("decimal", ",")],
        )

    @cached_property
    def left_out(self) -> dict[str, str]:
        """The columns that are not measurements, each with the key of its reason."""
        reasons = {name: "text" for name in self.columns if name not in self.numeric}
        for name in self.numeric:
            first = name == next(iter(self.columns))
            column = self.columns[name]  # one that may be undecided is not worth a question here
            if Kind.EITHER not in column.kinds and (role := column.role(self.values(name), first)):
                reasons[name] = role
        return reasons

    def points(
        self, columns: Sequence[str] | None = None, truth: str | None = None
    ) -> tuple[Dataset, np.ndarray]:
        """The chosen columns as a Dataset, and for each row whether it is in it."""
        if truth is not None:
            as_choice(truth, "truth", self.columns)
        if columns is None:
            columns = [name for name in self.numeric if name not in self.left_out and name != truth]
        chosen = as_choices(columns, "column", self.numeric)
        if truth in chosen:
            raise InputError(say("table.truth_is_input", column=truth))
        notes = self.notes + self._column_notes([*chosen, truth])
        if not chosen:
            raise InputError(" ".join([say("table.no_columns"), *notes]))

        kept = np.ones(len(self.rows), dtype=bool)
        for row in self._summary_rows():
            kept[row] = False
            notes.append(say("table.summary", row=str(self.rows[row])))
        gaps = {name: self.columns[name].kinds == Kind.MISSING for name in chosen}
        if len(rows := self.rows[np.any(list(gaps.values()), axis=0)]):
            where = _listing([repr(name) for name, gap in gaps.items() if gap.any()])
            notes.append(say("table.missing", columns=where, n=len(rows), rows=_listing(rows)))
        for name in chosen:
            notes += self._stray_notes(name)
            kept &= ~np.isnan(self.values(name))
        if not kept.any():
            raise InputError(" ".join([say("table.no_complete_rows"), *notes]))
        points = as_points(np.column_stack([self.values(name)[kept] for name in chosen]))
        labels = (
            None
            if truth is None
            else frozen(np.array(as_text(self.columns[truth].cells[kept].tolist())))
        )
        return Dataset(points, chosen, labels, tuple(notes), self.name), kept

    def _column_notes(self, used: Sequence[str | None]) -> list[str]:
        notes = []
        for reason in ("text", "date", "counter"):
            names = [
                repr(name)
                for name, why in self.left_out.items()
                if why == reason and name not in used
            ]
            if names:
                notes.append(
                    say(f"table.left_out_{reason}", columns=_listing(names, 12), n=len(names))
                )
        return notes

    def _stray_notes(self, name: str) -> list[str]:
        column, notes = self.columns[name], []
        missing = column.kinds == Kind.MISSING
        strays = np.flatnonzero(np.isnan(self.values(name)) & ~missing)
        if len(strays):
            shown = [
                f"{self.rows[row]} ({column.text(row)[:30]!r})" for row in strays[: LISTED + 1]
            ]
            notes.append(say("table.stray", column=name, n=len(strays), rows=_listing(shown)))
        return notes

    def _summary_rows(self) -> list[int]:
        """Last rows that start with a word like "Total", which no other row starts with."""
        first, found = next(iter(self.columns.values())), []
        for row in range(len(self.rows) - 1, max(len(self.rows) - 4, 1), -1):
            if SUMMARY.fullmatch(first.text(row)) and (first.cells == first.cells[row]).sum() == 1:
                found.append(row)
        return found[::-1]


def unused(name: str, taken: Any) -> str:
    """`name`, or `name_2`, `name_3`... if it is among `taken`."""
    candidate, copy = name, 1
    while candidate in taken:
        copy += 1
        candidate = f"{name}_{copy}"
    return candidate


def _cells(series: pd.Series) -> np.ndarray:
    if series.dtype.kind in "iuf":
        return (
            series.to_numpy(dtype=float, na_value=np.nan) if series.hasnans else np.asarray(series)
        )
    return series.to_numpy(dtype=object)


def _listing(items: Any, most: int = LISTED) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")
