"""What every prompt has."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import Any, ClassVar, Self

from msgspec import Struct, structs

from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note

Answer = Any  # JSON
WhyNot = Callable[[str], str]


class Choice(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""
    blocked: str = ""  # why it cannot be chosen, if it cannot
    icon: str = ""
    player: str = ""
    territory: str = ""


class Tally(Struct, frozen=True):
    """How a draft stands, shown as it changes."""

    total: str = ""  # "640 pts"
    faults: tuple[str, ...] = ()  # each broken rule, as a sentence
    title: str = ""  # a bin's name, if it depends on other answers


class Prompt(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str]

    title: str
    text: str = ""  # the rule, in a sentence or two
    topic: str = ""  # the heading in the rule book that says more
    about: Sequence[Note] = ()  # the piece or battle in question
    territory: str = ""  # where on the map it happens
    players: Sequence[str] = ()  # whom it is between, to tell it from others that are open
    acts: Sequence[Choice] = ()  # the organiser's acts that it may call for
    confirm: str = "Confirm"
    preview: Callable[[Answer], Iterable[Note]] = lambda _: ()  # what a checked answer will do

    @abstractmethod
    def check(self, answer: Answer) -> Answer:
        """The answer in its usual form, or a `Refusal`."""

    @abstractmethod
    def example(self) -> Answer:
        """A legal answer."""

    @abstractmethod
    def random(self, generator: Random) -> Answer:
        """Any legal answer."""

    def but(self, **changes: Any) -> Self:
        """A copy, with these fields changed."""
        return structs.replace(self, **changes)

    def blind_example(self) -> Answer:
        """A legal answer that tells a rival nothing."""
        return self.example()

    def is_forced(self) -> bool:
        """Whether the example is the only legal answer."""
        return False


def open_choices(choices: Iterable[Choice]) -> list[str]:
    return [choice.id for choice in choices if not choice.blocked]


def check_choice(answer: Answer, choices: Sequence[Choice]) -> str:
    for choice in choices:
        if choice.id == answer:
            if choice.blocked:
                raise Refusal(choice.blocked)
            return choice.id
    raise Refusal(f"That is not one of the choices: {', '.join(open_choices(choices))}.")


def check_territory(answer: Answer, legal: Collection[str], why_not: WhyNot) -> str:
    if not isinstance(answer, str):
        raise Refusal(f'Name a territory, such as "{next(iter(legal), "F1")}".')
    if answer not in legal:
        raise Refusal(why_not(answer))
    return answer
