"""The cost of a run, a dot for each step so far."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Floats
from . import palette
from .chart import Chart, put, round_ticks


class DescentView(Chart):
    """With `alternating`, dots are drawn in turn as assign steps (filled) and updates (hollow)."""

    def __init__(
        self, x_label: str, colours: Sequence[str] = (palette.ACCENT,), alternating: bool = True
    ) -> None:
        super().__init__("descent", x_label)
        if alternating:
            self.add_class("km-alternating")
        self.curves = [
            self.lines(colors=[colour], marker="circle", marker_size=50, apply_clip=False)
            for colour in colours
        ]
        self.marks = self.curves

    def plot(self, *costs: Floats, first_step: int = 1) -> None:
        """Fix the axes for these whole runs, so that they hold still while the dots appear."""
        self.costs, self.first_step = costs, first_step
        last = max(first_step + max(map(len, costs)) - 1, 1)
        for curve in self.curves:
            curve.marker_size = 50 if last <= 40 else 10
        self.set_range("x", 0, last + 0.5, round_ticks(0, last, most=8, least_step=1))
        top = 1.08 * max(cost.max(initial=0) for cost in costs) or 1
        self.set_range("y", 0, top, round_ticks(0, top, most=5))

    def show(self, position: int, title: str) -> None:
        self.title = title
        for curve, cost in zip(self.curves, self.costs, strict=True):
            so_far = cost[: position + 1 - self.first_step]
            x = np.arange(len(so_far)) + self.first_step
            put(curve, x=x, y=so_far, visible=len(so_far) > 0)
