import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn import metrics
from sklearn.datasets import make_blobs

import kmeans_widgets as kw

from .strategies import problems


@given(problems(most=600), st.integers(2, 40))
def test_silhouette_matches_scikit_learn(problem, k):
    X, _, seed = problem
    labels = np.random.default_rng(seed).integers(0, k, len(X))
    assume(1 < len(set(labels)) < len(X))
    expected = metrics.silhouette_samples(cdist(X, X), labels, metric="precomputed")
    np.testing.assert_allclose(kw.silhouette(X, labels), expected, atol=1e-9)


def test_silhouette_of_loners_and_of_one_cluster():
    assert kw.silhouette([0, 1, 5], ["a", "a", "b"]).tolist() == [0.8, 0.75, 0]
    with pytest.raises(ValueError, match="undefined for a single"):
        kw.silhouette([0, 1], [3, 3])


@pytest.mark.parametrize("k", [3, 3000])
def test_silhouette_memory_is_not_quadratic(k):
    X = np.random.default_rng(0).normal(size=(6_000, 2))
    tracemalloc.start()
    kw.silhouette(X, np.arange(len(X)) % k)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


@given(st.lists(st.tuples(st.integers(-1, 3), st.sampled_from("abc")), min_size=1, max_size=40))
def test_adjusted_rand_index_matches_scikit_learn(pairs):
    a, b = zip(*pairs, strict=True)
    assert kw.adjusted_rand_index(a, b) == pytest.approx(metrics.adjusted_rand_score(a, b))


def test_adjusted_rand_index_of_a_million_labels_does_not_overflow():
    a, b = np.arange(1_000_000) % 2, np.arange(1_000_000) % 4
    assert kw.adjusted_rand_index(a, b) == pytest.approx(metrics.adjusted_rand_score(a, b))


def test_standardize():
    assert kw.standardize([[1, 0.1], [3, 0.1]] * 3).tolist() == [[-1, 0], [1, 0]] * 3


def test_reference_figures_of_the_touching_blobs():
    X = kw.standardize(kw.load_dataset("touching"))
    run = kw.kmeans(X, 4)
    assert (round(run.inertia, 3), round(kw.silhouette(X, run.labels).mean(), 4)) == (76.5, 0.6207)
    assert sorted(np.bincount(run.labels)) == [95, 97, 102, 106]


@pytest.mark.parametrize(("name", "scores"), [("penguins", [0.32, 0.79]), ("wine", [0.37, 0.90])])
def test_reference_gains_from_standardising(name, scores):
    data = kw.load_dataset(name)
    runs = [kw.kmeans(X, 3) for X in (data.points, kw.standardize(data))]
    assert [round(kw.adjusted_rand_index(data.truth, run.labels), 2) for run in runs] == scores


def test_the_reference_sweep():
    sweep = kw.sweep_k(kw.load_dataset("elbow"))
    assert sweep.inertias[:4].round(2).tolist() == [21990.36, 8805.13, 2236.26, 279.94]
    reference = [250.4, 223.3, 197.5, 171.1, 154.8, 141.0]
    np.testing.assert_allclose(sweep.inertias[4:], reference, rtol=0.04)
    assert (sweep.elbow_k, sweep.silhouette_k) == (4, 4) and np.isnan(sweep.silhouettes[0])
    assert kw.sweep_k(kw.standardize(kw.load_dataset("penguins"))).silhouette_k == 2


def test_the_elbow_finds_well_separated_groups():
    rng, found = np.random.default_rng(2027), []
    for trial in range(60):
        k, d = 2 + trial % 6, rng.integers(2, 5)
        while pdist(centres := rng.uniform(-15, 15, (k, d))).min() < 6:
            pass
        X, _ = make_blobs(int(rng.integers(100, 400)), centers=centres, random_state=trial)
        found.append(kw.sweep_k(X).elbow_k == k)
    assert np.mean(found) >= 0.9


@pytest.mark.parametrize("kind", ["normal", "uniform"])
@pytest.mark.parametrize("d", [1, 2, 5])
def test_a_single_cloud_has_no_elbow(kind, d):
    assert kw.sweep_k(getattr(np.random.default_rng(d), kind)(size=(300, d))).elbow_k is None


def test_sweeps_at_the_edges():
    assert kw.sweep_k([0, 5, 9] * 4, range(1, 4)).elbow_k == 3
    alone = kw.sweep_k([1, 1], [1])
    assert alone.elbow_k is alone.silhouette_k is None
    with pytest.raises(ValueError, match="ks is empty"):
        kw.sweep_k([1, 2], [])
