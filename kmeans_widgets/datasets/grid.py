"""Gather a file's rows into columns, without the title and the blank rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from ..core.inputs import MAX_POINTS, MAX_VALUES
from ..errors import InputError
from ..text import say
from . import numerals
from .column import TEXT, as_text, kinds_of
from .header import Row, locate

SAMPLE = 500  # rows that decide the layout
CHUNK = 250  # rows held as Python objects at once: more would keep the garbage collector busy


class Grid:
    """`names` (None without a header), `columns` of cells, and each data row's number in `rows`."""

    def __init__(
        self, rows: Iterable[Sequence[Any]], header: bool | None, separator: str | None
    ) -> None:
        """`separator` is None for a sheet, whose cells have types and cannot slip sideways."""
        filled = ((n, row) for n, row in enumerate(rows, start=1) if _has_content(row))
        sample = list(islice(filled, SAMPLE))
        heading, start = locate(sample, header)
        self.skipped = [n for n, _ in sample[: start if heading is None else heading]]
        self.names = None if heading is None else as_text(sample[heading][1])
        self.short: list[int] = []  # rows with numbers, but with fewer cells than the rest
        self._separator = separator
        lengths = [len(row) for _, row in sample[start:]]
        self._usual = self._width = max(set(lengths), key=lengths.count, default=0)
        if self.names is not None:
            if (
                separator
                and len(self.names) + 1 == min(lengths, default=0)
                and _named_rows(sample[start:])
            ):
                self.names.insert(0, "")  # R leaves out the name of its column of row names
            self._width = len(self.names)
            self._usual = min(self._usual, self._width)
        self._collect(chain(sample[start:], filled))

    def _collect(self, rows: Iterator[Row]) -> None:
        kind = TEXT if self._separator else object
        numbers, chunks, width, count = [], [], len(self.names or ()), 0
        while chunk := list(islice(rows, CHUNK)):
            if self._separator:
                chunk = [row if len(row[1]) == self._width else self._fit(*row) for row in chunk]
            numbers.append(np.array([n for n, _ in chunk], dtype=np.int32))
            across = zip_longest(*(row for _, row in chunk), fillvalue="")
            chunks.append([np.array(cells, dtype=kind) for cells in across])
            count, width = count + len(chunk), max(width, len(chunks[-1]))
            if count > MAX_POINTS or count * width > MAX_VALUES:
                raise InputError(say("table.too_many", rows=MAX_POINTS, cells=MAX_VALUES))
        if not count:
            raise InputError(say("table.no_numbers"))
        self.rows = np.concatenate(numbers)
        self.columns = [
            np.concatenate(
                [
                    c.pop(0) if c else np.full(len(n), "", kind)
                    for c, n in zip(chunks, numbers, strict=True)
                ]
            )
            for _ in range(width)
        ]

    def _fit(self, number: int, row: Sequence[str]) -> Row:
        """A row of the wrong length, unless its numbers may have slipped into other columns."""
        slipped = _has_content(row[self._width :]) or (
            self._separator in (" ", "  ") and len(row) < self._width
        )
        if not slipped and len(row) >= self._usual:
            return number, row[: self._width]
        if numerals.is_number(kinds_of(row)).any():
            if not slipped:
                self.short.append(number)
                return number, row
            raise InputError(say("table.ragged", row=number, found=len(row), wanted=self._width))
        return number, [" ".join(row)] if slipped else row  # a remark


def _has_content(row: Sequence[Any]) -> bool:
    for cell in row:  # noqa: SIM110 (any() takes three times as long, on every row of the file)
        if cell is not None and str(cell).strip():
            return True
    return False


def _named_rows(rows: list[Row]) -> bool:
    if not any(str(row[-1]).strip() for _, row in rows):
        return False  # each row just ends in a separator
    firsts = [row[0] for _, row in rows]
    counted = firsts == [str(n + 1) for n in range(len(rows))]
    named = not numerals.is_number(kinds_of(firsts)).any() and len(set(firsts)) == len(firsts)
    # With names, "a,1,5" under "name,value" could be a decimal comma: R's has no name column.
    return counted or (named and not all(str(row[-1]).strip().isdigit() for _, row in rows))
