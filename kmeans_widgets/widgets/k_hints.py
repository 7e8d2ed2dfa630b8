"""The elbow and silhouette curves, for the widgets in which k is chosen."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Floats
from ..core.choosing import Sweep, sweep_k
from ..core.inputs import count_distinct
from ..text import say
from ..views.scores import ScoreView

SAMPLE = 5_000  # the silhouette takes time in proportion to the square of this
MOST_K = 10


def survey(X: Floats) -> Sweep:
    """The sweep behind the curves: on all the points, or on a seeded sample of many."""
    if len(X) > SAMPLE:
        X = X[np.sort(np.random.default_rng(0).choice(len(X), SAMPLE, replace=False))]
    return sweep_k(X, range(1, count_distinct(X, up_to=MOST_K) + 1))


class KHints:
    def __init__(self, on_pick: Callable[[int], None]) -> None:
        self.elbow, self.silhouette = ScoreView(on_pick), ScoreView(on_pick)
        self.note = ""

    def plot(self, sweep: Sweep, n: int) -> None:
        bend, best = sweep.elbow_k, sweep.silhouette_k
        title = say("choose.elbow_at", k=bend) if bend else say("choose.no_elbow")
        self.elbow.plot(sweep.ks, sweep.inertias, bend, title)
        title = say("choose.best_at", k=best) if best else say("plot.silhouette")
        self.silhouette.plot(sweep.ks, sweep.silhouettes, best, title)
        self.note = say("choose.sampled", sample=SAMPLE, n=n) if n > SAMPLE else ""

    def show(self, k: int) -> None:
        self.elbow.show(k)
        self.silhouette.show(k)
