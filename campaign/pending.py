"""What is waiting to be done, as plain data."""

from typing import Generic, TypeVar

from msgspec import Struct

from forlorn.campaign.dice import Face, Throw
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import Record


class Pending(Struct, frozen=True, gc=False, tag_field="step"):
    """A step's arguments, as they wait in a file. `Step` adds what it does."""


S = TypeVar("S")


class Aside(Struct, Generic[S], frozen=True, gc=False):
    """A question that is open beside the main line, such as one of this week's results."""

    step: S
    id: str
    optional: bool


class Rolling(Struct, Generic[S], frozen=True):
    """A step that has its answer and is waiting for real dice."""

    step: S
    answer: Answer
    faces: tuple[Face, ...]
    throw: Throw
    overtaken: bool = False  # something else has been answered since, which may undercut it


class Held(Struct, Generic[S], frozen=True):
    """A roll, with its prompt's id and the steps that wait for it."""

    id: str
    rolling: Rolling[S]
    line: tuple[S, ...]


class Queue(Record, Generic[S], frozen=True, kw_only=True, tag="queue"):
    """Everything that is pending."""

    apart_from_plans = True

    line: tuple[S, ...] = ()
    head_id: str = ""  # of the prompt at the head of the line, or of the roll
    asides: tuple[Aside[S], ...] = ()
    rolling: Rolling[S] | None = None
    beside: tuple[Held[S], ...] = ()  # the rolls of asides that were answered during that one

    @property
    def rolls(self) -> list[Held[S]]:
        first = [Held(self.head_id, self.rolling, self.line)] if self.rolling else []
        return [*first, *self.beside]
