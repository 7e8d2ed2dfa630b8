"""Many small runs at once, so that each NumPy call has enough to do."""

import numpy as np

from . import steps
from .arrays import Floats, frozen
from .nearest import nearest
from .run import Run


class BatchStepper:
    """Steps several runs as one problem with runs x k centroids. Finished runs drop out."""

    def __init__(self, X: Floats, starts: Floats) -> None:
        self.X = X
        self.copies = np.tile(X.T, len(starts)).T  # the points again for each run
        self.path = [starts]  # each (runs, k, d)
        self.active = np.arange(len(starts))
        self.labels = np.zeros((len(starts), len(X)), dtype=np.uint8)
        self.n_iter = np.zeros(len(starts), dtype=int)

    def assign(self) -> bool:
        centroids = self.path[-1][self.active]
        runs, k, d = centroids.shape
        labels, _ = nearest(
            steps.distances(self.X, centroids.reshape(-1, d)).T.reshape(runs, k, -1)
        )
        changed = (labels != self.labels[self.active]).any(axis=1)
        self.labels[self.active] = labels
        if len(self.path) > 1:
            self.active = self.active[changed]
        return len(self.active) > 0

    def update(self) -> None:
        centroids = self.path[-1].copy()
        _, k, d = centroids.shape
        labels = (self.labels[self.active] + np.arange(0, len(self.active) * k, k)[:, None]).ravel()
        moved = steps.update(
            self.copies[: len(labels)], labels, centroids[self.active].reshape(-1, d)
        )
        centroids[self.active] = moved.reshape(-1, k, d)
        self.n_iter[self.active] = len(self.path)
        self.path.append(centroids)

    def runs(self) -> list[Run]:
        paths, unfinished = frozen(np.stack(self.path, axis=1)), set(self.active.tolist())
        return [
            Run(self.X, paths[i, : n_iter + 1], i not in unfinished, self.labels[i])
            for i, n_iter in enumerate(self.n_iter.tolist())
        ]
