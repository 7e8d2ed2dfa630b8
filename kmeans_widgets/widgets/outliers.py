"""OutlierLab: the mean gives way to an outlier long before the medoid does."""

import ipywidgets as w
import numpy as np

from ..core.arrays import Floats
from ..core.inputs import as_whole
from ..core.lloyd import kmeans
from ..core.medoids import METHODS, kmedoids
from ..datasets.catalogue import load_dataset
from ..text import say
from ..views.descent import DescentView
from ..views.plane import Plane, Window
from ..views.scatter import ScatterView, Scene
from . import markup
from .inspection import matching
from .lab import Setting
from .player import Player

K = 3
# Following the outliers out would shrink the blobs to specks, so they are pinned to the edge.
WINDOW = Window(np.zeros(2), 14.0)


class OutlierLab(Player):
    """k-means beside k-medoids. `push` multiplies the coordinates of the three outliers."""

    push = Setting()
    method = Setting()
    seed = Setting()

    def __init__(self, *, push: int = 5, method: str = "pam", seed: int = 0) -> None:
        super().__init__(push=push, method=method, seed=seed)
        data = load_dataset("outliers")
        self._unpushed, self._outliers = np.array(data.points), np.array(data.truth) == -1
        ui = self.ui
        self.means, self.medoids = ScatterView(("lines",)), ScatterView(("lines",), "square")
        for view in (self.means, self.medoids):
            view.allow(points="move")
            view.on_grab, view.on_points = self.guarded(self.pause), self.guarded(self._dragged)
        self.descent = DescentView(say("outliers.steps"), alternating=False)
        methods = [(say(f"outliers.{name}"), name) for name in METHODS]
        self.hint = ui.text("km-hint")
        self._open(
            ui.row(
                ui.slider("push", say("outliers.push"), 1, 60),
                ui.choice(w.Dropdown, "method", say("outliers.method"), methods),
                ui.slider("seed", say("ui.seed"), 0, 99),
            ),
            self._transport(),
            ui.box("km-body km-trio", self.means, self.medoids, ui.box("km-side", self.descent)),
            self.narration,
            self.hint,
        )

    def _factors(self) -> Floats:
        return np.where(self._outliers, float(as_whole(self.push, "push", least=1)), 1)[:, None]

    def _dragged(self, xy: Floats) -> None:
        moved = (xy != self.means.plane.xy).any(axis=1)
        self._unpushed[moved] = (xy / self._factors())[moved]
        self.configure()

    def _rebuild(self) -> None:
        X = self._unpushed * self._factors()
        self.medoid_run = kmedoids(X, K, method=self.method, seed=self.seed)
        self.mean_run = kmeans(X, K)
        self.points = self.mean_run.points

        plane = Plane(X, WINDOW.pin(X), ("x", "y"), WINDOW, WINDOW.pin)
        self.means.plot(plane)
        self.medoids.plot(plane)
        match = matching(self.mean_run.labels, self.medoid_run.labels, K)  # the same colours
        centroids = self.mean_run.centroids[match.argsort()]
        self.means.show(Scene(centroids, match[self.mean_run.labels], self._outliers))
        self.means.title = say("outliers.means")
        self.medoids.title = say("outliers.medoids")
        self.descent.plot(np.array([frame.cost for frame in self.medoid_run.frames]), first_step=0)
        pinned = say("outliers.pinned", far=round(np.abs(X).max())) if (plane.xy != X).any() else ""
        lost = [
            K - len(set(run.labels[~self._outliers])) for run in (self.mean_run, self.medoid_run)
        ]
        verdict = markup.paragraph(say("outliers.lost", lost=lost), "km-reading")
        self.hint.value = verdict + markup.paragraph(f"{say('outliers.hint')} {pinned}")
        last = len(self.medoid_run.frames) - 1
        self._load(last, position=last)

    def _draw(self, duration: int) -> None:
        frame = self.medoid_run.frames[self.position]
        outlined = self._outliers.copy()
        outlined[frame.medoids] = True
        self.medoids.show(Scene(frame.centroids, frame.labels, outlined), duration)
        self.descent.show(self.position, say("outliers.cost_is", value=frame.cost))
        rows = ", ".join(map(str, frame.medoids))
        sentence = say(f"outliers.{frame.phase}", step=self.position, rows=rows, cost=frame.cost)
        if self.position == self._last:
            sentence += " " + say(f"outliers.end_{self.method}")
        self.narration.value = markup.narration(sentence)

    def _state(self) -> str:
        cost = self.medoid_run.frames[self.position].cost
        return (
            f"push={self.push}, {self.method}, frame {self.position}/{self._last}, cost={cost:.5g}"
        )
