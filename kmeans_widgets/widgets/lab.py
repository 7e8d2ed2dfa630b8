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
from ..core.inputs import as_choices
from ..datasets.dataset import Dataset
from ..errors import InputError
from ..text import say
from . import markup
from .controls import Controls

log = logging.getLogger("kmeans_widgets")


class Setting(traitlets.Any):
    """A trait that the widget recomputes on. `_rebuild` checks it, with the core's own words."""

    def __init__(self, default: Any = None) -> None:
        super().__init__(default)
        self.tag(setting=True)

    def set(self, lab: Any, value: Any) -> None:
        name = str(self.name)
        with lab._lock:
            if not lab.ready:
                lab._trait_values[name] = value  # observers hear of it once it is accepted
            elif type(value) is not int or not _same(value, getattr(lab, name)):
                lab.configure(**{name: value})


def _same(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and isinstance(a, int | str | tuple) and a == b)


class Lab(VBox):
    """A subclass declares its settings, lays itself out, and calls `_open`.

    Its `_rebuild` computes first and draws afterwards: if it raises, the settings go back to their
    last good values, the picture is still theirs, and the reason is shown.
    """

    dataset: Dataset  # in the labs that have a setting `data`
    error = traitlets.Unicode(help="The message on display, or an empty string.")
    reduced_motion = traitlets.Bool(False, help="Turned on by the browser, if the reader asks.")

    def __init__(self, **settings: Any) -> None:
        self.ready = False  # whether the settings are checked ones: not while they are being tried
        self._given: dict[str, Any] = dict.fromkeys(self.trait_names(setting=True))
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
        self.ready = True
        self.ui.refresh()

    def _changed(self, *names: str) -> bool:
        """Within `_rebuild`: whether the caller has just given any of these settings."""
        return any(name in self._given for name in names)

    def _hold(self, dataset: Dataset) -> None:
        """Keep what the setting `data` was read as."""
        self.dataset = dataset
        if not isinstance(self.data, str):  # type: ignore[has-type]
            self.data = dataset  # our own copy: the caller's array may change

    def _rebuild(self) -> None:
        raise NotImplementedError

    def _state(self) -> str:
        """A few words for `repr`, which is all that nbval sees of a widget."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._state()})"

    def configure(self, **settings: Any) -> None:
        """Change several settings at once, and recompute once."""
        as_choices(settings, "setting", self.trait_names(setting=True))
        with self._lock:
            before = after = self.trait_values(setting=True)
            self.ready, self._given = False, settings
            try:
                with self.guard(), self.working():
                    self.error = ""
                    self._trait_values.update(settings)
                    self._rebuild()
                    after = self.trait_values(setting=True)
            finally:
                self._trait_values.update(after)
                self.ready = True
                self.ui.refresh()
            for name, old in before.items():
                if not _same(old, after[name]):
                    change = {"name": name, "old": old, "new": after[name], "type": "change"}
                    self.notify_change(traitlets.Bunch(change, owner=self))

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
        self.ready = False
        waiting, seen = [self], set()
        while waiting:
            item = waiting.pop()
            if isinstance(item, ipywidgets.Widget) and item not in seen and item.comm is not None:
                seen.add(item)
                waiting += [getattr(item, key) for key in item.keys] + getattr(item, "spares", [])
                ipywidgets.Widget.close(item)
            elif isinstance(item, list | tuple | dict):
                waiting += item.values() if isinstance(item, dict) else item
