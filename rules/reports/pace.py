"""How long work lets its caller follow it, and stop it."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Pace(Protocol):
    def __call__(self, steps: Sequence[T], doing: str, /) -> Iterable[T]:
        """Hands the steps back one at a time. To cancel the work, it raises an exception."""


def unwatched(steps: Sequence[T], doing: str, /) -> Iterable[T]:
    return steps
