"""The points in a table, with a note on everything that is left out of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.arrays import Floats, frozen
from ..core.inputs import as_choice, as_choices, as_points
from ..errors import InputError
from ..text import say
from .column import as_text
from .dataset import Dataset
from .numerals import Kind, no_data
from .summaries import summary_rows
from .table import LISTED, Table, listing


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
    return select(table, columns, truth)[0]


def select(table: Table, columns: Any, truth: str | None) -> tuple[Dataset, np.ndarray]:
    """The chosen columns as a Dataset, and for each row of the table whether it is in it."""
    if truth is not None:
        truth = as_choice(str(truth), "truth", table.columns)
    named = columns is not None
    if not named:
        columns = [name for name in table.numeric if name not in table.left_out and name != truth]
    # A DataFrame's columns may be named by numbers.
    chosen = as_choices(
        dict.fromkeys(np.array(columns, str).ravel().tolist()), "column", table.numeric
    )
    if truth in chosen:
        raise InputError(say("table.truth_is_input", column=truth))
    notes = table.notes + _column_notes(table, [*chosen, truth])

    values = {name: table.values(name) for name in chosen}
    summaries = summary_rows(list(table.columns.values()), list(values.values())) if values else []
    if summaries:  # first, as a total would hide the odd cells that went into it
        summing = np.isin(np.arange(len(table.rows)), summaries)
        values = {name: np.where(summing, np.nan, column) for name, column in values.items()}
        notes.append(say("table.summary", n=len(summaries), rows=listing(table.rows[summaries])))
    for name in chosen:
        if rows := table.columns[name].clashing_units(values[name]):
            clash = say("table.units", column=name, rows=_quoted(table, name, rows))
            if named:
                raise InputError(clash)
            notes.append(clash)
            del values[name]
    if not values:
        raise InputError(" ".join([say("table.no_columns"), *notes]))

    kept = ~np.any([np.isnan(column) | no_data(column) for column in values.values()], axis=0)
    notes += _row_notes(table, values)
    if not kept.any():
        raise InputError(" ".join([say("table.no_complete_rows"), *notes]))
    labels = None
    if truth is not None:
        known = table.columns[truth]
        texts = np.where(known.kinds[kept] == Kind.MISSING, "", as_text(known.cells[kept].tolist()))
        labels = frozen(texts)
    points = as_points(np.column_stack([column[kept] for column in values.values()]))
    return Dataset(points, tuple(values), labels, tuple(notes), table.name), kept


def _quoted(table: Table, name: str, rows: Any) -> str:
    """Row numbers, each with its cell in this column."""
    text = table.columns[name].text
    return listing([f"{table.rows[row]} ({text(row)[:30]!r})" for row in rows[: LISTED + 1]])


def _column_notes(table: Table, used: Sequence[str | None]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, reason in table.left_out.items():
        if name not in used:
            names.setdefault(reason, []).append(repr(name))
    return [say(f"table.left_out_{why}", columns=listing(some, 12)) for why, some in names.items()]


def _row_notes(table: Table, values: dict[str, Floats]) -> list[str]:
    notes = []
    gaps = {name: table.columns[name].kinds == Kind.MISSING for name in values}
    if len(rows := table.rows[np.any(list(gaps.values()), axis=0)]):
        where = listing([repr(name) for name, gap in gaps.items() if gap.any()])
        notes.append(say("table.missing", columns=where, n=len(rows), rows=listing(rows)))
    for name, gap in gaps.items():
        strays = np.isnan(table.values(name)) & ~gap
        for why, odd in {"stray": strays, "no_data": no_data(values[name])}.items():
            if len(found := np.flatnonzero(odd)):
                shown = _quoted(table, name, found)
                notes.append(say(f"table.{why}", column=name, n=len(found), rows=shown))
    return notes
