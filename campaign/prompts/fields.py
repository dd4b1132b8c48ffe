"""The boxes of a form."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, Self

from msgspec import Struct, structs

from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import has_control_characters
from forlorn.campaign.prompts.base import (
    Answer,
    Choice,
    WhyNot,
    check_choice,
    check_territory,
    open_choices,
)
from forlorn.map.direction import undirected

_compiled = cache(re.compile)  # a roster has hundreds of cells, and re's own cache is slower


class Field(Struct, frozen=True, kw_only=True):
    key: str
    label: str
    default: Any = None  # None: it has to be filled in
    help: str = ""
    word: str = ""  # its name in a typed order, where its key will not do
    other_word: str = ""  # that is read as that one, but never written
    group: str = ""  # the heading over a run of fields
    folded: bool = False  # seldom needed, so its group starts closed
    when: tuple[str, Sequence[Answer]] | None = None  # asked only if that field has such a value
    # The default depends on that field, and is looked up by its value.
    follows: tuple[str, Mapping[Answer, Any]] | None = None

    def but(self, **changes: Any) -> Self:
        """A copy, with these attributes changed."""
        return structs.replace(self, **changes)

    def applies(self, answers: Mapping[str, Answer]) -> bool:
        return self.when is None or answers.get(self.when[0]) in self.when[1]

    def given(self, answers: Mapping[str, Answer]) -> Self:
        """This field, once the fields before it have these answers."""
        if self.follows is None:
            return self
        key, defaults = self.follows
        return self.but(default=defaults.get(answers.get(key), self.default))

    @abstractmethod
    def check(self, answer: Answer) -> Answer: ...

    @abstractmethod
    def random(self, generator: Random) -> Answer: ...

    def example(self) -> Answer:
        return self.random(Random(0)) if self.default is None else self.default


def check_under(label: str, field: Field, answer: Answer, group: str = "") -> Answer:
    """Check a field's answer, with a refusal that says which box is meant."""
    try:
        if answer is None:
            raise Refusal("this still needs an answer.")
        return field.check(answer)
    except Refusal as refusal:
        box = f"{group}, {label}" if group else label
        raise Refusal(f"{box.removesuffix('?')}: {refusal}".strip()) from None


class Number(Field, frozen=True, kw_only=True):
    low: int = 0
    high: int
    default: int | None = 0
    step: int = 1  # for the arrows; any whole number in range is legal
    unit: str = ""
    sample: int | None = None  # a sensible answer, where the box starts empty

    def check(self, answer: Answer) -> int:
        if type(answer) is not int or not self.low <= answer <= self.high:
            raise Refusal(f"give a whole number from {self.low:,} to {self.high:,}. {self.help}")
        return answer

    def example(self) -> Answer:
        return super().example() if self.sample is None else self.sample

    def random(self, generator: Random) -> int:
        return generator.randint(self.low, self.high)


class Text(Field, frozen=True, kw_only=True):
    default: str = ""
    longest: int = 60
    lines: int = 1
    pattern: str = ""  # a regular expression for the whole text; `help` says what it wants
    sample: str = ""  # a legal answer, where the box starts empty but must be filled in
    usual: Sequence[str] = ()  # offered in a table's cell, though any text will do

    def check(self, answer: Answer) -> str:
        if not isinstance(answer, str) or len(answer) > self.longest:
            raise Refusal(f"give text of at most {self.longest:,} characters.")
        if not answer.isprintable():
            if has_control_characters(answer):
                raise Refusal("give text without control characters or direction overrides.")
            answer = undirected(answer)  # text copied from a chat has harmless ones round it
        text = answer.strip() if self.lines > 1 else " ".join(answer.split())
        if self.pattern and not _compiled(self.pattern).fullmatch(text):
            raise Refusal(self.help)
        return text

    def example(self) -> str:
        return self.default or self.sample

    def random(self, generator: Random) -> str:
        return self.example()


class Toggle(Field, frozen=True, kw_only=True):
    default: bool = False

    def check(self, answer: Answer) -> bool:
        if not isinstance(answer, bool):
            raise Refusal("answer true or false.")
        return answer

    def random(self, generator: Random) -> bool:
        return generator.random() < 0.5


class Select(Field, frozen=True, kw_only=True):
    """One of the choices."""

    choices: Sequence[Choice]
    spelt_out: bool = False  # they have to be compared, so all are shown however many there are

    def check(self, answer: Answer) -> str:
        return check_choice(answer, self.choices)

    def example(self) -> Answer:
        return open_choices(self.choices)[0] if self.default is None else self.default

    def random(self, generator: Random) -> str:
        return generator.choice(open_choices(self.choices))


class Several(Field, frozen=True, kw_only=True):
    """A list of different choices. If `ranked`, their order matters."""

    choices: Sequence[Choice]
    fewest: int = 0
    most: int | None = None
    ranked: bool = False

    def check(self, answer: Answer) -> list[str]:
        if not isinstance(answer, list | tuple):
            raise Refusal("give a list of choices.")
        chosen = [check_choice(item, self.choices) for item in answer]
        if len(set(chosen)) < len(chosen):
            raise Refusal("nothing can be chosen twice.")
        if len(chosen) < self.fewest:
            raise Refusal(f"choose at least {self.fewest}.")
        if self.most is not None and len(chosen) > self.most:
            raise Refusal(f"choose at most {self.most}.")
        return chosen

    def random(self, generator: Random) -> list[str]:
        ids = open_choices(self.choices)
        most = len(ids) if self.most is None else min(self.most, len(ids))
        return generator.sample(ids, generator.randint(self.fewest, most))


class Place(Field, frozen=True, kw_only=True):
    """A territory, picked on the map."""

    legal: Sequence[str]
    why_not: WhyNot

    def check(self, answer: Answer) -> str:
        return check_territory(answer, self.legal, self.why_not)

    def random(self, generator: Random) -> str:
        return generator.choice(self.legal)
