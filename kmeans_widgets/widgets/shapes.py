"""ShapesLab: data on which k-means does its job and still gets the groups wrong."""

from typing import Any

import ipywidgets as w

from ..core import scores
from ..core.inputs import as_choice, as_whole
from ..core.lloyd import kmeans
from ..datasets.catalogue import SHAPES, load_dataset
from ..text import say
from ..views.plane import plane_of
from ..views.scatter import ScatterView, Scene
from . import inspection, markup
from .lab import Lab, Setting

CHOICES = (*SHAPES, "touching")


class ShapesLab(Lab):
    """k-means beside the truth. `stretch` multiplies x; `k` follows the shape unless set."""

    shape = Setting()
    k = Setting()
    stretch = Setting()
    standardize = Setting()

    def __init__(
        self,
        shape: str = "moons",
        *,
        k: int | None = None,
        stretch: int = 1,
        standardize: bool = False,
    ) -> None:
        super().__init__(shape=shape, k=k, stretch=stretch, standardize=standardize)
        ui = self.ui
        self.answer, self.truth = ScatterView(layers=("regions",)), ScatterView()
        self.truth.title = say("shapes.truth")
        self.narration = ui.text("km-narration")
        shapes = [(say(f"data.{name}"), name) for name in CHOICES]
        self._open(
            ui.row(
                ui.choice(w.Dropdown, "shape", say("ui.data"), shapes),
                ui.k_slider(),
                ui.slider("stretch", say("shapes.stretch"), 1, 10),
                ui.checkbox("standardize", say("ui.standardize")),
            ),
            ui.box("km-body km-pair", self.answer, self.truth),
            self.narration,
        )

    def _rebuild(self) -> None:
        data = load_dataset(as_choice(self.shape, "shape", CHOICES))
        k: Any = self.k
        if k is None or (self._changed("shape") and not self._changed("k")):
            k = 3 if data.truth is None else len(set(data.truth))
        X = data.points * [as_whole(self.stretch, "stretch", least=1), 1]
        X = scores.standardize(X) if self.standardize else X
        self.run, self.k = kmeans(X, k), k

        scene = Scene(self.run.centroids, self.run.labels)
        truth, self.score = Scene(), None
        if data.truth is not None:
            truth = Scene(shading=inspection.true_groups(scene, data.truth).shading)
            self.score = scores.adjusted_rand_index(data.truth, self.run.labels)
        for view, shown in ((self.answer, scene), (self.truth, truth)):
            view.plot(plane_of(X, data.columns))
            view.show(shown)
        self.answer.title = say("shapes.answer", k=k)
        verdict = "" if self.score is None else say("shapes.score", score=_rounded(self.score))
        scale = "standardized" if self.standardize else "stretched" if self.stretch > 1 else None
        why = say(f"shapes.{scale or self.shape}", n=self.stretch, weight=self.stretch**2)
        self.narration.value = markup.narration(f"{verdict} {why}")

    def _state(self) -> str:
        return f"{self.shape}, k={self.k}, score={self.score and _rounded(self.score)}"


def _rounded(score: float) -> str:
    return f"{score:z.2f}"
