"""The elbow and silhouette curves, for the widgets in which k is chosen."""

from collections.abc import Callable

from ..core.choosing import Sweep
from ..text import say
from ..views.scores import ScoreView

MOST_K = 10


class KHints:
    def __init__(self, on_pick: Callable[[int], None]) -> None:
        self.elbow, self.silhouette = ScoreView(on_pick), ScoreView(on_pick)
        self.note = ""

    def plot(self, sweep: Sweep) -> None:
        bend, best = sweep.elbow_k, sweep.silhouette_k
        title = say("choose.elbow_at", k=bend) if bend else say("choose.no_elbow")
        self.elbow.plot(sweep.ks, sweep.inertias, bend, title)
        title = say("choose.best_at", k=best) if best else say("plot.silhouette")
        self.silhouette.plot(sweep.ks, sweep.silhouettes, best, title)
        self.note = ""
        if sweep.sample is not None:
            self.note = say("choose.sampled", sample=len(sweep.sample), n=len(sweep.runs[0].points))

    def show(self, k: int) -> None:
        self.elbow.show(k)
        self.silhouette.show(k)
