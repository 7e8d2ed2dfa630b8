"""The flat picture of points that may have any number of columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..text import say


@dataclass(frozen=True)
class Window:
    """A square part of the plane: with a square figure, a unit is as long on x as on y."""

    centre: Floats
    reach: float  # half of the side

    @classmethod
    def around(cls, xy: Floats) -> "Window":
        low, high = xy.min(axis=0), xy.max(axis=0)
        return cls((low + high) / 2, 0.56 * float((high - low).max()) or max(1.0, abs(high).max()))

    @property
    def low(self) -> Floats:
        return self.centre - self.reach

    @property
    def high(self) -> Floats:
        return self.centre + self.reach

    def clamp(self, xy: Floats) -> Floats:
        """Bring what lies outside back to just within the edge, where it can still be grabbed."""
        edge = np.clip(xy, self.centre - 0.97 * self.reach, self.centre + 0.97 * self.reach)
        return np.where((xy < self.low) | (xy > self.high), edge, xy)

    def pin(self, xy: Floats) -> Floats:
        """Like `clamp`, but straight towards the centre, so that the direction stays true."""
        beyond = np.abs(xy - self.centre).max(axis=-1, keepdims=True) / (0.88 * self.reach)
        return np.where(beyond > 1, self.centre + (xy - self.centre) / np.maximum(beyond, 1), xy)


@dataclass(frozen=True, eq=False)
class Plane:
    points: Floats  # (n, d), as they are clustered
    xy: Floats  # (n, 2), as they are drawn
    names: tuple[str, str]
    window: Window
    project: Callable[[Floats], Floats]  # from (..., d) to (..., 2)

    @property
    def faithful(self) -> bool:
        """Whether distances in the picture are the real ones, as rings and regions need."""
        return self.points.shape[1] == 2


def plane_of(
    points: Floats,
    columns: Sequence[str],
    axes: tuple[int, int] | None = None,
    window: Window | None = None,
) -> Plane:
    """Draw the two columns `axes`; without them, wide data shows its first principal components."""
    n, d = points.shape
    if d == 1:  # a strip: the height means nothing, and only keeps the points apart
        spread = np.random.default_rng(0).uniform(-0.1, 0.1, n) * np.ptp(points)
        xy, names = np.column_stack([points, spread]), (columns[0], say("plot.spread"))
        return Plane(points, xy, names, Window.around(xy), lambda p: p * [1, 0])

    if d == 2 or axes:
        pair = list(axes) if axes and d > 2 else [0, 1]
        xy = points if d == 2 else points[:, pair]
        names = columns[pair[0]], columns[pair[1]]
        return Plane(points, xy, names, window or Window.around(xy), lambda p: p[..., pair])

    mean = points.mean(axis=0)
    centred = points - mean
    if d <= n:
        directions = np.linalg.eigh(centred.T @ centred).eigenvectors[:, :-3:-1]
    else:  # the (d, d) matrix would be larger than the data
        directions = np.linalg.svd(centred[[0, 0]] if n == 1 else centred, False).Vh[:2].T
    directions = directions * np.sign(directions[abs(directions).argmax(axis=0), [0, 1]])
    xy = centred @ directions
    names = say("plot.component", number=1), say("plot.component", number=2)
    return Plane(points, xy, names, Window.around(xy), lambda p: (p - mean) @ directions)
