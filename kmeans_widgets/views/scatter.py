"""The picture of a clustering that every widget uses."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import bqplot as bq
import ipywidgets
import numpy as np

from ..core.arrays import Floats, Labels
from . import geometry, palette
from .chart import Chart, put, put_shapes
from .plane import Plane
from .raster import Raster, indexed_png

LAYERS = ("rings", "regions", "trails", "lines")
POINT_TOOLS = ("add", "move", "delete")
MOST_DOTS = 2_000  # above this, the kernel draws the points
MOST_FADED = 1_000  # starting a fade on more dots would double the wait for the first step


@dataclass(frozen=True, eq=False)
class Scene:
    """What to draw over the points. Coordinates have as many columns as the data."""

    centroids: Floats = field(default_factory=lambda: np.empty((0, 2)))
    labels: Labels | None = None
    changed: np.ndarray | None = None  # True for the points to pick out
    trail: Floats | None = None  # (steps, k, d)
    colours: Sequence[str] | None = None  # for each centroid, if not the usual ones
    shading: tuple[Labels, Sequence[str]] | None = None  # colours the points in place of `labels`


def _ignore(*_: Any) -> None:
    return None


class ScatterView(Chart):
    """Call `plot` with the points, then `show` with each scene. Gestures go to the `on_` hooks."""

    def __init__(self, layers: Collection[str] = ("rings",), marker: str = "diamond") -> None:
        # Rings are round only if the figure is square and the margins add up alike both ways.
        margin = {"top": 24, "right": 9, "bottom": 36, "left": 51}
        super().__init__("scatter", min_aspect_ratio=1, max_aspect_ratio=1, fig_margin=margin)
        self.y_axis.grid_lines = "none"
        self._mark_as(marker, True)
        self.layers = layers
        self.on_grab: Callable[[], None] = _ignore
        self.on_centroids: Callable[[Floats], None] = _ignore
        self.on_points: Callable[[Floats], None] = _ignore
        self.on_hover: Callable[[], None] = _ignore

        # bqplot redraws an Image mark only when it is given another widget, so two take turns.
        blank = indexed_png(np.zeros((1, 1)), np.zeros((1, 4)))
        self.spares = [ipywidgets.Image(value=blank, layout=self.layout) for _ in range(2)]
        self.picture = bq.Image(image=self.spares[0], scales=self.scales, pixelated=False)
        self.regions = self.lines(fill="inside", close_path=True, stroke_width=1, visible=False)
        self.spokes = self.lines(stroke_width=0.5, visible=False)
        self.trails = self.lines(stroke_width=2.5, visible=False)
        self.rings = self.lines(
            line_style="dashed", interpolation="basis-closed", stroke_width=1.5, visible=False
        )
        self.points = self.dots(default_size=42, stroke_width=0, colors=[palette.NEUTRAL])
        self.centroids = self.dots(marker=marker, default_size=400)
        self.marks = [  # widgets/style.css knows the marks by this order
            *(self.regions, self.picture, self.spokes, self.trails, self.rings),
            *(self.points, self.centroids),
        ]
        for mark in (self.points, self.centroids):
            mark.on_drag_start(lambda *_: self.on_grab())
            mark.observe(partial(self._edited, mark), ["x", "y"])
            mark.observe(self._hovered, "hovered_point")
        self.allow()
        self._drawn: dict[bq.Scatter, Floats] = {}
        self._painted: tuple[Labels | None, Sequence[str]] | None = None

    def plot(self, plane: Plane) -> None:
        if plane is getattr(self, "plane", None):
            return
        self.plane = plane
        self.animation_duration = 0  # or new points would fly in from a corner
        for axis, low, high in zip("xy", plane.window.low, plane.window.high, strict=True):
            self.set_range(axis, low, high)
        self.x_axis.label, self.y_axis.label = plane.names
        self.raster = Raster(plane) if len(plane.xy) > MOST_DOTS else None
        self._painted = None
        self._mark_as("crowded", len(plane.xy) > MOST_FADED)
        self._place(self.points, plane.xy[:0] if self.raster else plane.xy)
        x, y = np.column_stack([plane.window.low, plane.window.high])
        put(self.picture, x=x, y=y, visible=self.raster is not None)

    def show(self, scene: Scene, duration: int = 0) -> None:
        """Draw a scene, taking `duration` milliseconds to get there."""
        plane, labels, k = self.plane, scene.labels, len(scene.centroids)
        xy = plane.project(scene.centroids) if k else np.empty((0, 2))
        colours = list(scene.colours or palette.colours(max(k, 1)))
        self.animation_duration = duration if k == len(self.centroids.x) else 0
        shades, tints = scene.shading or (labels, [palette.NEUTRAL] if labels is None else colours)
        self._colour_points(shades, scene.changed, list(tints))
        self._place(self.centroids, xy, colors=colours, names=[str(j) for j in range(k)])
        rings = regions = spokes = trails = None
        if k and plane.faithful and "rings" in self.layers:
            rings = geometry.rings(plane.xy, labels, xy)
        if k and plane.faithful and "regions" in self.layers:
            regions = geometry.regions(xy, plane.window)
        if k and labels is not None and not self.raster and "lines" in self.layers:
            spokes = geometry.spokes(plane.xy, labels, xy)
        if scene.trail is not None and "trails" in self.layers:
            trails = plane.project(scene.trail).swapaxes(0, 1)
        put_shapes(self.rings, rings, colors=colours)
        put_shapes(self.regions, regions, colors=colours)
        put_shapes(self.spokes, spokes, colors=colours)
        put_shapes(self.trails, trails, colors=colours)

    def hovered(self, mark: bq.Scatter) -> int | None:
        """Which of the `points`, or of the `centroids`, is under the mouse."""
        index = mark.hovered_point  # over a slow link, it may be from an earlier picture
        return index if index is not None and index < len(mark.x) else None

    def allow(self, *, centroids: bool = False, points: str | None = None) -> None:
        """Let the mouse drag centroids, and "add", "move" or "delete" points."""
        self.centroids.enable_move = centroids
        click = points if points in ("add", "delete") else None
        put(self.points, enable_move=points == "move", interactions={"click": click})
        for tool in POINT_TOOLS:
            self._mark_as(tool, tool == points)
        self._mark_as("drag", centroids)

    def _mark_as(self, state: str, on: bool) -> None:
        """Tell the style sheet."""
        (self.add_class if on else self.remove_class)(f"km-{state}")

    def _colour_points(
        self, labels: Labels | None, changed: np.ndarray | None, colours: list[str]
    ) -> None:
        if self.raster:
            if not self._painted or self._painted[0] is not labels or self._painted[1] != colours:
                self._painted = labels, colours
                self.spares.reverse()
                self.spares[0].value = self.raster.png(labels, colours)
                self.picture.image = self.spares[0]
        elif labels is None or not len(labels):
            self.points.colors = colours
        else:
            # A list of colours is two to three times faster in the browser than a colour scale.
            choices = np.array([colours, [palette.highlighted(colour) for colour in colours]])
            self.points.colors = choices[0 if changed is None else changed * 1, labels].tolist()

    def _place(self, mark: bq.Scatter, xy: Floats, **values: Any) -> None:
        before = self._drawn.pop(mark, xy)  # tells the observers that this change is our own
        if len(before) != len(xy):
            values["hovered_point"] = None  # the browser never says that the mouse left a lost dot
        put(mark, x=xy[:, 0], y=xy[:, 1], **values)
        self._drawn[mark] = xy

    def _hovered(self, change: Any) -> None:
        if change.owner in self._drawn:
            self.on_hover()

    def _edited(self, mark: bq.Scatter, _: Any) -> None:
        """The browser has moved, added or removed something.

        This watches the coordinates because bqplot's drag_end message can overtake them.
        """
        drawn = self._drawn.get(mark)
        if drawn is None:
            return
        xy, window = np.column_stack([mark.x, mark.y]), self.plane.window
        if np.array_equal(xy, drawn):
            return
        same_count = xy.shape == drawn.shape
        clicked = same_count and np.abs(xy - drawn).max() < window.reach / 500
        stale = mark is self.centroids and not same_count
        if clicked or stale or not np.isfinite(xy).all():
            self._place(mark, drawn)
        else:
            (self.on_points if mark is self.points else self.on_centroids)(window.clamp(xy))
            self._place(mark, self._drawn[mark])  # snaps back if the edit was refused
