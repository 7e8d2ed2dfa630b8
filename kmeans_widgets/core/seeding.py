"""Where the centroids start: three ways to pick k distinct points."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from ..errors import InputError
from ..text import say
from .arrays import Floats, Labels, blocks
from .progress import tick
from .steps import distances


def init_random(X: Floats, k: int, rng: Generator) -> Floats:
    """k different points, each as likely as any other."""
    return X[random_rows(X, k, rng)]


def random_rows(X: Floats, k: int, rng: Generator) -> Labels:
    rows = rng.choice(len(X), size=k, replace=False)
    if len(set(map(tuple, X[rows].tolist()))) < k:  # two of them hold the same point: draw again
        free = np.ones(len(X), dtype=bool)
        for j in range(k):
            if not free[rows[j]]:
                rows[j] = rng.choice(np.flatnonzero(free))
            free &= (X[rows[j]] != X).any(axis=1)
    return rows


def init_plusplus(X: Floats, k: int, rng: Generator) -> Floats:
    """k-means++: k points, each drawn in proportion to its squared distance from those before."""
    return plusplus(X, k, [rng])[0]


def plusplus(X: Floats, k: int, rngs: Sequence[Generator], greedy: bool = False) -> Floats:
    """The k-means++ picks for each of several generators, as a (runs, k, d) array.

    The greedy form draws a few candidates each time, and keeps the one that leaves least inertia.
    """
    runs, tries = np.arange(len(rngs)), 2 + int(np.log(k)) if greedy else 1
    luck = np.array([rng.random((k, tries)) for rng in rngs])
    picks = [(luck[:, 0, 0] * len(X)).astype(int)]  # the first: any point
    nearest = np.full((len(rngs), len(X)), np.inf)  # squared distance to the nearest pick so far
    for j in range(1, k):
        for rows in blocks(len(X), len(rngs)):
            np.minimum(nearest[:, rows], distances(X[rows], X[picks[-1]]).T, out=nearest[:, rows])
        candidates = draw(nearest, luck[:, j])
        best = inertias_with(X, candidates, nearest).argmin(axis=1) if greedy else 0
        picks.append(candidates[runs, best])
        tick()
    return X[np.transpose(picks)]


def inertias_with(X: Floats, candidates: Labels, nearest: Floats) -> Floats:
    """The inertia that each run would have if it added each of its candidates, (runs, tries)."""
    inertias = np.zeros(candidates.shape)
    for rows in blocks(len(X), candidates.shape[1]):
        table = distances(X[rows], X[candidates.ravel()]).T.reshape(*candidates.shape, -1)
        inertias += np.minimum(table, nearest[:, None, rows], out=table).sum(axis=2)
    return inertias


def draw(weights: Floats, luck: Floats) -> Labels:
    """Lay each run's weights end to end, and see on which one each number in [0, 1) lands."""
    ends = weights.cumsum(axis=1)
    if not ends[:, -1].all():
        raise InputError(say("core.too_close"))
    spots = luck * ends[:, -1:]
    return np.array([line.searchsorted(s, "right") for line, s in zip(ends, spots, strict=True)])


SEEDINGS: dict[str, Callable[[Floats, int, Sequence[Generator]], Floats]] = {
    "random": lambda X, k, rngs: np.array([init_random(X, k, rng) for rng in rngs]),
    "k-means++": plusplus,
    "greedy-k-means++": partial(plusplus, greedy=True),
}
