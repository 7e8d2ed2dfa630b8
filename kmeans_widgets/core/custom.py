"""Running a student's own functions in the loop, and saying plainly where they go wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import InputError
from ..text import say
from . import steps
from .arrays import Floats, Labels, frozen
from .inputs import as_labels, as_points
from .run import Run


class StepError(InputError):
    """A custom step failed. The first `frames` frames of `run` are what happened before it."""

    run: Run | None = None
    frames: int = 0


def call(step: str, function: Callable, shape: tuple[int, ...], *arguments: Any) -> np.ndarray:
    """The function's result, if it is numbers in the right shape. It gets copies to work on."""
    try:
        with np.errstate(all="ignore"):  # a NaN is reported in words instead
            result = function(*(a.copy() if isinstance(a, np.ndarray) else a for a in arguments))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise StepError(say("core.step_raised", step=step, error=cause)) from error
    if result is Ellipsis:
        raise StepError(say("core.step_unwritten", step=step))
    if result is None:
        raise StepError(say("core.step_returned_nothing", step=step))
    try:
        numbers = np.array(result, dtype=float)
    except (TypeError, ValueError) as error:
        raise StepError(say("core.step_result", step=step, reason=error)) from error
    if numbers.shape != shape:
        raise StepError(say("core.step_shape", step=step, found=numbers.shape, wanted=shape))
    return numbers


def _centroids(step: str, function: Callable, shape: tuple[int, ...], *arguments: Any) -> Floats:
    centroids = call(step, function, shape, *arguments)
    finite = np.isfinite(centroids).all(axis=1)
    if not finite.all():
        raise StepError(say("core.step_nan", step=step, index=int(finite.argmin())))
    return _usable(step, lambda: as_points(centroids, "centroids"))


def _usable(step: str, convert: Callable[[], np.ndarray]) -> np.ndarray:
    try:
        return convert()
    except ValueError as error:
        raise StepError(say("core.step_result", step=step, reason=error)) from error


def custom_start(init: Callable, X: Floats, k: int, rng: np.random.Generator) -> Floats:
    return _centroids("init", init, (k, X.shape[1]), X, k, rng)


class CustomStepper:
    """Steps one run with the functions it is given, right or wrong."""

    def __init__(self, X: Floats, start: Floats, assign: Callable, update: Callable) -> None:
        self.X, self._assign, self._update = X, assign, update
        self.path = [start]
        self.labels: Labels = np.zeros(len(X), dtype=int)
        self.overrides: dict[int, tuple[Labels, Labels]] = {}
        self.converged = False

    def assign(self) -> bool:
        X, centroids = self.X, self.path[-1]
        try:
            chosen = call("assign", self._assign, (len(X),), X, centroids)
            labels = _usable("assign", lambda: as_labels(chosen, len(X), len(centroids)))
        except StepError as error:
            error.run, error.frames = self.runs()[0], 2 * len(self.path) - 1
            raise
        rows = np.flatnonzero(labels != steps.assign(X, centroids))
        self.overrides[len(self.path) - 1] = rows, labels[rows]
        self.converged = len(self.path) > 1 and np.array_equal(labels, self.labels)
        self.labels = labels
        return not self.converged

    def update(self) -> None:
        old = self.path[-1]
        try:
            self.path.append(
                _centroids("update", self._update, old.shape, self.X, self.labels, old)
            )
        except StepError as error:
            error.run, error.frames = self.runs()[0], 2 * len(self.path)
            raise

    def runs(self) -> list[Run]:
        path, labels = frozen(np.array(self.path)), self.labels.astype(np.uint8)
        return [Run(self.X, path, self.converged, labels, overrides=self.overrides)]
