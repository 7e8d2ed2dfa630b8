"""SeedingLab: three looks at how the start decides the end."""

from typing import Any

import ipywidgets as w

from ..core.inputs import as_choice, as_k, as_whole
from ..core.seeding import SEEDINGS
from ..datasets.catalogue import as_dataset
from ..text import say
from ..views.plane import Plane, plane_of
from .lab import Setting
from .player import Player
from .seeding_outcomes import SEEDS, Outcomes
from .seeding_panels import Picks, Race

PANELS: dict[str, type[Picks | Race | Outcomes]] = {"picks": Picks, "race": Race, "seeds": Outcomes}


class SeedingLab(Player):
    """`view` is "picks" (k-means++, one by one), "race" (beside a random start) or "seeds".

    In "seeds", `n_init` runs are made for each result, and `init` and `seed` are the run replayed.
    """

    data = Setting()
    k = Setting()
    seed = Setting()
    view = Setting()
    init = Setting("random")
    n_init = Setting(1)

    def __init__(self, data: Any = None, *, k: int = 4, seed: int = 0, view: str = "race") -> None:
        super().__init__(data="blobs" if data is None else data, k=k, seed=seed, view=view)
        ui = self.ui
        self._panels: dict[str, Picks | Race | Outcomes] = {}  # each is made when first opened
        self._stage = ui.box("km-column")
        views = [(say(f"seeding.{name}"), name) for name in PANELS]
        self._open(
            ui.row(
                ui.choice(w.ToggleButtons, "view", "", views),
                ui.k_slider(),
                ui.slider("seed", say("ui.seed"), 0, SEEDS - 1),
            ),
            self._transport(),
            self._stage,
            self.narration,
        )

    def _rebuild(self) -> None:
        fresh = self._changed("data")
        dataset = as_dataset(self.data) if fresh else self.dataset
        plane: Plane = plane_of(dataset.points, dataset.columns) if fresh else self._plane
        k, seed = as_k(self.k, dataset.points), as_whole(self.seed, "seed", least=0)
        view = as_choice(self.view, "view", PANELS)
        as_choice(self.init, "init", SEEDINGS)
        as_whole(self.n_init, "n_init", least=1)
        if view not in self._panels:
            self._panels[view] = PANELS[view](self)
            self.spares.append(self._panels[view].box)
        last = self._panels[view].prepare(plane, k, seed)
        self._hold(dataset)
        self._plane: Plane = plane
        self.panel = self._panels[view]
        self._stage.children = [self.panel.box]
        self._load(last)

    def _draw(self, duration: int) -> None:
        self.narration.value = self.panel.draw(self.position, duration)

    def _state(self) -> str:
        return f"{self.view}, k={self.k}, seed={self.seed}, frame {self.position}/{self._last}"
