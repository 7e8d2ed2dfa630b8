"""Awkward data for property tests, and the textbook loop to hold the fast ones to."""

import numpy as np
from hypothesis import strategies as st

import kmeans_widgets as kw


@st.composite
def problems(draw, most=300):
    """(X, k, seed), rich in ties, duplicates, offsets and tiny scales."""
    seed = draw(st.integers(0, 10_000))
    rng = np.random.default_rng(seed)
    shape = draw(st.integers(1, most)), draw(st.integers(1, 4))
    X = {
        "cloud": lambda: rng.normal(size=shape),
        "skewed": lambda: rng.lognormal(sigma=2, size=shape),
        "whole grid": lambda: rng.integers(0, 6, shape) * 1.0,
        "decimal grid": lambda: rng.integers(0, 12, shape) / 10,
    }[draw(st.sampled_from(["cloud", "skewed", "whole grid", "decimal grid"]))]()
    scale, offset = draw(st.sampled_from([(1, 0), (1e-9, 0), (1, 1e9)]))
    X = X * scale + offset
    return X, draw(st.integers(1, min(9, len(np.unique(X, axis=0))))), seed


def textbook(X, centroids):
    """The labels after every assign step, and the last centroids."""
    history = [kw.assign(X, centroids)]
    while len(history) < 2 or not np.array_equal(*history[-2:]):
        centroids = kw.update(X, history[-1], centroids)
        history.append(kw.assign(X, centroids))
    return history, centroids
