"""Prompts that are answered with one thing: a choice, a territory, a path or a throw."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from forlorn.campaign.dice import check_face
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts.base import (
    Answer,
    Choice,
    Prompt,
    WhyNot,
    check_choice,
    check_territory,
    open_choices,
)


class Choose(Prompt, frozen=True, kw_only=True):
    """Answered with the id of one choice, or with null where one of them declines."""

    kind = "choice"

    choices: Sequence[Choice]
    decline: str = ""  # that choice's id
    blind: str = ""  # the blind example, where declining would lose something for good

    def check(self, answer: Answer) -> str:
        return check_choice(self.decline if answer is None else answer, self.choices)

    def example(self) -> str:
        return open_choices(self.choices)[0]

    def blind_example(self) -> str:
        return self.blind or self.decline or self.example()

    def random(self, generator: Random) -> str:
        return generator.choice(open_choices(self.choices))

    def is_forced(self) -> bool:
        return len(open_choices(self.choices)) == 1


class PickTerritory(Prompt, frozen=True, kw_only=True):
    """Answered with a territory's id, or with null where the player may decline."""

    kind = "territory"

    legal: Sequence[str]
    why_not: WhyNot
    decline: str = ""  # the label for declining, if that is allowed
    merit: Callable[[str], float] = lambda _: 0  # the example is the first with the most

    def check(self, answer: Answer) -> str | None:
        if answer is None and self.decline:
            return None
        return check_territory(answer, self.legal, self.why_not)

    def example(self) -> str | None:
        return max(self.legal, key=self.merit, default=None)

    def blind_example(self) -> str | None:
        return None if self.decline else self.example()

    def random(self, generator: Random) -> str | None:
        return generator.choice([*self.legal, None] if self.decline else self.legal)

    def is_forced(self) -> bool:
        return len(self.legal) + bool(self.decline) == 1


class PickPath(Prompt, frozen=True, kw_only=True):
    """Answered with the territories entered, in order; [] to stay; or a shortcut's id."""

    kind = "path"

    origin: str
    # These two are called only if wanted: an order that is carried out needs no search.
    survey: Callable[[], Mapping[str, tuple[str, ...]]]
    sample: Callable[[], Sequence[str]] = tuple  # what a sensible player would do
    fault: Callable[[Sequence[str]], str]  # what is wrong with a path, or ""
    why_not: WhyNot
    stay: str = "Hold position"
    shortcuts: Sequence[Choice] = ()

    @property
    def routes(self) -> Mapping[str, tuple[str, ...]]:
        """A good path to each territory in reach."""
        return self.survey()

    def check(self, answer: Answer) -> list[str] | str:
        if answer in open_choices(self.shortcuts):
            return str(answer)
        if not isinstance(answer, list | tuple) or not all(isinstance(s, str) for s in answer):
            raise Refusal('List the territories entered, such as ["F2", "F6"], or [] to stay.')
        if fault := self.fault(answer):
            raise Refusal(fault)
        return list(answer)

    def example(self) -> list[str]:
        return list(self.sample())

    def blind_example(self) -> list[str]:
        return []

    def random(self, generator: Random) -> list[str] | str:
        if (shortcuts := open_choices(self.shortcuts)) and generator.random() < 0.05:
            return generator.choice(shortcuts)
        return list(generator.choice([*self.routes.values(), ()]))


class RollDice(Prompt, frozen=True, kw_only=True):
    """Answered with the faces thrown, or with null to have the product roll them."""

    kind = "roll"

    sides: int
    labels: Sequence[str]  # one for each die
    thrown: int = 0  # dice so far in this step; varies the example, so that ties end

    def check(self, answer: Answer) -> list[int] | None:
        if answer is None:
            return None
        faces = answer if isinstance(answer, list | tuple) else [answer]
        if len(faces) != len(self.labels):
            raise Refusal(f"This roll is {len(self.labels)}D{self.sides}: give that many faces.")
        return [check_face(face, self.sides) for face in faces]

    def example(self) -> list[int]:
        return self.random(Random(self.thrown))

    def blind_example(self) -> None:
        return None

    def random(self, generator: Random) -> list[int]:
        return [generator.randint(1, self.sides) for _ in self.labels]
