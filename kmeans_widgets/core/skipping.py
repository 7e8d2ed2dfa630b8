"""One large run, looking only at the points that may have changed cluster (after Hamerly, 2010).

A point's *margin* is how much nearer its own centroid is than the runner-up. Until the centroids
have drifted that far, its label cannot change. The cluster sums are adjusted for the points that
move, which rounds differently from adding them up afresh; so whenever rounding could matter, the
plain sums are taken instead. Labels, and the converged centroids, are those of the plain steps.
"""

import math

import numpy as np

from . import steps
from .arrays import Floats, Labels, blocks, frozen
from .nearest import nearest
from .run import Run


class SkippingStepper:
    def __init__(self, X: Floats, start: Floats, weights: Floats | None = None) -> None:
        self.X, self.weights, self.k = X, weights, len(start)
        self.path = [start]
        self.drops: list[float] = []
        self.converged = False
        self.identity = np.eye(self.k)
        self.sizes, self.sums = np.zeros(self.k), np.zeros_like(start)
        self.half_sizes = self.sizes  # half of each size when the sums were last added up afresh
        self.moves = 0  # since then
        self.labels = np.zeros(len(X), dtype=np.uint8)
        self.drift = 0.0  # the most that any margin can have shrunk since the start
        self.due = np.zeros(len(X))  # for each point, the drift at which to look again
        self.exact = True  # whether the latest centroids came from plain sums
        # Margins under this may be rounding: a generous bound on the error of a mean of n values.
        reach = max(X.max(), -X.min(), np.abs(start).max()) * math.sqrt(X.shape[1])
        self.noise = 16 * np.finfo(float).eps * (len(X) + X.shape[1]) * reach

    def assign(self) -> bool:
        if len(self.path) == 1:
            self.labels, self.due = self._look(None)
            self._add_up()
            return True

        due = (self.due <= self.drift + self.noise).nonzero()[0]
        # Picking out most of the points costs more than taking them all.
        rows = None if 3 * len(due) > 2 * len(self.X) else due
        chosen = slice(None) if rows is None else rows
        before = self.labels[chosen]
        labels, margins = self._look(rows)
        moved = (labels != before).nonzero()[0]
        movers = moved if rows is None else rows[moved]
        sizes, sums, drop = self._transfer(movers, before[moved], labels[moved])

        # The last centroids, and an emptied cluster's, stay for good. A close call needs care too.
        emptied = not sizes.all() and self.sizes[sizes == 0].any()
        if not self.exact and (not len(moved) or emptied or margins.min() <= self.noise):
            self._make_exact()
            return self.assign()

        self.labels[movers] = labels[moved]
        self.due[chosen] = margins + self.drift
        self.drops.append(drop)
        self.sizes, self.sums = sizes, sums
        self.moves += len(moved)
        if self.moves > len(self.X) or (sizes < self.half_sizes).any():
            self._add_up()  # before the sums' error outgrows `noise`
        self.converged = not len(moved)
        return not self.converged

    def update(self) -> None:
        old = self.path[-1]
        self.path.append(steps.means(self.sizes, self.sums, old))
        self.exact = self.moves == 0
        shifts = ((self.path[-1] - old) ** 2).sum(axis=1)
        self.drops.append(float(shifts @ self.sizes))
        # At worst, a point's own centroid moved straight away from it and a rival straight at it.
        self.drift += sum(map(math.sqrt, sorted(shifts.tolist())[-2:]))

    def runs(self) -> list[Run]:
        path = frozen(np.array(self.path))
        return [Run(self.X, path, self.converged, self.labels, self.weights, self.drops)]

    def _look(self, rows: Labels | None) -> tuple[np.ndarray, Floats]:
        """The label and the margin of each of `rows`, or of all points."""
        count = len(self.X if rows is None else rows)
        labels, margins = np.empty(count, dtype=np.uint8), np.empty(count)
        for block in blocks(count, self.k):
            points = self.X[block] if rows is None else self.X.T.take(rows[block], axis=1).T
            table = steps.distances(points, self.path[-1]).T
            own, best = nearest(table)
            table.put(own * np.intp(len(own)) + np.arange(len(own)), np.inf)  # table[own, point]
            labels[block] = own
            np.subtract(np.sqrt(table.min(axis=0)), np.sqrt(best), out=margins[block])
        return labels, margins

    def _transfer(self, rows: Labels, old: Labels, new: Labels) -> tuple[Floats, Floats, float]:
        """Sizes and sums once `rows` go from clusters `old` to `new`, and the inertia saved."""
        sizes, sums, drop, centroids = self.sizes, self.sums, 0.0, self.path[-1]
        for block in blocks(len(rows), self.k + self.X.shape[1]):
            points = self.X.T.take(rows[block], axis=1).T
            weights = 1.0 if self.weights is None else self.weights[rows[block]]
            # A row for each cluster: plus the weight of a point that comes, minus one that goes.
            flow = self.identity.take(new[block], axis=1) - self.identity.take(old[block], axis=1)
            flow *= weights
            sizes, sums = sizes + flow.sum(axis=1), sums + flow @ points
            was, now = (steps.errors(points, labels[block], centroids) for labels in (old, new))
            drop += ((was - now) * weights).sum()
        return sizes, sums, max(drop, 0.0)

    def _add_up(self) -> None:
        self.sizes, self.sums = steps.totals(self.X, self.labels.astype(int), self.k, self.weights)
        self.half_sizes = self.sizes / 2
        self.moves = 0

    def _make_exact(self) -> None:
        self._add_up()
        self.path[-1] = steps.means(self.sizes, self.sums, self.path[-1])
        self.exact = True
