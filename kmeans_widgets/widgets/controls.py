"""Makes a widget's controls, each tied both ways to one of its traits."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from ..datasets.catalogue import SNAPSHOTS
from ..text import say

if TYPE_CHECKING:
    from .lab import Lab

Options = Sequence[tuple[str, Any]]  # (label, value)
MOST_K = 12


class Controls:
    def __init__(self, lab: "Lab") -> None:
        self.lab = lab
        # All sizing is in style.css, so one empty Layout serves: each model is a message to send.
        self.layout = w.Layout()
        self._styles: dict[type, w.Style] = {}
        self._pulls: list[Callable[[], None]] = []
        self._pulling = False

    def make(self, kind: type, css: str = "", **options: Any) -> Any:
        """Any ipywidget, sharing this lab's layout and styles."""
        if hasattr(kind, "style"):
            style = kind.style.klass
            if style not in self._styles:
                self._styles[style] = style()
            options["style"] = self._styles[style]
        return kind(layout=self.layout, _dom_classes=tuple(css.split()), **options)

    def box(self, css: str, *children: w.Widget) -> w.Box:
        return self.make(w.Box, css, children=children)

    def row(self, *children: w.Widget) -> w.Box:
        return self.box("km-row", *children)

    def text(self, css: str, value: str = "") -> w.HTML:
        # Without this class, MathJax would turn "$5 to $9" in a column's name into a formula.
        return self.make(w.HTML, f"{css} tex2jax_ignore mathjax_ignore", value=value)

    def button(self, label: str, action: Callable[[], object], css: str = "") -> w.Button:
        button = self.make(w.Button, css, description=label)
        button.on_click(self.lab.guarded(lambda _: action()))
        return button

    def slider(self, trait: str, label: str, low: int, high: int) -> w.IntSlider:
        """A slider for a whole number. It grows to fit a larger value that is set from Python."""
        slider = self.make(w.IntSlider, description=label, min=low, max=high)

        def state() -> dict[str, Any]:
            value = getattr(self.lab, trait)
            return {"max": max(slider.max, int(value)), "value": int(value)}

        return self.tie(slider, trait, state)

    def k_slider(self, most: int = MOST_K) -> w.IntSlider:
        return self.slider("k", "k", 1, most)

    def choice(self, kind: type, trait: str, label: str, options: Options) -> Any:
        """A Dropdown or ToggleButtons. It gains an entry for another value set from Python."""
        control = self.make(kind, description=label, options=options)

        def state() -> dict[str, Any]:
            value = getattr(self.lab, trait)
            extra = [] if value in dict(options).values() else [(str(value), value)]
            return {"options": (*options, *extra), "value": value}

        return self.tie(control, trait, state)

    def data_picker(self, *extra: str) -> w.Dropdown:
        """The built-in datasets, and an entry to come back to the caller's own."""
        lab = self.lab
        sources: dict[str, Any] = {name: name for name in (*SNAPSHOTS, *extra)}

        def state() -> dict[str, Any]:
            name = lab.data if isinstance(lab.data, str) and lab.data in sources else "own"
            sources[name] = lab.data
            return {"options": tuple((say(f"data.{n}"), n) for n in sources), "value": name}

        picker = self.make(w.Dropdown, description=say("ui.data"))
        return self.tie(picker, "data", state, lambda name: lab.configure(data=sources[name]))

    def checkbox(self, trait: str, label: str) -> w.Checkbox:
        box = self.make(w.Checkbox, description=label, indent=False)
        return self.tie(box, trait, lambda: {"value": bool(getattr(self.lab, trait))})

    def tie(
        self,
        control: Any,
        trait: str,
        state: Callable[[], dict[str, Any]],
        push: Callable[[Any], object] | None = None,
    ) -> Any:
        """Keep `control` as `state()` says. The reader's changes go to `push`, or the trait."""

        def pull(_: Any = None) -> None:
            if self.lab.ready:
                pulling, self._pulling = self._pulling, True
                try:
                    _set(control, **state())
                finally:
                    self._pulling = pulling

        def changed(change: Any) -> None:
            if not self._pulling:
                try:
                    push(change.new) if push else setattr(self.lab, trait, change.new)
                finally:
                    pull()  # the lab may have refused the value

        self.lab.observe(pull, trait)
        control.observe(self.lab.guarded(changed), "value")
        self._pulls.append(pull)
        return control

    def refresh(self) -> None:
        """Bring every control into line with the lab."""
        for pull in self._pulls:
            pull()


def _set(control: Any, value: Any, **rest: Any) -> None:
    """Change a control one trait at a time, with its value within range at every moment.

    Given a new range and a new value in one message, a slider in the browser sends its old value
    back, as if the reader had chosen it.
    """
    if "max" in rest:
        control.max = max(control.max, rest["max"])
    if isinstance(control, w.SelectMultiple) and control.options != rest["options"]:
        control.index = ()  # or the browser would look for a chosen option that has gone
    if "options" in rest:
        control.options = rest.pop("options")
    control.value = value
    for name, setting in rest.items():
        setattr(control, name, setting)
