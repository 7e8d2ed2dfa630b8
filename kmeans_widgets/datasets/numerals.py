"""Numbers as people write them: 1200.5, 1.200,5, 1 200,5, $1,200.50, (3), 3-, 45%.

A column has many cells but few *shapes* (its text with every digit replaced by 9), so the shapes
are matched one by one, and the cells are handled in bulk.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np
import pandas as pd

from ..core.arrays import Floats

PLACEHOLDERS = {  # as shapes, in lower case
    *("", "?", "-", "--", "---", "–", "—", ".", "..", "missing", "unknown"),
    *("na", "n/a", "n.a.", "nan", "<na>", "nat", "null", "none", "nil", "nd", "n/d", "n.d.", "s/d"),
    *("#n/a", "#div/9!", "#value!", "#num!", "#ref!"),
    *("#n/d", "#¡div/9!", "#¡valor!", "#¡num!", "#¡ref!"),
}
NO_DATA = (-999, -999.9, -999.99, -9999, -9999.9, -9999.99, -99999)  # instruments' gaps
SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
UNITS = "$€£¥%"
_DIGITS = str.maketrans("0123456789", "9" * 10)


class Kind(IntEnum):
    """What a cell is. As bits, a number says which decimal marks it can be read with."""

    TEXT = 0
    POINT = 1  # 1.5 or 1,200.5
    COMMA = 2  # 1,5 or 1.200,5
    PLAIN = 3  # 15: the same with either mark
    EITHER = 7  # 1.200: a different number with each
    MISSING = 8


MARKS = {".": Kind.POINT, ",": Kind.COMMA}


def _pattern(decimal: str, other: str) -> re.Pattern:
    point, unit = re.escape(decimal), f"[{UNITS}][{SPACES}]?"
    whole = f"Z?9*|9{{1,3}}(?:[{other}{SPACES}'’]999)+|9{{1,2}}(?:{other}99)+{other}999"
    digits = f"(?=.*[Z9])(?:{whole})(?:{point}9*)?(?:(?<=[Z9.,])[eE][-+]?Z?9*(?<=[Z9]))?"
    amount = f"(?:{unit})?{digits}(?:[{SPACES}]?[{UNITS}])?"
    return re.compile(rf"(?:{unit})?(?:[-+−–]?{amount}|\({amount}\)|{amount}-)")


_PATTERNS = {Kind.POINT: _pattern(".", ","), Kind.COMMA: _pattern(",", r"\.")}


@lru_cache(4096)
def _kind_of(shape: str) -> int:
    if shape.lower() in PLACEHOLDERS and shape not in ("Na", "Nd"):  # chemical elements
        return Kind.MISSING
    kind = sum(
        bit for bit, pattern in _PATTERNS.items() if len(shape) < 60 and pattern.fullmatch(shape)
    )
    return Kind.EITHER if kind == Kind.PLAIN and ("." in shape or "," in shape) else kind


def kinds(cells: Sequence[str]) -> np.ndarray:
    """The Kind of each cell. Cells are stripped, and hold no NUL."""
    # Z stands for a leading zero: 0.123 cannot be 123 with a thousands separator.
    text = ("\0" + "\0".join(cells)).replace("Z", "z")
    for sign in "\0-−–":
        text = text.replace(f"{sign}0", f"{sign}Z")
    shapes = text.translate(_DIGITS).split("\0")[1 : len(cells) + 1]
    codes, distinct = pd.factorize(np.array(shapes, dtype=object))
    return np.array([_kind_of(shape) for shape in distinct], dtype=np.uint8)[codes]


def is_number(kind: np.ndarray) -> np.ndarray:
    return (kind & Kind.PLAIN) > 0


def values(cells: Sequence[str], decimal: str) -> Floats:
    """The numbers in cells that can all be read with this decimal mark."""
    dropped = f"{SPACES}{UNITS}'’){',' if decimal == '.' else '.'}"
    plain = str.maketrans(f"{decimal}−–(", ".---", dropped)
    text = "\0".join(cells)
    if "-\0" in text or text.endswith("-"):
        text = "\0".join(f"-{cell[:-1]}" if cell[-1] == "-" else cell for cell in cells)
    return np.array(text.translate(plain).split("\0")[: len(cells)], dtype=float)


def no_data(numbers: Floats) -> np.ndarray:
    """Which numbers are codes such as -999, in a column where nothing else comes near them."""
    coded = np.isin(numbers, NO_DATA)
    return coded & (coded.any() and not (numbers[~coded] < numbers[coded].max() / 10).any())


def favoured_mark(kind: np.ndarray) -> str | None:
    """The decimal mark that most of the cells which allow only one ask for; None if none does."""
    point, comma = (np.count_nonzero(kind == only) for only in MARKS.values())
    return None if not point + comma else "." if point >= comma else ","
