import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import pairwise_distances

import kmeans_widgets as kw


def test_the_steps_on_an_example_worked_by_hand():
    X, centroids = [[0, 0], [2, 0], [9, 4]], [[0, 1], [6, 0]]
    assert kw.distances(X, centroids).tolist() == [[1, 36], [5, 16], [90, 25]]
    assert kw.assign(X, centroids).tolist() == [0, 0, 1]
    assert kw.inertia(X, [0, 0, 1], centroids) == 31
    assert kw.update(X, [0, 0, 1], centroids).tolist() == [[1, 0], [9, 4]]


def test_distances_and_assign_match_scikit_learn_across_blocks():
    X = np.random.default_rng(0).normal(size=(30_000, 5))
    expected = pairwise_distances(X, X[:7], metric="sqeuclidean")
    np.testing.assert_allclose(kw.distances(X, X[:7]), expected)
    np.testing.assert_array_equal(kw.assign(X, X[:7]), expected.argmin(axis=1))


def test_a_tie_goes_to_the_lowest_index():
    assert kw.assign([1], [5, 2, 0, 2]).tolist() == [1]


def test_an_empty_cluster_keeps_its_place():
    assert kw.update([1, 2], [0, 0], [0, 9]).tolist() == [[1.5], [9]]


def test_uint8_does_not_wrap_round():
    X = np.array([[0], [255], [254]], dtype=np.uint8)
    assert kw.distances(X, X[1:2]).ravel().tolist() == [65025, 0, 1]
    assert kw.update(X, [0, 1, 1], X[:2]).ravel().tolist() == [0, 254.5]


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2], [3, np.nan]], "Row 1 .* NaN"),
        ([[1, 2], [np.inf, 4]], "Row 1 .* infinity"),
        ([[1, 2], [3, None]], "Row 1 .* NaN"),
        (pd.DataFrame({"a": pd.array([1, None], "Int64"), "b": [1.0, 2]}), "Row 1 .* NaN"),
        (np.ma.masked_equal([1, 9, 3], 9), "Row 1 .* NaN"),
        ([1, 1e200], "Row 1 .* too large"),
        ([1e-170, 2e-170], "too little"),
        ([], "no rows"),
        (np.empty((3, 0)), "no columns"),
        ([[1, 2], [3, "four"]], "Column '1' .* text .*'four' in row 1"),
        (pd.DataFrame({"a": [1, 2], "site": ["x", "y"]}), "Column 'site' .* text"),
        (pd.DataFrame({"day": pd.to_datetime(["2020-01-01"])}), "Column 'day' .* not a number"),
        ([1j, 2], "not a number"),
        ([[1, 2], [3]], "differ in length"),
        (np.zeros((2, 2, 2)), "a row for each point"),
        (None, "a row for each point"),
        (np.broadcast_to(0.0, (2_000_001, 1)), "limit is 2,000,000 rows"),
        (np.broadcast_to(0.0, (1_000_001, 20)), "20,000,000 values"),
    ],
)
def test_bad_points_get_a_sentence_with_the_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        kw.lloyd(X, 1)


@pytest.mark.parametrize(
    ("labels", "centroids", "cause"),
    [
        ([0], [0, 1], "one value for each of the 2 points"),
        ([0, 2], [0, 1], "from 0 to 1"),
        ([0, -1], [0, 1], "from 0 to 1"),
        ([0, 0.5], [0, 1], "whole numbers"),
        ([0, 0], [[0, 1]], "2 columns and X has 1"),
    ],
)
@pytest.mark.parametrize("step", [kw.update, kw.inertia])
def test_bad_labels_and_centroids_are_refused(step, labels, centroids, cause):
    with pytest.raises(ValueError, match=cause):
        step([1, 2], labels, centroids)
