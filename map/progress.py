"""How long work, in any layer, lets whoever is waiting follow it and stop it.

The work calls `report` or loops over `tracked`, which do nothing unless a caller has said
`reporting_to`. It may be stopped at any report, so it reports only while it has changed nothing.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Told what is being done, and how many steps of how many are. It cancels by raising `Cancelled`.
OnProgress = Callable[[str, int, int], None]

_listener: ContextVar[OnProgress | None] = ContextVar("listener", default=None)


class Cancelled(Exception):
    pass


@contextmanager
def reporting_to(listener: OnProgress | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(doing: str = "", done: int = 0, total: int = 0) -> None:
    """A total of 0 says that it is not known. With no words, the last report still stands."""
    if listener := _listener.get():
        with reporting_to(None):  # whatever the listener sets going is no part of this work
            listener(doing, done, total)


def tracked(steps: Collection[T], doing: str = "", every: int = 1) -> Iterator[T]:
    """Each step in turn, with a report before every so many."""
    for done, step in enumerate(steps):
        if done % every == 0:
            report(doing, done, len(steps))
        yield step
