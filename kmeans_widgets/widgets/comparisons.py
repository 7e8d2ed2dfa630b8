"""Two still pictures for comparing results from anywhere, such as scikit-learn's."""

from collections.abc import Mapping
from typing import Any

import bqplot as bq
import numpy as np

from ..core.inputs import as_labels, as_points
from ..core.scores import encode
from ..datasets.catalogue import as_dataset
from ..text import number
from ..views import palette
from ..views.chart import Chart
from ..views.plane import plane_of
from ..views.scatter import ScatterView, Scene
from .lab import Lab


class Clusterings(Lab):
    """The same points once for each titled list of labels. Label -1, for noise, is grey."""

    def __init__(self, data: Any, labellings: Mapping[str, Any]) -> None:
        super().__init__()
        self._data, self._labellings = data, dict(labellings)
        self._views = [ScatterView() for _ in labellings]
        self._open(self.ui.box("km-body km-trio", *self._views))

    def _rebuild(self) -> None:
        dataset = as_dataset(self._data)
        plane = plane_of(dataset.points, dataset.columns)
        for view, (title, labels) in zip(self._views, self._labellings.items(), strict=True):
            codes, count = encode(labels)
            noise = [palette.NEUTRAL] * (-1 in list(labels))  # it sorts first
            view.title = str(title)
            view.plot(plane)
            shading = as_labels(codes, len(plane.xy), count), noise + palette.colours(count)
            view.show(Scene(shading=shading))

    def _state(self) -> str:
        return ", ".join(map(str, self._labellings))


class Bars(Lab):
    """A labelled bar for each named value."""

    def __init__(self, values: Mapping[str, float]) -> None:
        super().__init__()
        self._values = dict(values)
        self._chart = Chart("values", left=8 * max(map(len, map(str, values)), default=0) + 10)
        self._open(self._chart)

    def _rebuild(self) -> None:
        chart, lengths = self._chart, as_points(list(self._values.values()), "values")[:, 0]
        rows = -np.arange(len(lengths), dtype=float)
        chart.set_range("x", min(lengths.min(), 0), 1.2 * max(lengths.max(), 0))
        chart.set_range(
            "y", rows[-1] - 0.6, 0.6, {-row: str(name) for row, name in enumerate(self._values)}
        )
        x, y = np.column_stack([0 * lengths, lengths]), np.column_stack([rows, rows])
        chart.marks = [
            chart.lines(x=x, y=y, colors=[palette.ACCENT], stroke_width=24),
            bq.Label(
                scales=chart.scales,
                x=lengths,
                y=rows,
                text=[number(length) for length in lengths.tolist()],
                x_offset=6,
                default_size=13,
            ),
        ]

    def _state(self) -> str:
        return ", ".join(f"{value:.5g}" for value in self._values.values())
