"""Which of a club's own sentences come into play in a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Final

_USED: Final = ContextVar[set[str] | None]("sentences used", default=None)


@contextmanager
def watching() -> Iterator[set[str]]:
    """Gathers the name of each one that applies meanwhile."""
    used: set[str] = set()
    token = _USED.set(used)
    try:
        yield used
    finally:
        _USED.reset(token)


def note_use(name: str) -> None:
    if (used := _USED.get()) is not None:
        used.add(name)
