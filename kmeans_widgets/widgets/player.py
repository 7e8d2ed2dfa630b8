"""A widget with frames to move through. The buttons never recompute: they move `position`."""

from typing import Any

import ipywidgets as w
import traitlets

from ..text import say
from .lab import Lab
from .metronome import Metronome

SPEEDS = (0.5, 1.0, 2.0, 4.0, 10.0)
GLIDE = 0.7  # the share of a frame's time that is spent moving


class Player(Lab):
    """A subclass draws frame `position` in `_draw`, and calls `_load` when it has new frames."""

    position = traitlets.CInt(0, help="The number of the frame on display.")
    playing = traitlets.Bool(False)
    speed = traitlets.Float(1.0, min=0.01, help="Frames a second while playing.")

    def __init__(self, **settings: Any) -> None:
        self._last = 0
        self._loading = False
        super().__init__(**settings)
        self._metronome = Metronome(
            self.guarded(self._advance), lambda: 1 / self.speed, lambda: self._view_count > 0
        )
        self.spares += self._metronome.models
        self.narration = self.ui.text("km-narration")

    def _transport(self) -> w.Box:
        """The row of buttons, with the timeline and the speed."""
        ui = self.ui
        play = ui.button(say("ui.play"), self._toggle, "km-play mod-primary")
        self.observe(
            lambda _: setattr(play, "description", say("ui.pause" if self.playing else "ui.play")),
            "playing",
        )
        timeline = ui.make(w.IntSlider, "km-timeline", description=say("ui.timeline"))
        speeds = [(f"{speed:g}×", speed) for speed in SPEEDS]
        return ui.row(
            ui.button(say("ui.reset"), self.reset),
            ui.button(say("ui.back"), self.back),
            ui.button(say("ui.step"), self.step),
            play,
            ui.tie(timeline, "position", self._timeline_state, self._go),
            ui.choice(w.Dropdown, "speed", say("ui.speed"), speeds),
        )

    def _timeline_state(self) -> dict[str, int]:
        return {"max": max(self._last, 1), "value": self.position}  # a slider needs some length

    def step(self) -> None:
        """Go forward one frame."""
        self._go(self.position + 1)

    def back(self) -> None:
        """Go back one frame."""
        self._go(self.position - 1)

    def reset(self) -> None:
        """Go back to the start."""
        self._go(0)

    def play(self) -> None:
        """Play to the end; from the end, play again."""
        self.playing = True

    def pause(self) -> None:
        self.playing = False

    def close(self) -> None:
        self.pause()
        super().close()

    def _draw(self, duration: int) -> None:
        """Show frame `position`, taking `duration` milliseconds to get there."""
        raise NotImplementedError

    def _load(self, last: int, position: int = 0) -> None:
        """Start on a new set of frames, numbered 0 to `last`."""
        self.pause()
        self._last, self._loading = last, True
        try:
            self.position = position
        finally:
            self._loading = False
        self._draw(0)

    def _go(self, position: int) -> None:
        with self._lock:
            self.pause()
            self.position = position

    def _toggle(self) -> None:
        self.playing = not self.playing

    def _advance(self) -> None:
        if self.playing:
            self.position = self.position + 1 if self.position < self._last else 0
            if self.position == self._last or self.error:
                self.pause()

    @traitlets.validate("position")
    def _within_frames(self, proposal: Any) -> int:
        return min(max(proposal.value, 0), self._last)

    @traitlets.observe("position")
    def _moved(self, _: Any) -> None:
        if not self._loading:
            with self.guard():
                self.error = ""
                self._draw(0 if self.reduced_motion else round(1000 * GLIDE / max(self.speed, 1)))

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        state = super().get_state(key, drop_defaults)
        # A page that asks for everything was just loaded: the old page's views are gone.
        return state if key else {**state, "_view_count": 0}

    def notify_change(self, change: Any) -> None:
        super().notify_change(change)
        if change["name"] == "playing":  # after the observers, as a script plays to the end here
            self._metronome.start() if self.playing else self._metronome.stop()
        elif change["name"] == "_view_count" and change["old"] and change["new"] <= 0:
            self.pause()  # the cell was run again, or its output cleared
