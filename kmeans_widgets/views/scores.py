"""Figures for choosing k: a score against k, and the silhouette of every point."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Floats, Labels
from ..text import say
from . import palette
from .chart import Chart, put, put_shapes, round_ticks

MOST_BARS = 50  # for each cluster; more would be thinner than a pixel


class ScoreView(Chart):
    """A click on a dot calls `on_pick` with its k. NaN scores are marked as undefined."""

    def __init__(self, on_pick: Callable[[int], None]) -> None:
        super().__init__("scores", "k")
        self.line = self.lines(colors=[palette.ACCENT])
        self.suggestion = self.lines(colors=[palette.WARM], line_style="dotted", visible=False)
        self.undefined = self.dots(
            marker="crosshair", colors=[palette.NEUTRAL], names_unique=False, apply_clip=False
        )
        self.scores = self.dots(apply_clip=False)
        self.marks = [self.suggestion, self.line, self.undefined, self.scores]
        for mark in (self.scores, self.undefined):
            mark.on_element_click(lambda _, event: on_pick(round(event["data"]["x"])))

    def plot(self, ks: Labels, scores: Floats, suggested: int | None, title: str) -> None:
        known = ~np.isnan(scores)
        low, high = scores[known].min(initial=0), 1.12 * scores[known].max(initial=0) or 1
        self.title = title
        self.set_range("x", ks[0] - 0.5, ks[-1] + 0.5, ks)
        self.set_range("y", low, high, round_ticks(low, high, most=4))
        x = ks.astype(float)
        put(self.line, x=x[known], y=scores[known], visible=bool(known.any()))
        put(self.scores, x=x[known], y=scores[known])
        missing = x[~known]
        put(
            self.undefined,
            x=missing,
            y=0 * missing + low,
            names=[say("plot.undefined")] * len(missing),
        )
        upright = np.array([[(suggested, low), (suggested, high)]], float) if suggested else None
        put_shapes(self.suggestion, upright)

    def show(self, k: int) -> None:
        tints = [palette.WARM if x == k else palette.ACCENT for x in self.scores.x]
        self.scores.colors = tints or [palette.ACCENT]


class SilhouetteView(Chart):
    """A bar for each point, longest first within each cluster, and a dashed line at the mean."""

    def __init__(self) -> None:
        super().__init__("bars", say("plot.silhouette"), left=24)
        self.y_axis.grid_lines = "none"
        self.bars = self.lines(fill="inside", close_path=True, stroke_width=0, visible=False)
        self.mean = self.lines(line_style="dashed", visible=False)
        self.marks = [self.bars, self.mean]

    def show(self, values: Floats, labels: Labels) -> None:
        """`values` is empty where the silhouette is undefined."""
        n, outlines, middles = len(labels), [], {}
        clusters = np.unique(labels).tolist() if len(values) else []
        top = 0.0
        for cluster in clusters:
            own = np.sort(values[labels == cluster])[::-1]
            shown = np.linspace(0, len(own) - 1, MOST_BARS).round().astype(int)
            edges = np.append(shown, len(own))
            x, y = np.concatenate([[0], own[shown].repeat(2), [0]]), top - edges.repeat(2)
            outlines.append(np.column_stack([x, y]))
            middles[round(top - len(own) / 2)] = str(cluster)
            top -= len(own) + 0.02 * n
        least = values.min(initial=0) - 0.05
        self.set_range("x", least, 1, round_ticks(least, 1, least_step=0.5))
        self.set_range("y", top or -1, 0.02 * n, middles)
        tints = palette.colours(int(labels.max()) + 1)
        put_shapes(self.bars, np.array(outlines), colors=[tints[j] for j in clusters])
        mean = float(values.mean()) if len(values) else None
        put_shapes(self.mean, None if mean is None else np.array([[(mean, top), (mean, 0.02 * n)]]))
        self.title = (
            say("plot.undefined") if mean is None else say("plot.mean", value=f"{mean:.2f}")
        )
