"""What every widget has in common: settings, errors, progress, and closing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets
import traitlets
from ipywidgets import HTML, VBox

from ..core import progress
from ..core.inputs import as_choice
from ..datasets.dataset import Dataset
from ..errors import InputError
from ..text import say
from . import markup
from .controls import Controls

log = logging.getLogger("kmeans_widgets")


def setting(default: Any = None) -> traitlets.Any:
    """A trait that the widget recomputes on. `_rebuild` checks it, with the core's own words."""
    return traitlets.Any(default).tag(setting=True)


class Lab(VBox):
    """A subclass declares its settings, lays itself out, and calls `_open`.

    Its `_rebuild` computes first and draws afterwards: if it raises, the settings go back to their
    last good values, the picture is still theirs, and the reason is shown.
    """

    dataset: Dataset  # in the labs that have a setting `data`
    error = traitlets.Unicode(help="The message on display, or an empty string.")
    reduced_motion = traitlets.Bool(False, help="Turned on by the browser, if the reader asks.")

    def __init__(self, **settings: Any) -> None:
        self._good: dict[str, Any] | None = None  # None while settings are being put in place
        self._before: dict[str, Any] = {}
        # With ipykernel 7, a widget's callbacks and a running cell can be on different threads.
        self._lock = threading.RLock()
        super().__init__(_dom_classes=("km-lab",), _view_count=0, **settings)
        self.ui = Controls(self)
        self.spares: list[ipywidgets.Widget] = []  # ours to close, though not on display
        self._alert = self.ui.text("km-alert")
        self._progress = self.ui.text("km-progress")

    def _open(self, *parts: ipywidgets.Widget) -> None:
        still = self.ui.checkbox("reduced_motion", "").add_class("km-still")
        setup = HTML(markup.page_setup(), layout=self.ui.layout, _dom_classes=("km-setup",))
        self.children = [setup, still, self._progress, self._alert, *parts]
        try:
            self._rebuild()
        except BaseException:
            self.close()
            raise
        self._good = self.trait_values(setting=True)
        self.ui.refresh()

    @property
    def ready(self) -> bool:
        """Whether the settings are checked ones: not while they are being tried, or once closed."""
        return self._good is not None

    def _changed(self, *names: str) -> bool:
        """Within `_rebuild`: whether any of these settings is new since the last good state."""
        return any(n not in self._before or self._before[n] is not getattr(self, n) for n in names)

    def _hold(self, dataset: Dataset) -> None:
        """Keep what the setting `data` was read as."""
        self.dataset = dataset
        if not isinstance(self.data, str):  # type: ignore[has-type]
            self.data = dataset  # our own copy, so that giving the same array again is a change

    def _rebuild(self) -> None:
        raise NotImplementedError

    def _state(self) -> str:
        """A few words for `repr`, which is all that nbval sees of a widget."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._state()})"

    def configure(self, **settings: Any) -> None:
        """Change several settings at once, and recompute once."""
        with self._lock:
            with self.hold_trait_notifications():
                for name, value in settings.items():
                    setattr(self, as_choice(name, "setting", self.trait_names(setting=True)), value)
            self._catch_up()  # traitlets keeps quiet about an equal value, such as the same path

    def _catch_up(self) -> None:
        if any(getattr(self, name) is not good for name, good in (self._good or {}).items()):
            self._apply()

    def notify_change(self, change: Any) -> None:
        """Recompute before observers hear of a setting, and keep a refused one from them."""
        with self._lock:
            if self.trait_metadata(change["name"], "setting"):
                if self._good is None:
                    return
                self._catch_up()
                if getattr(self, change["name"]) is change["old"]:
                    return
            super().notify_change(change)

    def _apply(self) -> None:
        self._before = good = self._good or {}
        self._good = None
        try:
            with self.guard(), self.working():
                self.error = ""
                self._rebuild()
                good = self.trait_values(setting=True)
        finally:
            for name, value in good.items():
                setattr(self, name, value)
            self._good = self._before = good
            self.ui.refresh()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show what goes wrong inside. JupyterLab would hide an exception in a callback."""
        with self._lock:
            try:
                yield
            except InputError as error:
                self.error = str(error)
            except Exception as error:
                log.exception("Error in a widget callback")
                self.error = say("ui.crashed", error=f"{type(error).__name__}: {error}")

    def guarded(self, action: Callable[..., object]) -> Callable[..., Any]:
        return self.guard()(action)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Show a progress bar, which the style sheet reveals only if the work is slow."""
        shown = time.monotonic()

        def report(done: float) -> None:
            nonlocal shown
            if done and time.monotonic() - shown > 0.5:
                shown = time.monotonic()
                self._progress.value = markup.progress(done)

        self._progress.value = markup.progress(None)
        try:
            with progress.listening(report):
                yield
        finally:
            self._progress.value = ""

    @traitlets.observe("error")
    def _show_error(self, _: Any) -> None:
        self._alert.value = markup.paragraph(self.error)

    def close(self) -> None:
        """Free this widget and every model in it; ipywidgets alone would free just the box."""
        self._good = None
        waiting, seen = [self], set()
        while waiting:
            item = waiting.pop()
            if isinstance(item, ipywidgets.Widget) and item not in seen and item.comm is not None:
                seen.add(item)
                waiting += [getattr(item, key) for key in item.keys] + getattr(item, "spares", [])
                ipywidgets.Widget.close(item)
            elif isinstance(item, list | tuple | dict):
                waiting += item.values() if isinstance(item, dict) else item
