"""How long computations tell whoever is waiting that they are getting on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[float], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda done: None)


def tick(done: float = 0.0) -> None:
    """Report that the share `done` of the current job is finished; 0 when that is not known."""
    _listener.get()(done)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(items: Sequence[Item], work: Callable[[Item], object]) -> list:
    """`work` applied to each item, with the ticks inside it scaled to that item's share."""
    outer = _listener.get()
    results: list = []
    with listening(lambda done: outer((len(results) + done) / len(items))):
        for item in items:
            tick()
            results.append(work(item))
    return results
