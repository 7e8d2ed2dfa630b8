"""Inputs to try a student's function on: tiny ones first, so that a failure is easy to follow."""

from collections.abc import Iterator

import numpy as np

from ..core import steps
from ..core.arrays import Floats
from .judge import Case

# No point is equally near two centroids: how ties are broken is not what the exercises are about.
TINY = [
    ([[0, 0], [1, 2], [5, 1], [9, 5], [2, 7]], [[0, 3], [7, 1]]),
    ([[0, 0], [9, 1], [1, 1], [7, 0]], [[3, 3], [5, 0], [8, 8]]),
    ([[0, 0, 0], [0, 1, 9], [1, 0, 7], [3, 3, 1]], [[0, 0, 1], [2, 2, 8]]),
    ([[1], [2], [9]], [[0], [7]]),
]


def problems() -> Iterator[tuple[Floats, Floats]]:
    """(X, centroids), with varied numbers of points, columns and clusters."""
    for X, centroids in TINY:
        yield np.array(X, dtype=float), np.array(centroids, dtype=float)
    rng = np.random.default_rng(0)
    for n, d, k in [(6, 2, 1), (7, 2, 3), (4, 4, 4), (40, 2, 5), (60, 5, 7)]:
        points = rng.normal(scale=10, size=(n, d)).round(2)
        yield points, points[:k] + 0.125


def points() -> Iterator[Case]:
    return ({"X": X} for X, _ in problems() if len(X) > 2)


def with_centroids() -> Iterator[Case]:
    return ({"X": X, "centroids": centroids} for X, centroids in problems())


def with_labels() -> Iterator[Case]:
    """The labels are the nearest centroids' at first, and then not: they must really be used."""
    for shift in (0, 1):
        for X, centroids in problems():
            labels = np.roll(steps.assign(X, centroids), shift)
            yield {"X": X, "labels": labels, "centroids": centroids}
