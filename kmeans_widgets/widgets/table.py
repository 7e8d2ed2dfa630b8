"""TableLab: k-means on the reader's own table."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..core import scores, steps
from ..core.inputs import as_choice, as_choices, count_distinct
from ..core.lloyd import kmeans
from ..core.run import Run
from ..datasets import export
from ..datasets.catalogue import snapshot
from ..datasets.source import File, write_new
from ..datasets.table import Table, unused
from ..errors import AmbiguousError, InputError
from ..text import say
from ..views.plane import plane_of
from . import files, markup
from .k_hints import KHints, survey
from .lab import setting
from .run_player import RunPlayer
from .story import Story
from .table_panels import PANELS, Panels

K = 3


class TableLab(RunPlayer):
    """`source` is a path or a DataFrame. `reading` takes `read_table`'s separator, decimal, header
    and sheet. `axes` names two columns to draw; None draws the principal components of wide data.
    """

    table: Table
    _kept: np.ndarray  # which of its rows are clustered
    _best: Run
    source = setting()
    reading = setting()
    columns = setting()
    truth = setting()
    standardize = setting()
    k = setting()
    axes = setting()
    panel = setting("clusters")

    def __init__(
        self,
        source: Any = None,
        *,
        columns: Sequence[str] | None = None,
        truth: str | None = None,
        k: int | None = None,
        standardize: bool = True,
        **reading: Any,
    ) -> None:
        source = snapshot("penguins") if source is None else source
        super().__init__(
            source=source,
            reading=reading,
            columns=columns,
            truth=truth,
            k=k,
            standardize=standardize,
        )
        ui = self.ui
        self.hints = KHints(self.guarded(lambda k: self.configure(k=k)))
        self._surveyed: Any = None
        self._panels = Panels(self)
        self._download = files.Download(self, self._as_file)
        self._notes = ui.text("km-notes")
        k_slider = ui.k_slider()
        k_slider.continuous_update = False  # each k is ten runs
        self._open(
            files.upload_notice(self),
            self._panels.choices,
            ui.row(
                *files.opener(self, ".csv,.tsv,.txt,.dat,.xlsx", self.load),
                k_slider,
                ui.checkbox("standardize", say("ui.standardize")),
                self._download.button,
            ),
            self._download.link,
            self._transport(),
            ui.box("km-body km-table", self.scatter, self._panels.box),
            self.narration,
            self._notes,
        )

    def load(self, source: Any, **reading: Any) -> None:
        """Turn to another table."""
        self.configure(source=source, reading=reading, panel="columns")

    @property
    def result(self) -> pd.DataFrame:
        """Every original row and column, and `cluster`, which is empty for a row left out."""
        return export.as_frame(self.table, self._kept, self._best.labels)

    @property
    def summary(self) -> pd.DataFrame:
        """Each cluster's size, and its centroid in the original units."""
        sizes, sums = steps.totals(self.dataset.points, self._best.labels, self.k)
        means = steps.means(sizes, sums, np.full_like(sums, np.nan))
        frame = pd.DataFrame(means, columns=list(self.dataset.columns)).rename_axis("cluster")
        frame.insert(0, unused("size", frame.columns), sizes.astype(int))
        return frame

    def save(self, path: str | os.PathLike | None = None) -> Path:
        """Write `result` as CSV, and return where: a name that is taken gets a number added."""
        file = self._as_file()
        return write_new(path or file.name, file.content)

    def _as_file(self) -> File:
        content = export.as_csv(self.table, self._kept, self._best.labels)
        return File(f"{Path(self.table.name).stem}-clusters.csv", content)

    def _rebuild(self) -> None:
        as_choice(self.panel, "panel", PANELS)
        if self._changed("axes") and self.axes is not None:
            known = self.axes if self._changed("source", "columns") else self.columns
            if len(as_choices(self.axes, "axis", known)) != 2:
                raise InputError(say("tablelab.two_axes"))
        self._panels.offer(self.source, {}, [])
        reclustering = self._changed("source", "reading", "columns", "truth", "standardize", "k")
        if reclustering:
            try:
                self._cluster()
            except AmbiguousError as error:
                self._panels.offer(self.source, self.reading, error.choices)
                raise
        if reclustering or self._changed("axes"):
            self._plot()
            if reclustering:
                self._tell(Story(self._best, say("tablelab.start")), at_end=True)
            else:
                self._draw(0)
        if self.panel == "k" and self._surveyed is not self._best.points:
            self.hints.plot(survey(self._best.points), len(self._best.points))
            self._surveyed = self._best.points
        self.hints.show(self.k)
        self._panels.show()

    def _cluster(self) -> None:
        fresh = self._changed("source", "reading")
        as_choices(self.reading, "argument", ("separator", "decimal", "header", "sheet"))
        table = Table(self.source, **self.reading) if fresh else self.table
        # What was chosen for the last table means nothing for a new one.
        columns, truth, k = (
            None if fresh and not self._changed(name) else getattr(self, name)
            for name in ("columns", "truth", "k")
        )
        if not fresh and not self._changed("columns"):
            columns = [name for name in self.columns if name != truth]
        if fresh or self._changed("columns", "truth", "standardize"):
            dataset, kept = table.points(columns, truth)
            X = scores.standardize(dataset) if self.standardize else dataset.points
        else:
            dataset, kept, X = self.dataset, self._kept, self._best.points
        best = kmeans(X, count_distinct(X, up_to=K) if k is None else k)

        if not set(self.axes or ()) <= set(dataset.columns):
            self.axes = None
        self.table = table
        self.dataset, self._kept, self._best = dataset, kept, best
        self.columns, self.truth, self.k = dataset.columns, truth, len(best.centroids)
        self.scatter.title = table.name
        self._download.clear()
        self._notes.value = markup.notes(dataset.notes)

    def _plot(self) -> None:
        columns, pair = self.dataset.columns, None
        if self.axes is not None:
            x, y = map(columns.index, self.axes)
            pair = x, y
        names = [say("tablelab.scaled", name=n) if self.standardize else n for n in columns]
        self.scatter.plot(plane_of(self._best.points, names, pair))

    def _state(self) -> str:
        n, d = self.dataset.points.shape
        settings = f"{n} rows, {d} columns, k={self.k}, standardize={self.standardize}"
        return f"{settings}, {self._frame_state()}"
