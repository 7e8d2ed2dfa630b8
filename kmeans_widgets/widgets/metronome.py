"""The clock behind Play.

It runs in the kernel because `ipywidgets.Play` skips frames and loses resets on a slow link.
"""

import asyncio
import time
from collections.abc import Callable

import ipywidgets as w

IN_FLIGHT = 2  # frames that may be on their way to the browser at once
PATIENCE = 3.0  # seconds to wait for the browser before sending one more anyway
RECHECK = 0.02


class Metronome:
    """Calls `beat` every `period()` seconds, but never runs ahead of a browser that is watching."""

    def __init__(
        self, beat: Callable[[], None], period: Callable[[], float], watched: Callable[[], bool]
    ) -> None:
        self._beat, self._period, self._watched = beat, period, watched
        self._turn: object | None = None
        # The browser copies `sent` to `seen` and reports back, after the frame that came before.
        self.sent = w.IntText()
        self.seen = w.IntText(layout=self.sent.layout, style=self.sent.style)
        self.models = [self.sent, self.seen, w.jsdlink((self.sent, "value"), (self.seen, "value"))]

    def start(self) -> None:
        """Beat now, and keep on. With no event loop, as in a script, do not wait between beats."""
        # A timer whose turn has passed just lapses: cancelling is not safe across threads.
        self._turn = turn = object()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            while self._turn is turn:
                self._beat()
            return

        def tick(due: float) -> None:
            if self._turn is not turn:
                return
            behind = self._watched() and self.sent.value - self.seen.value >= IN_FLIGHT
            if behind and time.monotonic() < due + PATIENCE:
                loop.call_later(RECHECK, tick, due)
                return
            due = time.monotonic() + self._period()
            self._beat()
            if self._watched():
                self.sent.value += 1
            loop.call_later(max(due - time.monotonic(), RECHECK), tick, due)

        loop.call_soon(tick, time.monotonic())

    def stop(self) -> None:
        self._turn = None
