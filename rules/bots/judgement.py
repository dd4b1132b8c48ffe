"""How a bot answers a question, and what it thinks ground is worth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import singledispatch
from random import Random
from typing import Any, Final, TypeVar

from msgspec import Struct

from forlorn.campaign.prompts import Answer, PickTerritory, Prompt
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View, common
from forlorn.rules.core.ground import Site, control, featured

T = TypeVar("T")

_FEATURE_WORTH: Final = {"hive_city": 3.0, "spaceport": 2.0, "drug_laboratory": 3.0, "ruins": 1.5}


class Mind(Struct, frozen=True):
    view: View
    generator: Random

    def best(self, options: Iterable[T], score: Callable[[T], float], whim: float = 1.0) -> T:
        """The highest scoring, give or take a whim, so that bots do not all play alike."""
        listed = list(options)
        return self.highest(listed, map(score, listed), whim)

    def highest(self, options: Sequence[T], scores: Iterable[float], whim: float = 1.0) -> T:
        """As `best`, given a score for each option."""
        luck = self.generator.random
        whimsical = [score + luck() * whim for score in scores]
        return options[whimsical.index(max(whimsical))]

    def chance(self, probability: float) -> bool:
        return self.generator.random() < probability

    @property
    def worth(self) -> Mapping[str, float]:
        """Of each territory: its features, and its room to grow."""
        return _appraisal(self.view).given(control(self.view).empty)


class _Appraisal:
    """A flag changes the worth only of the ground beside it, so the rest is not looked at again."""

    def __init__(self, view: View) -> None:
        self._neighbours = view.map.neighbours
        self._prizes = dict.fromkeys(view.map.territories, 0.0) | {
            territory: sum(_FEATURE_WORTH.get(id, 0.8) for id in features)
            for territory, features in featured(view).items()
        }
        self._empty = set(view.map.territories)
        self._room = {each: len(self._neighbours(each)) for each in view.map.territories}
        self._worth = {each: self._prizes[each] + 0.25 * room for each, room in self._room.items()}

    def given(self, empty: Iterable[str]) -> Mapping[str, float]:
        before, self._empty = self._empty, set(empty)
        for changed in before ^ self._empty:
            for each in self._neighbours(changed):
                self._room[each] += -1 if changed in before else 1
                self._worth[each] = self._prizes[each] + 0.25 * self._room[each]
        return self._worth


_appraisal = common(Site)(_Appraisal)


@singledispatch
def decide(step: Question | None, prompt: Any, mind: Mind) -> Answer:
    """Each kind of step registers its own judgement. This serves the rest."""
    assert isinstance(prompt, Prompt)
    if isinstance(prompt, PickTerritory) and prompt.legal:
        return mind.best(prompt.legal, mind.worth.__getitem__)
    return prompt.random(mind.generator)


@singledispatch
def is_tempting(step: Question | None, mind: Mind) -> bool:
    """Whether a bot takes up an optional question now."""
    return False
