"""SeedingLab's "seeds": a thousand runs from each kind of start, and any one of them replayed."""

from typing import TYPE_CHECKING

import ipywidgets as w
import numpy as np

from ..core.arrays import Floats
from ..core.lloyd import lloyd, restarts
from ..core.progress import tracked
from ..core.seeding import SEEDINGS
from ..errors import InputError
from ..text import say
from ..views.outcomes import OutcomesView
from ..views.plane import Plane
from ..views.scatter import ScatterView
from . import markup
from .story import Story

if TYPE_CHECKING:
    from .seeding import SeedingLab

SEEDS = 1_000
MOST_POINTS = 20_000
MOST_N_INIT = 10
NEAR_ENOUGH = 1.001  # within 0.1% of the lowest inertia counts as reaching it
INITS = tuple(SEEDINGS)


class Outcomes:
    def __init__(self, lab: "SeedingLab") -> None:
        self.lab, ui = lab, lab.ui
        self._computed: tuple[Plane, int] | None = None
        names = [say(f"seeding.{init}") for init in INITS]
        self.chart = OutcomesView(names, lab.guarded(self._replay))
        self.chart.title = say("seeding.click")
        self.scatter = ScatterView()
        self.shares = ui.text("km-hint")
        controls = ui.row(
            ui.slider("n_init", "n_init", 1, MOST_N_INIT),
            ui.choice(w.Dropdown, "init", say("ui.start"), list(zip(names, INITS, strict=True))),
            ui.button(say("seeding.next_bad"), self._next_bad),
        )
        side = ui.box("km-side", controls, self.chart, self.shares)
        self.box = ui.box("km-body", side, self.scatter)

    def prepare(self, plane: Plane, k: int, seed: int) -> int:
        X, init, n_init = plane.points, self.lab.init, self.lab.n_init
        if len(X) > MOST_POINTS or n_init > SEEDS:
            raise InputError(say("seeding.too_many", points=MOST_POINTS, seeds=SEEDS))
        if self._computed != (plane, k):
            rows = tracked(INITS, lambda way: restarts(X, k, init=way, seeds=range(SEEDS)))
            self.inertias: Floats = np.array(rows)
            self._computed = plane, k
        run = lloyd(X, k, init=init, seed=seed)
        self.story = Story(run, say("seeding.replay", seed=str(seed), inertia=run.inertia))

        # Consecutive seeds make up one result, just as in kmeans(n_init=...).
        groups = self.inertias[:, : SEEDS - SEEDS % n_init].reshape(len(INITS), -1, n_init)
        self._winners = groups.argmin(axis=2) + n_init * np.arange(groups.shape[1])
        results, best = groups.min(axis=2), float(self.inertias.min())
        self._good = best * NEAR_ENOUGH
        self.chart.show(results, self._good, self.inertias.max())
        shares = [f"{share:.1%}" for share in (results <= self._good).mean(axis=1)]
        summary = say("seeding.shares", n=n_init, tries=results.shape[1], best=best, shares=shares)
        self.shares.value = markup.paragraph(summary, "km-reading")
        self.scatter.plot(plane)
        self.scatter.title = f"{say(f'seeding.{init}')}, {say('ui.seed')} {seed}"
        return self.story.last

    def draw(self, position: int, duration: int) -> str:
        page = self.story.page(position)
        self.scatter.show(page.scene, duration)
        return markup.narration(page.sentence)

    def _replay(self, row: int, result: int) -> None:
        self._play(INITS[row], int(self._winners[row, result]))

    def _next_bad(self) -> None:
        bad = np.flatnonzero(self.inertias[INITS.index(self.lab.init)] > self._good)
        if not len(bad):
            raise InputError(say("seeding.none_bad"))
        self._play(self.lab.init, int(bad[bad.searchsorted(self.lab.seed, "right") % len(bad)]))

    def _play(self, init: str, seed: int) -> None:
        self.lab.configure(init=init, seed=seed)
        self.lab.reset()
        self.lab.play()
