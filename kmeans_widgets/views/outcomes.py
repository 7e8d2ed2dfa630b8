"""Where many runs ended: a row of bubbles for each way of starting."""

from collections.abc import Callable, Sequence

import bqplot as bq
import numpy as np

from ..core.arrays import Floats
from ..text import say
from . import palette
from .chart import Chart, put

BINS = 10
LABELLED_FROM = 0.005


class OutcomesView(Chart):
    """A bubble's area is its share of the runs. A click calls `on_pick(row, a run in it)`."""

    def __init__(self, names: Sequence[str], on_pick: Callable[[int, int], None]) -> None:
        super().__init__("outcomes", say("plot.final_inertia"), left=84)
        self.set_range("y", 0.5 - len(names), 0.6, {-row: name for row, name in enumerate(names)})
        scales = {**self.scales, "size": bq.LinearScale(min=0, max=1)}
        self.bubbles = bq.Scatter(scales=scales, default_size=1100, names_unique=False)
        self.marks = [self.bubbles]
        self.examples: list[tuple[int, int]] = []
        self.bubbles.on_element_click(lambda _, e: on_pick(*self.examples[e["data"]["index"]]))

    def show(self, inertias: Floats, good: float, worst: float) -> None:
        """`inertias` is (rows, runs). Those up to `good` share the first bubble of their row."""
        width = (worst - good) / BINS if worst > good else good / BINS or 1
        bins = np.where(inertias <= good, -1, np.floor((inertias - good) / width))
        self.examples, places, shares = [], [], []
        for row, (values, in_bin) in enumerate(zip(inertias, bins, strict=True)):
            for one in np.unique(in_bin):
                members = np.flatnonzero(in_bin == one)
                typical = members[np.argsort(values[members], kind="stable")[len(members) // 2]]
                self.examples.append((row, int(typical)))
                places.append((values[typical], -row))
                shares.append(len(members) / len(values))
        x, y = np.array(places).T
        self.set_range("x", good - width, good + (BINS + 1) * width)
        put(
            self.bubbles,
            x=x,
            y=y,
            size=np.maximum(shares, 0.05),  # the rarest must still be large enough to click
            names=[f"{share:.0%}" if share > LABELLED_FROM else "" for share in shares],
            colors=[palette.ACCENT if value <= good else palette.WARM for value in x],
        )
