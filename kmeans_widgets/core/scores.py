"""How good a clustering is, and putting columns on one scale."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..text import say
from . import steps
from .arrays import BLOCK, Floats, Labels, unbuffered
from .inputs import as_points
from .progress import tick


def standardize(X: Any) -> Floats:
    """Z-scores: each column minus its mean, over its standard deviation. A constant one gives 0."""
    X = as_points(X)
    centred = X - X[0]  # exactly zero for a constant column, which its rounded mean may not give
    centred -= centred.mean(axis=0)
    spread = np.sqrt(np.einsum("nd,nd->d", centred, centred) / len(X))
    centred /= np.where(spread > 0, spread, 1)
    return centred


def adjusted_rand_index(a: Any, b: Any) -> float:
    """How well two labellings agree on which pairs belong together: 1 is fully, 0 is by chance."""
    (a, _), (b, count) = encode(a), encode(b)
    if len(a) != len(b):
        raise InputError(say("core.labels_shape", n=len(a), shape=b.shape))

    def pairs(labels: Labels) -> int:
        sizes = np.unique(labels, return_counts=True)[1]
        return int((sizes * (sizes - 1) // 2).sum())

    in_a, in_b, in_both = pairs(a), pairs(b), pairs(a * count + b)
    if in_a == in_b == in_both:
        return 1.0
    by_chance = in_a * in_b / (len(a) * (len(a) - 1) // 2)
    return (in_both - by_chance) / ((in_a + in_b) / 2 - by_chance)


def silhouette(X: Any, labels: Any) -> Floats:
    """For each point, from -1 to 1, how much closer it is to its own cluster than to the next.

    That is (b - a) / max(a, b), where a is its mean distance to the rest of its own cluster and b
    to the nearest other cluster. A point alone in its cluster scores 0.
    """
    X = as_points(X)
    labels, k = encode(labels)
    if len(labels) != len(X):
        raise InputError(say("core.labels_shape", n=len(X), shape=labels.shape))
    if k < 2:
        raise InputError(say("core.one_cluster"))
    order, sizes = labels.argsort(kind="stable"), np.bincount(labels)
    own, other = _mean_distances(np.asfortranarray(X[order]), sizes)
    larger = np.maximum(own, other)
    scores = np.zeros(len(X))
    scores[order] = (other - own) / np.where(larger > 0, larger, 1)
    return np.where(sizes[labels] > 1, scores, 0)


@unbuffered()
def _mean_distances(X: Floats, sizes: Labels) -> tuple[Floats, Floats]:
    """a and b for points sorted by cluster, measuring each pair once and a strip at a time."""
    n, ends = len(X), sizes.cumsum()
    own, other = np.zeros(n), np.full(n, np.inf)
    for cluster, (size, end) in enumerate(zip(sizes.tolist(), ends.tolist(), strict=True)):
        to_cluster = np.zeros(n)  # each point's summed distance to this cluster's members
        height = max(1, BLOCK // (n - end + size))
        for top in range(end - size, end, height):
            bottom = min(top + height, end)
            strip = steps.distances(X[top:], X[top:bottom]).T  # these rows, to all from `top` on
            np.sqrt(strip, out=strip)
            sums = np.add.reduceat(strip, np.append(0, ends[cluster:-1] - top), axis=1)
            to_cluster[top:bottom] += sums[:, 0]
            to_cluster[bottom:] += strip[:, bottom - top :].sum(axis=0)
            later = (sums[:, 1:] / sizes[cluster + 1 :]).min(axis=1, initial=np.inf)
            np.minimum(other[top:bottom], later, out=other[top:bottom])
            tick(1 - (1 - bottom / n) ** 2)
        own[end - size : end] = to_cluster[end - size : end] / max(size - 1, 1)
        np.minimum(other[end:], to_cluster[end:] / size, out=other[end:])
    return own, other


def encode(labels: Any) -> tuple[Labels, int]:
    """Labels of any kind, such as names, as the numbers 0, 1, ...; and how many there are."""
    labels = np.asarray(labels)
    if labels.ndim != 1 or not len(labels):
        raise InputError(say("core.labels_flat", shape=labels.shape))
    if labels.dtype.kind == "f" and np.isnan(labels).any():
        raise InputError(say("core.not_finite", name="labels", row=str(np.isnan(labels).argmax())))
    names, codes = np.unique(
        labels.astype(str) if labels.dtype == object else labels, return_inverse=True
    )
    return codes, len(names)
