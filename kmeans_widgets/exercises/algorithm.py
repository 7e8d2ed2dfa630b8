"""Lesson 2's exercises: the four steps and the loop, each with the usual ways to get it wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core import steps
from ..core.arrays import Floats, Labels
from ..core.lloyd import lloyd
from . import cases
from .judge import Function, close, numbers


def _centres(centre: Callable, empty: Callable[[Floats], Any]) -> Callable:
    """An update that takes each cluster's `centre`, or `empty(old centroid)` if it has none."""

    def update(X: Floats, labels: Labels, centroids: Floats) -> Floats:
        rows = [
            centre(X[labels == j], 0) if j in labels else empty(c) for j, c in enumerate(centroids)
        ]
        return np.array([np.broadcast_to(row, X.shape[1]) for row in rows if row is not None])

    return update


def _taxicab(X: Floats, centroids: Floats) -> Floats:
    return np.abs(X[:, None] - centroids).sum(axis=2)


def _loop(X: Floats, centroids: Floats, most: int = 300) -> tuple[Labels, Floats]:
    run = lloyd(X, len(centroids), init=centroids, max_iter=most)
    return run.frames[-2].labels, run.centroids  # type: ignore[return-value]


def _same_clustering(actual: Any, expected: tuple[Any, Any]) -> bool:
    """Whether every point ends at the same centroid, however the clusters are numbered."""
    if not isinstance(actual, tuple | list) or len(actual) != 2:
        return False
    found, wanted = (_own_centroids(*pair) for pair in (actual, expected))
    if wanted is None:  # a mistake that returns something else: compare it part by part
        return all(map(close, actual, expected))
    return found is not None and close(found, wanted)


def _own_centroids(labels: Any, centroids: Any) -> Floats | None:
    labels, centroids = numbers(labels), numbers(centroids)
    if labels is None or centroids is None or (labels.ndim, centroids.ndim) != (1, 2):
        return None
    return centroids[labels.astype(int)] if np.isin(labels, range(len(centroids))).all() else None


EXERCISES = {
    "distances": Function(
        steps.distances,
        cases.with_centroids,
        {
            "not_squared": lambda X, c: np.sqrt(steps.distances(X, c)),
            "absolute": _taxicab,
            "square_forgotten": lambda X, c: (X[:, None] - c).sum(axis=2),
            "sum_then_square": lambda X, c: (X[:, None] - c).sum(axis=2) ** 2,
            "transposed": lambda X, c: steps.distances(X, c).T,
            "sum_axis": lambda X, c: ((X[:, None] - c) ** 2).sum(axis=1),
        },
    ),
    "assign": Function(
        steps.assign,
        cases.with_centroids,
        {
            "argmin_axis": lambda X, c: steps.distances(X, c).argmin(axis=0),
            "farthest": lambda X, c: steps.distances(X, c).argmax(axis=1),
            "min_for_argmin": lambda X, c: steps.distances(X, c).min(axis=1),
            "from_one": lambda X, c: steps.assign(X, c) + 1,
            "absolute": lambda X, c: _taxicab(X, c).argmin(axis=1),
        },
    ),
    "update": Function(
        steps.update,
        cases.with_labels,
        {
            "median": _centres(np.median, lambda old: old),
            "sum_for_mean": _centres(np.sum, lambda old: old),
            "mean_axis": _centres(lambda members, _: members.mean(), lambda old: old),
            "empty_nan": _centres(np.mean, lambda old: np.nan),
            "empty_lost": _centres(np.mean, lambda old: None),
            "empty_zero": _centres(np.mean, lambda old: 0.0),
        },
    ),
    "inertia": Function(
        steps.inertia,
        cases.with_labels,
        {
            "not_squared": lambda X, labels, c: np.sqrt(steps.errors(X, labels, c)).sum(),
            "mean_for_sum": lambda X, labels, c: steps.errors(X, labels, c).mean(),
            "not_added": steps.errors,
            "all_centroids": lambda X, labels, c: steps.distances(X, c).sum(),
            "labels_ignored": lambda X, labels, c: steps.distances(X, c).min(axis=1).sum(),
        },
    ),
    "lloyd": Function(
        _loop,
        cases.with_centroids,
        {
            "stopped_early": lambda X, c: _loop(X, c, most=1),
            "never_moved": lambda X, c: (steps.assign(X, c), c),
            "swapped": lambda X, c: _loop(X, c)[::-1],
        },
        _same_clustering,
    ),
}
