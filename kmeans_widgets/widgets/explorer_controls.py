"""The explorer's controls: a few in view, and the rest one click away."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w
import numpy as np

from ..errors import InputError
from ..text import say
from ..views.scatter import LAYERS
from .sketch import TOOLS

if TYPE_CHECKING:
    from .explorer import KMeansExplorer


def rows(lab: "KMeansExplorer", chosen: Collection[str] | None, transport: w.Box) -> list[w.Box]:
    ui = lab.ui

    def row(*names: str) -> w.Box:
        return ui.row(*(control for name in names for control in GROUPS[name](lab)))

    if chosen is not None:
        return [row(*chosen), transport]

    def toggle() -> None:
        if not drawer.children:  # made on demand: most readers never pay for sending them
            drawer.children = [row("layers", "data", "envelope"), row("edit")]
            ui.refresh()
        opening = "km-hidden" in drawer._dom_classes
        (drawer.remove_class if opening else drawer.add_class)("km-hidden")
        more.description = say("ui.less" if opening else "ui.more")

    drawer, first = ui.box("km-drawer km-hidden"), row("k", "seed", "init")
    more = ui.button(say("ui.more"), toggle, "km-right")
    first.children += (more,)
    return [first, transport, drawer]


def _init(lab: "KMeansExplorer") -> list[w.Widget]:
    starts: dict[str, Any] = {say("ui.random"): "random", "k-means++": "k-means++"}

    def state() -> dict[str, Any]:
        name = say("ui.own_start")
        if isinstance(lab.init, str):
            name = say("ui.random") if lab.init == "random" else lab.init
        starts[name] = lab.init
        return {"options": tuple(starts), "value": name}

    slider = lab.ui.make(
        w.SelectionSlider, "km-start", description=say("ui.start"), options=list(starts)
    )
    return [lab.ui.tie(slider, "init", state, lambda name: setattr(lab, "init", starts[name]))]


def _layers(lab: "KMeansExplorer") -> list[w.Widget]:
    def state(layer: str) -> dict[str, Any]:
        misleading = layer in ("rings", "regions") and not lab.scatter.plane.faithful
        off = misleading or (layer == "lines" and lab.scatter.raster is not None)
        return {"value": layer in lab.layers and not off, "disabled": off}

    def switch(layer: str, on: bool) -> None:
        lab.layers = tuple(name for name in LAYERS if (on if name == layer else name in lab.layers))

    return [
        lab.ui.tie(
            lab.ui.make(w.Checkbox, description=say(f"explorer.{layer}"), indent=False),
            "layers",
            partial(state, layer),
            partial(switch, layer),
        )
        for layer in LAYERS
    ]


def _edit(lab: "KMeansExplorer") -> list[w.Widget]:
    """The mouse's tool, and a form that does the same by keyboard."""
    ui = lab.ui
    tools = [(say(f"explorer.tool_{tool}"), tool) for tool in TOOLS]
    picker = ui.make(w.Dropdown, description=say("explorer.tool"), options=tools)
    index = ui.make(w.IntText, "km-number", description=say("explorer.number"))
    x, y = (ui.make(w.FloatText, "km-number", description=axis) for axis in "xy")
    return [
        ui.tie(picker, "tool", lambda: {"value": lab.tool, "disabled": not lab.editable}),
        ui.button(say("explorer.undo"), lab.undo),
        ui.text("km-aside", say("explorer.or_type")),
        *(index, x, y),
        ui.button(say("explorer.apply"), lambda: _apply(lab, index.value, (x.value, y.value))),
    ]


def _apply(lab: "KMeansExplorer", index: int, place: tuple[float, float]) -> None:
    plane = lab.scatter.plane
    if not plane.faithful or (lab.tool != "centroids" and not lab.editable):
        raise InputError(say("explorer.not_editable"))
    spot = plane.window.clamp(np.array(place))
    if lab.tool == "add":
        return lab.edit(np.vstack([lab.points, spot]))
    centroids = lab.frame.centroids if lab.frame else np.empty((0, 2))
    rows = np.array(centroids if lab.tool == "centroids" else lab.points)
    if not 0 <= index < len(rows):
        raise InputError(say("explorer.no_such_number", index=index, n=len(rows)))
    if lab.tool == "delete":
        return lab.edit(np.delete(rows, index, axis=0))
    rows[index] = spot
    return lab.start_from(rows) if lab.tool == "centroids" else lab.edit(rows)


GROUPS: dict[str, Callable[["KMeansExplorer"], list[w.Widget]]] = {
    "k": lambda lab: [lab.ui.k_slider()],
    "seed": lambda lab: [lab.ui.slider("seed", say("ui.seed"), 0, 99)],
    "init": _init,
    "layers": _layers,
    "data": lambda lab: [lab.ui.data_picker("canvas")],
    "envelope": lambda lab: [lab.ui.checkbox("revealed", say("explorer.envelope"))],
    "edit": _edit,
}
