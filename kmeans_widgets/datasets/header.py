"""Tell a table's title, header and data apart, from its first rows."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from ..errors import AmbiguousError, InputError
from ..text import say
from . import numerals
from .column import as_text, kinds_of
from .numerals import Kind, is_number

Row = tuple[int, Sequence[Any]]  # its number as a spreadsheet shows it, and its cells
UNIT = re.compile(r"[(\[].*|[mckµ]?[gml]|m?s|min|h|[%€$]|[°º].?|usd|eur|years?|años|m/s|km/h", re.I)
PREAMBLE = 10  # rows such as "Year,2024" that may come before the header


def locate(sample: list[Row], header: bool | None) -> tuple[int | None, int]:
    """Where in `sample`, which has no blank rows, the header is (if any), and the first data."""
    cells = np.array(list(zip_longest(*(row for _, row in sample))), dtype=object).T
    kinds = kinds_of(cells.ravel().tolist()).reshape(cells.shape)
    numbers, words = is_number(kinds), kinds == Kind.TEXT
    if not numbers.any():
        raise InputError(say("table.no_numbers"))
    texts = np.array(as_text(cells.ravel().tolist()), dtype=object).reshape(cells.shape)
    filled = texts != ""

    # The body starts at the first row with about as many numbers as rows usually have. Its columns
    # are those that are mostly filled, unlike a calculation at the side of a sheet.
    counts = numbers.sum(axis=1)
    top = int((2 * counts > np.quantile(counts[counts > 0], 0.5, method="lower")).argmax())
    fill = filled[top:].sum(axis=0)
    used = 2 * fill > fill.max()
    numeric = numbers[top:].sum(axis=0) >= words[top:].sum(axis=0).clip(1)
    numeric &= used if (numeric & used).any() else True

    # A title fills a cell or two; a header most of the row, except perhaps the corner.
    no_corner = ~filled[:, used.argmax()]
    wide = 2 * filled[:, used].sum(axis=1) + no_corner > used.sum()
    named = words[:, numeric].sum(axis=1)
    fractions = (numbers & (kinds != Kind.PLAIN))[:, numeric].any(axis=1)
    candidates = np.flatnonzero((wide & (named > 0) & ~fractions)[: top + 1]).tolist()
    after_preamble = np.flatnonzero(
        words[:, used].all(axis=1)[: min(PREAMBLE, len(sample) // 2 + 1)]
    )
    candidates += [
        row for row in after_preamble[:1] if named[row] > named[candidates].max(initial=0)
    ]

    def rank(row: int) -> tuple[int, ...]:
        """Most names first. Then the lowest row, unless it may be units or a spoilt data row."""
        names = texts[row, numeric].tolist()
        surely_names = len(set(names)) > 1 and not all(map(UNIT.fullmatch, names))
        blanks_above = sample[row][0] - row
        return named[row], blanks_above, row if surely_names else -row

    if candidates and header is not False:
        best = max(candidates, key=rank)
        return best, best + 1
    body = texts[top : top + 20, numeric]
    if header or (header is None and _numbered(body, no_corner[top], words[top].any())):
        return top, top + 1
    return None, next((row for row in range(top) if wide[row]), top)


def _numbered(texts: np.ndarray, no_corner: bool, labelled: bool) -> bool:
    """Whether the first row names its columns with numbers: years, doses, or 0, 1, 2."""
    first, *rest = ([text for text in row if text] for row in texts.tolist())
    if not first or not rest or not all(text.isdecimal() for text in first):
        return False
    names = [int(text) for text in first]
    if sorted(set(names)) not in (names, names[::-1]):
        return False
    several = len(names) > 1
    if _years(first) and (several or labelled):
        return not any(map(_years, rest))
    counting = several and names[0] <= 1 and names == list(range(names[0], names[0] + len(names)))
    if counting and no_corner:
        return True
    only_whole_row = not any(all(text.lstrip("-").isdecimal() for text in row) for row in rest)
    odd = only_whole_row and (counting or len(names) + labelled > 2)
    if odd or (counting and labelled) or (several and _far_above(names, rest)):
        raise AmbiguousError(
            say("table.header_or_data", row=", ".join(first[:5])),
            [("header", True), ("header", False)],
        )
    return False


def _years(row: list[str]) -> bool:
    return bool(row) and all(text.isdecimal() and 1800 <= int(text) <= 2100 for text in row)


def _far_above(names: list[int], rest: list[list[str]]) -> bool:
    cells = [text for row in rest for text in row]
    readable = [
        text for text, kind in zip(cells, kinds_of(cells), strict=True) if kind & Kind.POINT
    ]
    return bool(readable) and min(names) > 3 * np.abs(numerals.values(readable, ".")).max()
