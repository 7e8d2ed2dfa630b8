"""Splitting lines into cells, and working out what to split them on.

csv.Sniffer and pandas go by regularity alone, and so split on decimal commas.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import AmbiguousError
from ..text import say
from .numerals import is_number, kinds

MARKS = ("\t", ";", "|", ",")  # in order of preference
SPACES = ("  ", " ")  # the first lets a cell hold single spaces
ONE_COLUMN = "\0"


def split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator in SPACES:
        gap = re.compile(r"\s+" if separator == " " else r"\s{2,}|\t")
        lines, separator = (_tabbed(line.strip(), gap) for line in lines), "\t"
    padding = re.compile(f'" +(?={re.escape(separator)}|[\r\n]|$)')  # strict csv refuses these
    lines = (padding.sub('"', line) if '" ' in line else line for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _tabbed(line: str, gap: re.Pattern) -> str:
    """A line with tabs for its gaps. After "#" comes a header, as from NumPy, or else a remark."""
    if not line.startswith("#"):
        return gap.sub("\t", line)
    words = line[1:].split()
    return (
        " ".join(["#", *words])
        if is_number(kinds(words)).any()
        else gap.sub("\t", line[1:].strip())
    )


class Fit(NamedTuple):
    """How well a separator makes a table of the first lines."""

    headed: bool = False  # a row of names lies just above rows of its own length
    rows: int = 0  # of the usual length
    digits: int = 0  # that end up inside numbers
    all_numbers: bool = False


def guess(lines: list[str], decimal: str | None) -> str:
    fits = {separator: _fit(lines, separator) for separator in MARKS + SPACES}
    most = max(fit.rows for fit in fits.values())
    regular = [separator for separator, fit in fits.items() if fit.rows and 2 * fit.rows > most]
    mark = next((s for s in regular if s in MARKS and fits[s].headed), None)
    usable = [separator for separator in regular if fits[separator].digits]
    space = max((s for s in usable if s in SPACES), key=fits.__getitem__, default=None)
    best = mark or next((separator for separator in usable if separator in MARKS), space)
    if best is None:
        return ONE_COLUMN
    if best == "," and not mark and space and fits[space].digits > fits[best].digits:
        if not fits[space].headed and not fits[space].all_numbers:  # as in "Plot 1,25"
            raise _question("comma_or_space", lines[-1], ",", " ")
        best = space
    return ONE_COLUMN if _is_one_column(lines, best, decimal) else best


def _is_one_column(lines: list[str], separator: str, decimal: str | None) -> bool:
    """Lines like 1,5 or 1 200 may be whole numbers. Only a header can tell."""
    whole = is_number(kinds([line.strip() for line in lines]))
    first = int(whole.argmax())
    if whole[first:].mean() < 0.8:
        return False
    widths = [len(row) for row in split(lines, separator)]
    if first:
        return not widths[first - 1] == widths[first] > 1
    if len(set(widths)) > 1 or decimal == ",":
        return True
    raise _question("one_or_two", lines[0], separator, ";")


def _question(key: str, line: str, *separators: str) -> AmbiguousError:
    sentence = say(f"table.{key}", line=line.strip(), separator=separators[0])
    return AmbiguousError(sentence, [("separator", separator) for separator in separators])


def _fit(lines: list[str], separator: str) -> Fit:
    try:
        rows = [[cell.strip() for cell in row] for row in split(lines, separator)]
    except csv.Error:
        return Fit()
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return Fit()
    width = max(widths, key=lambda w: (widths[w], w))
    places = [place for place, row in enumerate(rows) if len(row) == width]
    cells = [cell for place in places for cell in rows[place]]
    numeric = is_number(kinds(cells))
    with_numbers = numeric.reshape(-1, width).any(axis=1)
    body = int(with_numbers.argmax())
    headed = body > 0 and places[body - 1] == places[body] - 1
    digits = sum(map(str.isdigit, "".join(c for c, n in zip(cells, numeric, strict=True) if n)))
    only_words = not digits and len(places) == len(rows)
    return Fit(headed or only_words, len(places), digits, bool(numeric.all()))
