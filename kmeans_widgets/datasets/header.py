"""Tell a table's title, header and data apart, from its first rows."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from ..errors import AmbiguousError, InputError
from ..text import say
from .column import as_text, kinds_of
from .numerals import Kind, is_number

Row = tuple[int, Sequence[Any]]  # its number as a spreadsheet shows it, and its cells


def locate(sample: list[Row], header: bool | None) -> tuple[int | None, int]:
    """Where in `sample`, which has no blank rows, the header is (if any), and the first data."""
    cells = np.array(list(zip_longest(*(row for _, row in sample))), dtype=object).T
    kinds = kinds_of(cells.ravel().tolist()).reshape(cells.shape)
    numbers, words = is_number(kinds), kinds == Kind.TEXT
    if not numbers.any():
        raise InputError(say("table.no_numbers"))
    texts = np.array(as_text(cells.ravel().tolist()), dtype=object).reshape(cells.shape)
    filled = texts != ""

    # The body starts at the first row with about as many numbers as rows usually have.
    counts = numbers.sum(axis=1)
    top = int((2 * counts > np.quantile(counts[counts > 0], 0.5, method="higher")).argmax())
    used = filled[top:].any(axis=0)
    numeric = numbers[top:].any(axis=0) & (numbers[top:].sum(axis=0) >= words[top:].sum(axis=0))

    # A title fills a cell or two; a header most of the row, except perhaps the corner.
    no_corner = ~filled[:, used.argmax()]
    wide = 2 * filled.sum(axis=1) + no_corner > used.sum()
    over_numbers = words[:, numeric].sum(axis=1)
    candidates = [row for row in range(top + 1) if wide[row] and over_numbers[row]]
    if candidates and header is not False:
        # Of equals, a blank row parts a preamble from the table, and units come below the names.
        best = max(candidates, key=lambda row: (over_numbers[row], sample[row][0] - row, -row))
        return best, best + 1
    if header or (header is None and _numbered(texts[top : top + 20, numeric], no_corner[top])):
        return top, top + 1
    return None, next((row for row in range(top) if wide[row]), top)


def _numbered(texts: np.ndarray, no_corner: bool) -> bool:
    """Whether the first row names its columns by year, or 0, 1, 2 as pandas does."""
    first, *rest = ([text for text in row if text] for row in texts.tolist())
    if len(first) < 2 or not rest or not all(text.isdecimal() for text in first):
        return False
    names = [int(text) for text in first]
    if _years(first) and names == sorted(set(names)):
        return not any(map(_years, rest))
    if names[0] > 1 or names != list(range(names[0], names[0] + len(names))):
        return False
    if not no_corner and not any(all(t.lstrip("-").isdecimal() for t in row) for row in rest):
        raise AmbiguousError(
            say("table.header_or_data", row=", ".join(first[:5])),
            [("header", True), ("header", False)],
        )
    return no_corner


def _years(row: list[str]) -> bool:
    return bool(row) and all(text.isdecimal() and 1800 <= int(text) <= 2100 for text in row)
