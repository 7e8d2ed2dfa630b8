"""A player for one run of k-means: the scatter, the pseudocode and the inertia panel."""

from typing import Any

import ipywidgets as w
import numpy as np

from ..core.run import Frame, Run
from ..text import say
from ..views.descent import DescentView
from ..views.scatter import ScatterView, Scene
from . import markup
from .player import Player
from .story import LINES, Page, Story


class RunPlayer(Player):
    """A subclass plots its points on `scatter`, and hands a Story to `_tell`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.story: Story | None = None
        self.scatter = ScatterView()
        self.descent = DescentView(say("plot.steps"))
        self._waiting = Page(Scene(), 0, "")  # on display while there is no story

    @property
    def run(self) -> Run | None:
        """The whole run, or None while there is nothing to cluster."""
        return self.story.run if self.story else None

    @property
    def frame(self) -> Frame | None:
        """The frame on display."""
        return self.story.frame(self.position) if self.story else None

    def _pseudocode(self) -> w.HTML:
        return self.ui.text("km-code", markup.pseudocode(say(f"story.line_{n}") for n in LINES))

    def _tell(self, story: Story | None, at_end: bool = False) -> None:
        self.story = story
        self.descent.plot(story.inertias if story else np.empty(0))
        last = story.last if story else 0
        self._load(last, last if at_end else 0)

    def _page(self) -> Page:
        return self.story.page(self.position) if self.story else self._waiting

    def _draw(self, duration: int) -> None:
        page = self._page()
        self._draw_scene(page.scene, duration)
        value = "" if page.inertia is None else page.inertia
        self.descent.show(self.position, say("plot.inertia_is", value=value))
        self.narration.value = markup.narration(page.sentence, page.line, page.fault)

    def _draw_scene(self, scene: Scene, duration: int) -> None:
        self.scatter.show(scene, duration)

    def _frame_state(self) -> str:
        """The part of `repr` that says where the run is."""
        if not self.frame:
            return "no run"
        inertia = "" if self.frame.inertia is None else f", inertia={self.frame.inertia:.5g}"
        return f"frame {self.position}/{self._last} {self.frame.phase}{inertia}"
