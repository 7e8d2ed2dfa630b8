"""The kinds of exercise: a function to write, a value to work out, and labels to find."""

import copy
import dis
import reprlib
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np

from ..core.scores import adjusted_rand_index
from ..text import say
from .feedback import Feedback, Verdict

Case = Mapping[str, Any]  # the arguments of one call, by name
IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


def numbers(value: Any) -> np.ndarray | None:
    try:
        return np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None


def close(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    found = numbers(actual)
    if found is None or found.shape != np.shape(expected):
        return False
    return np.allclose(found, expected, tolerance, tolerance, equal_nan=True)


def about(actual: Any, expected: Any) -> bool:
    """The same numbers to two decimals, however they are nested."""
    found = numbers(actual)
    if found is None or found.size != np.size(expected):
        return False
    return np.allclose(found.ravel(), np.ravel(expected), rtol=0, atol=0.0051)


def fail(sentence: str, case: Case | None = None, **results: Any) -> NoReturn:
    shown = {**(case or {}), **{say(f"check.{name}"): value for name, value in results.items()}}
    example = "\n".join(f"{name}: {_brief(value)}" for name, value in shown.items())
    raise Verdict(Feedback("wrong", sentence, example))


def _brief(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_brief, value))})"
    array = None if isinstance(value, str | None) else numbers(value)
    if array is None:
        return reprlib.repr(value)
    digits: Any = {"all": lambda x: f"{x:.5g}"}
    return " ".join(np.array2string(array, separator=", ", formatter=digits, threshold=30).split())


def wait(key: str = "not_attempted") -> NoReturn:
    raise Verdict(Feedback("waiting", say(f"check.{key}")))


def attempt(answer: Any, case: Case, **unshown: Any) -> Any:
    """Call the student's function on a copy of the case, catching the faults common to all."""
    if not callable(answer):
        fail(say("check.not_a_function"))
    arguments = copy.deepcopy(dict(case))
    try:
        with warnings.catch_warnings(action="ignore"):  # the feedback names a NaN more clearly
            result = answer(*arguments.values(), *unshown.values())
    except NotImplementedError:
        wait()
    except Exception as error:
        if "ellipsis" in str(error):
            wait("builds_on_unfinished")
        sentence = say("check.raised", error=f"{type(error).__name__}: {error}".rstrip(". "))
        if "broadcast" in str(error):
            sentence += " " + say("check.broadcast")
        fail(sentence + _width_hint(case), case)
    if result is Ellipsis or (result is None and _is_blank(answer)):
        wait()
    if result is None:
        fail(say("check.returned_nothing"))
    for name, value in case.items():
        if not np.array_equal(arguments[name], value):
            fail(say("check.changed_input", name=name), case)
    return result


def _is_blank(function: Any) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and {step.opname for step in dis.get_instructions(code)} <= IDLE


def _width_hint(case: Case) -> str:
    """Every exercise tries two columns first, so failing only on another width says something."""
    X = case.get("X")
    return "" if X is None or X.shape[1] == 2 else " " + say("check.two_columns", n=X.shape[1])


@dataclass(frozen=True)
class Function:
    """`mistakes` maps the name of a diagnosis to a function that makes that mistake."""

    reference: Callable
    cases: Callable[[], Iterable[Case]]
    mistakes: Mapping[str, Callable] = field(default_factory=dict)
    same: Callable[[Any, Any], bool] = close

    def __call__(self, answer: Any) -> None:
        for case in self.cases():
            actual, expected = attempt(answer, case), self.reference(*case.values())
            if not self.same(actual, expected):
                fail(self._diagnose(case, actual, expected), case, expected=expected, actual=actual)

    def _diagnose(self, case: Case, actual: Any, expected: Any) -> str:
        for name, mistake in self.mistakes.items():
            with warnings.catch_warnings(action="ignore"):
                if self.same(actual, mistake(*case.values())):
                    return say(f"check.{name}")
        found = numbers(actual)
        if (
            found is not None
            and not isinstance(expected, tuple)
            and found.shape != np.shape(expected)
        ):
            return say("check.shape", found=found.shape, wanted=np.shape(expected)) + _width_hint(
                case
            )
        return say("check.differs") + _width_hint(case)


@dataclass(frozen=True)
class Value:
    """The expected value is never shown: that would be the solution."""

    expected: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]] = field(default_factory=dict)
    same: Callable[[Any, Any], bool] = about

    def __call__(self, answer: Any) -> None:
        expected, found = self.expected(), numbers(answer)
        if self.same(answer, expected):
            return
        for name, mistake in self.mistakes.items():
            if self.same(answer, mistake()):
                fail(say(f"check.{name}"))
        if found is None or found.size != np.size(expected):
            fail(say("check.count", n=int(np.size(expected))))
        fail(say("check.not_yet"))


@dataclass(frozen=True)
class Grouping:
    """Labels, however they are numbered, and give or take a point or two: runs vary a little."""

    expected: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]] = field(default_factory=dict)

    def __call__(self, answer: Any) -> None:
        expected, found = self.expected(), numbers(answer)
        if found is None or found.shape != expected.shape:
            fail(say("check.not_labels", n=len(expected)))
        if adjusted_rand_index(found, expected) > 0.9:
            return
        for name, mistake in self.mistakes.items():
            if adjusted_rand_index(found, mistake()) > 0.9:
                fail(say(f"check.{name}"))
        clusters, noise = len(set(found.tolist()) - {-1}), int((found == -1).sum())
        fail(say("check.other_groups", n=clusters, noise=noise, wanted=len(set(expected))))
