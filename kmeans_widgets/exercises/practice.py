"""The exercises of the other lessons. Every expected value is computed."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..core import steps
from ..core.arrays import Floats
from ..core.lloyd import kmeans, lloyd
from ..core.run import Run
from ..core.scores import silhouette, standardize
from ..datasets.catalogue import load_dataset
from . import cases
from .judge import Case, Function, Grouping, Value, about, numbers


def _by_hand() -> Run:
    return lloyd([1, 2, 6, 11], 2, init=[0, 3])


def _same_set(actual: Any, expected: Any) -> bool:
    found = numbers(actual)
    return found is not None and about(np.sort(found, axis=None), np.sort(expected, axis=None))


def _spans(X: Floats, Y: Floats) -> Floats:
    return np.sqrt(steps.distances(X, Y))


def _odd_points() -> Iterator[Case]:
    """Points with a single best medoid."""
    yield {"X": np.array([[0.0, 0], [1, 0], [2, 0], [4, 0], [30, 0]])}
    yield from cases.points()


def _pixels() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    for n, k in [(3, 2), (8, 3), (50, 6)]:
        pixels, palette = (rng.integers(0, 256, (size, 3)).astype(float) for size in (n, k))
        yield {"pixels": pixels, "palette": palette}


def _sizes() -> Iterator[Case]:
    return ({"n": n, "k": k} for n, k in [(100, 4), (100, 5), (10, 2), (273_280, 16), (5_000, 200)])


def _scaled() -> Iterator[Case]:
    return ({"X": X, "centroids": standardize(X)[:2]} for X in (c["X"] for c in cases.points()))


def _curves() -> Iterator[Case]:
    return ({"inertias": np.array(values, dtype=float)} for values in CURVES)


CURVES = [[100, 40, 30], [900, 450, 90, 81, 72], [8, 6], [5, 4, 3, 2, 1, 0.5]]

EXERCISES: dict[str, Function | Value | Grouping] = {
    "assign-by-hand": Value(
        lambda: _by_hand().labels_at(0),
        {
            "from_one": lambda: _by_hand().labels_at(0) + 1,
            "places_for_numbers": lambda: _by_hand().path[0][_by_hand().labels_at(0)],
            "too_far_ahead": lambda: _by_hand().labels,
        },
    ),
    "converge-by-hand": Value(
        lambda: _by_hand().centroids, {"keep_going": lambda: _by_hand().path[1]}, _same_set
    ),
    "inertia-by-hand": Value(
        lambda: _by_hand().inertia,
        {
            "not_squared": lambda: (
                _spans(_by_hand().points, _by_hand().centroids).min(axis=1).sum()
            ),
            "mean_for_sum": lambda: _by_hand().inertia / 4,
        },
    ),
    "restarts-needed": Value(
        lambda: math.ceil(math.log(0.01, 0.4)),
        {"just_short": lambda: math.floor(math.log(0.01, 0.4))},
    ),
    "savings": Function(
        lambda inertias: 1 - inertias[1:] / inertias[:-1],
        _curves,
        {
            "not_a_share": lambda inertias: -np.diff(inertias),
            "share_kept": lambda inertias: inertias[1:] / inertias[:-1],
            "share_of_first": lambda inertias: -np.diff(inertias) / inertias[0],
        },
    ),
    "silhouette-by-hand": Value(
        lambda: silhouette([0, 2, 4, 8, 12], [0, 0, 0, 1, 1])[2],
        {"counted_itself": lambda: (6 - 2) / 6},
    ),
    "standardize": Function(
        standardize,
        cases.points,
        {
            "mean_axis": lambda X: (X - X.mean()) / X.std(),
            "not_centred": lambda X: X / X.std(axis=0),
            "not_scaled": lambda X: X - X.mean(axis=0),
            "variance": lambda X: (X - X.mean(axis=0)) / X.var(axis=0),
        },
    ),
    "rings": Grouping(lambda: load_dataset("rings").truth),
    "medoid": Function(
        lambda X: X[_spans(X, X).sum(axis=1).argmin()],
        _odd_points,
        {
            "mean_for_medoid": lambda X: X.mean(axis=0),
            "medoid_squared": lambda X: X[steps.distances(X, X).sum(axis=1).argmin()],
            "row_for_point": lambda X: _spans(X, X).sum(axis=1).argmin(),
            "median_for_medoid": lambda X: np.median(X, axis=0),
        },
    ),
    "medoid-cost": Function(
        lambda X, medoids: _spans(X, medoids).min(axis=1).sum(),
        lambda: ({"X": X, "medoids": X[: len(c)]} for X, c in cases.problems()),
        {
            "cost_squared": lambda X, medoids: steps.distances(X, medoids).min(axis=1).sum(),
            "all_centroids": lambda X, medoids: _spans(X, medoids).sum(),
            "mean_for_sum": lambda X, medoids: _spans(X, medoids).min(axis=1).mean(),
        },
    ),
    "wine": Grouping(
        lambda: kmeans(standardize(load_dataset("wine")), 3).labels,
        {"not_standardised": lambda: kmeans(load_dataset("wine"), 3).labels},
    ),
    "original-units": Function(
        lambda X, centroids: centroids * X.std(axis=0) + X.mean(axis=0),
        _scaled,
        {
            "undo_order": lambda X, c: (c + X.mean(axis=0)) * X.std(axis=0),
            "mean_axis": lambda X, c: c * X.std() + X.mean(),
        },
    ),
    "recolour": Function(
        lambda pixels, palette: palette[steps.assign(pixels, palette)],
        _pixels,
        {"labels_for_colours": steps.assign},
    ),
    "bits": Function(
        lambda n, k: n * math.ceil(math.log2(k)) + 24 * k,
        _sizes,
        {
            "palette_forgotten": lambda n, k: n * math.ceil(math.log2(k)),
            "round_up": lambda n, k: n * math.log2(k) + 24 * k,
        },
    ),
}
