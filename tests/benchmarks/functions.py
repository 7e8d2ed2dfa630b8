"""The public functions against scikit-learn and the kmedoids package. Answers must agree."""

import subprocess
import sys
import time
import tracemalloc
from functools import partial

import kmedoids
import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_sample_image, make_blobs
from sklearn.metrics import silhouette_samples, silhouette_score

import kmeans_widgets as kw
from kmeans_widgets.core.quantize import Colours, find_palette, recolour

from .report import header, ms, row

SEEDS = (11, 12)


def shapes(n):
    """(X, k, seed): separate blobs, overlapping blobs and structureless noise."""
    for seed in SEEDS:
        yield make_blobs(n, 2, centers=4, cluster_std=1.0, random_state=seed)[0], 4, seed
        yield make_blobs(n, 3, centers=8, cluster_std=2.5, random_state=seed)[0], 8, seed
        yield np.random.default_rng(seed).uniform(size=(n, 2)), 6, seed


def compare(job, goal, cases, agree):
    """Time each (ours, theirs) in turns, and report the median of the cases with their range."""
    times, peaks = [], None
    for ours, theirs in cases:
        rounds, start = [], time.perf_counter()
        while len(rounds) < 50 and time.perf_counter() - start < 0.5:
            (mine, a), (peers, b) = timed(ours), timed(theirs)
            rounds.append((a, b))
        assert agree(mine, peers), f"{job}: the answers differ"
        times.append(np.median(rounds, axis=0))
        peaks = peaks or [peak(ours), peak(theirs)]
    a, b = np.transpose(times)
    ratios = b / a
    ratio = f"**{np.median(ratios):.1f}x** ({ratios.min():.1f} to {ratios.max():.1f})"
    row(job, ms(a), ms(b), ratio, goal, " / ".join(peaks))


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def peak(work):
    tracemalloc.start()
    work()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / 1e6:,.1f}"


def lloyd_case(X, k, seed):
    start = kw.init_plusplus(X, k, seed)

    def ours():
        run = kw.lloyd(X, k, init=start)
        return run.labels, run.inertia

    return ours, partial(KMeans(k, init=start, n_init=1, tol=0).fit, X)


def same_labels(ours, theirs):
    return np.array_equal(ours[0], theirs.labels_)


def as_good(ours, theirs):
    """Different random starts, so the costs may differ a little."""
    return np.all(np.asarray(ours) <= 1.05 * np.asarray(theirs))


def kmeans_case(X, k, seed):
    peer = KMeans(k, n_init=10, tol=0, random_state=seed)
    return lambda: kw.kmeans(X, k, seed=seed).inertia, lambda: peer.fit(X).inertia_


def photo_case(seed, tol):
    pixels = load_sample_image("china.jpg").reshape(-1, 3)

    def ours():
        run = find_palette(Colours.of(pixels), 16, seed)
        recolour(pixels, run.centroids)
        return run.inertia

    return ours, lambda: KMeans(16, tol=tol, random_state=seed).fit(pixels).inertia_


def sweep_case(X, _, seed):
    def theirs():
        fits = [KMeans(k, n_init=10, random_state=seed).fit(X) for k in range(1, 11)]
        for fit in fits[1:]:
            silhouette_score(X, fit.labels_)
        return [fit.inertia_ for fit in fits]

    return lambda: kw.sweep_k(X, seed=seed).inertias, theirs


def restarts_case(X, k, seed):
    peer = KMeans(k, n_init=1000, random_state=seed)
    return (
        lambda: kw.restarts(X, k, init="greedy-k-means++", seeds=range(1000)).min(),
        lambda: peer.fit(X).inertia_,
    )


def silhouette_case(X, k, seed):
    labels = kw.lloyd(X, k, seed=seed).labels
    return partial(kw.silhouette, X, labels), partial(silhouette_samples, X, labels)


def medoids_case(X, k, seed):
    return (
        lambda: kw.kmedoids(X, k, seed=seed).cost,
        lambda: kmedoids.fasterpam(cdist(X, X), k, random_state=seed, n_cpu=1).loss,
    )


def start_up():
    def python(code):
        return partial(subprocess.run, [sys.executable, "-c", code], check=True)

    return python("import kmeans_widgets as kw; kw.KMeansExplorer()"), python("import bqplot")


def main():
    def over(case, n):
        return (case(*shape) for shape in shapes(n))

    header("job", "ours, ms", "peer, ms", "speed-up (range)", "goal", "peak MB, ours / peer")
    for n, goal in {150: "1x", 5_000: "1x", 100_000: "2x", 1_000_000: "2x"}.items():
        compare(f"`lloyd`, {n:,} points", goal, over(lloyd_case, n), same_labels)
    # Whole-number pixels tie, and the peer's matrix product breaks ties by its rounding.
    digits = kw.load_dataset("digits").points + np.random.default_rng(0).normal(0, 1e-3, (1797, 64))
    cases = (lloyd_case(np.ascontiguousarray(digits), 10, seed) for seed in range(6))
    compare("`lloyd`, digits (64 columns)", "0.67x", cases, same_labels)
    compare("`kmeans`, 100,000 points", "2x", over(kmeans_case, 100_000), as_good)
    for name, tol in {"both to convergence": 0, "peer stops at its default `tol`": 1e-4}.items():
        compare(f"photo, k = 16, {name}", "3x", (photo_case(s, tol) for s in range(5)), as_good)
    compare("`sweep_k`, 300 points", "3x", over(sweep_case, 300), as_good)
    compare("`restarts`, 1,000 seeds, 150 points", "3x", over(restarts_case, 150), as_good)
    for n in (5_000, 20_000):
        close = partial(np.allclose, atol=1e-6)
        compare(f"`silhouette`, {n:,} points", "3x, 20 MB", over(silhouette_case, n), close)
    compare("`kmedoids`, 2,000 points", "1x", over(medoids_case, 2_000), as_good)
    compare("import and first widget", "0.77x", (start_up() for _ in range(7)), lambda *_: True)
