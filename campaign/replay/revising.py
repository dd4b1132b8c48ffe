"""Answers that change only part of something, and so replay as the change that they made."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Query
from forlorn.campaign.prompts import Answer
from forlorn.campaign.steps import Question


class Standing(Struct, frozen=True):
    """What an answer revises, under the answer's own keys."""

    values: dict[str, Answer]
    by_difference: bool = False  # a changed number is kept as so much more or less


# What stands before this answer to this question. Most answers revise nothing.
STANDING: Final[Query[[Question, Answer], Standing]] = Query()


def patched(old: Answer, new: Answer) -> Answer:
    """The old answer, with only the keys that the new one names changed. A list goes whole."""
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return new
    return {**old, **{key: patched(old.get(key), value) for key, value in new.items()}}


def rebased(answer: Answer, then: Answer, now: Answer, *, by_difference: bool) -> Answer:
    """Make to what stands `now` the change that the answer made to what stood `then`."""
    if all(isinstance(each, Mapping) for each in (answer, then, now)):
        return {
            key: rebased(value, then.get(key), now.get(key), by_difference=by_difference)
            for key, value in answer.items()
            if key in now or value != then.get(key)  # what it left alone may have gone since
        }
    if by_difference and type(answer) is type(then) is type(now) is int and then != now:
        return max(0, now + answer - then)
    return now if answer == then and now is not None else answer
