"""Lesson 3's seedings. They are random, so they are judged by what they draw over many seeds."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from ..core import steps
from ..core.arrays import Floats
from ..text import say
from . import cases
from .judge import attempt, fail, numbers

DRAWS = 2_000
TOLERANCE = 0.05  # over four standard errors: a right answer does not fail by bad luck
LINE = np.array([[0.0, 0], [1, 0], [3, 0], [7, 0]])
DIAGNOSES = {0: "weights_equal", 1: "weights_distance", 2: "weights_squared", 4: "weights_fourth"}


@dataclass(frozen=True)
class Seeding:
    power: int  # each point's chance goes with its distance to this power

    def __call__(self, answer: Any) -> None:
        for X, centroids in cases.problems():
            for seed in range(5):
                k = min(len(centroids), len(X))
                if _rows(answer, X, k, seed) != _rows(answer, X, k, seed):
                    fail(say("check.ignores_rng"))
        for k in (2, 3):
            self._check_chances(Counter(_rows(answer, LINE, k, seed) for seed in range(DRAWS)), k)

    def _check_chances(self, seen: Counter, k: int) -> None:
        shares = _by_set({rows: count / DRAWS for rows, count in seen.items()})

        def misfit(power: int) -> tuple[float, frozenset]:
            return max((abs(shares[rows] - p), rows) for rows, p in _chances(k, power).items())

        gap, rows = misfit(self.power)
        if gap > TOLERANCE:
            alike = [name for power, name in DIAGNOSES.items() if misfit(power)[0] <= TOLERANCE]
            cause = alike[0] if alike else "weights_nearest" if k > 2 else "weights_other"
            picked = say("check.share", points=LINE[sorted(rows)].astype(int).tolist())
            expected = round(_chances(k, self.power)[rows], 2)
            fail(
                f"{say(f'check.{cause}')} {picked}",
                {"X": LINE, "k": k},
                expected=expected,
                actual=shares[rows],
            )


def _rows(answer: Any, X: Floats, k: int, seed: int) -> tuple[int, ...]:
    """The rows of X that the answer picks, once they are known to be k different ones."""
    case = {"X": X, "k": k}
    result = attempt(answer, case, rng=np.random.default_rng(seed))
    picks = numbers(result)
    if picks is not None and picks.shape[1:] == X.shape[1:] and len(picks) != k:
        fail(say("check.picks_count", found=len(picks), k=k), case, actual=result)
    if picks is None or picks.shape != (k, X.shape[1]):
        fail(say("check.picks_shape", wanted=(k, X.shape[1])), case, actual=result)
    gaps = steps.distances(picks, X)
    if not (gaps.min(axis=1) < 1e-9).all():
        fail(say("check.picks_not_points"), case, actual=result)
    rows = tuple(gaps.argmin(axis=1).tolist())
    if len(set(rows)) < k:
        fail(say("check.picks_repeat"), case, actual=result)
    return rows


def _chances(k: int, power: int) -> dict[frozenset, float]:
    """The exact chance of each set of k rows of LINE."""
    chances = {}
    for rows in permutations(range(len(LINE)), k):
        chances[rows] = 1 / len(LINE)
        for j in range(1, k):
            nearest = np.sqrt(steps.distances(LINE, LINE[list(rows[:j])]).min(axis=1))
            weights = np.where(nearest > 0, nearest**power, 0)
            chances[rows] *= weights[rows[j]] / weights.sum()
    return _by_set(chances)


def _by_set(shares: dict[tuple[int, ...], float]) -> dict[frozenset, float]:
    """The order of the picks is free."""
    totals: dict[frozenset, float] = defaultdict(float)
    for rows, share in shares.items():
        totals[frozenset(rows)] += share
    return totals


EXERCISES = {"init_random": Seeding(power=0), "init_plusplus": Seeding(power=2)}
