"""The rows of a text file, whatever separates its columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import charset_normalizer
import numpy as np

from ..core.progress import tick
from ..errors import AmbiguousError, InputError
from ..text import say
from . import numerals
from .source import File

ALIGNED = "  "  # columns lined up with two or more spaces, whose cells may hold single ones
ONE_COLUMN = "\0"
SEPARATORS = ("\t", ";", "|", ",", ALIGNED, " ")  # in order of preference
SAMPLE = 200  # lines


def read(file: File, separator: str | None, decimal: str | None) -> tuple[Iterator[list[str]], str]:
    """The file's rows, and the separator that they were split on."""
    match = charset_normalizer.from_bytes(
        file.content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    text = "\0" if match is None else str(match)
    if "\0" in text or re.search("[\x01-\x08\x0e-\x19]", text[:10_000]):
        raise InputError(say("table.binary", name=file.name))
    if declared := re.match(r'"?sep=(.)"?[,;]*(?=[\r\n])', text, re.I):  # Excel's first line
        separator, text = separator or declared[1], text[declared.end() :]
    if separator is None:
        lines = io.StringIO(text[:1_000_000], newline=None)
        separator = _guess(list(islice(filter(str.strip, lines), SAMPLE)), decimal)
    return _rows(text, separator), separator


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    size, count = text.count("\n") + 1, 0
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # a quarter of StringIO's memory
    reader = _split(lines, separator, strict=True)
    del text
    try:
        for count, row in enumerate(reader, start=1):
            yield row
            if count % 50_000 == 0:
                tick(min(count / size, 1))
    except csv.Error as error:
        raise InputError(say("table.quotes", row=count + 1, reason=error)) from error


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator in (ALIGNED, " "):
        gap = re.compile(r"\s{2,}|\t" if separator == ALIGNED else r"\s+")
        separator = "\t" if separator == ALIGNED else " "
        # NumPy's savetxt writes "# " before the header.
        lines = (gap.sub(separator, line.strip().removeprefix("#").lstrip()) for line in lines)
    padding = re.compile(f'" +(?={re.escape(separator)}|[\r\n]|$)')  # strict csv refuses these
    lines = (padding.sub('"', line) if '" ' in line else line for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _guess(lines: list[str], decimal: str | None) -> str:
    """The separator that gives rows of one length, with most of the digits inside numbers.

    csv.Sniffer and pandas go by regularity alone, and so split on decimal commas.
    """
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator])
    if not scores[best][0]:
        return ONE_COLUMN

    # Lines like 1,5 or 1 200 may be whole numbers. Only a header can tell.
    whole = numerals.is_number(numerals.kinds([line.strip() for line in lines]))
    first = int(whole.argmax())
    if whole[first:].mean() < 0.8:
        return best
    widths = [len(row) for row in _split(lines, best)]
    if first and widths[first - 1] == widths[first] > 1:
        return best
    if first or len(set(widths)) > 1 or decimal == ",":
        return ONE_COLUMN
    raise AmbiguousError(
        say("table.one_or_two", line=lines[first].strip(), separator=best),
        [("separator", best), ("separator", ";")],
    )


def _score(lines: list[str], separator: str) -> tuple[int, int]:
    try:
        rows = [[cell.strip() for cell in row] for row in _split(lines, separator)]
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    width = max(widths, key=lambda w: (widths[w], w))
    regular = [row for row in rows if len(row) == width]
    cells = np.array([cell for row in regular for cell in row], dtype=object)
    numeric = numerals.is_number(numerals.kinds(cells.tolist()))
    unsplit = sum(bool(re.search("[,;|]", cell)) for cell in cells[~numeric])
    if separator.isspace() and separator != "\t" and 2 * unsplit > len(regular):
        return 0, 0  # these spaces are inside the cells of a file with a real separator
    return sum(map(str.isdigit, "".join(cells[numeric]))), len(regular)
