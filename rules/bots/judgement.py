"""How a bot answers a question, and what it thinks ground is worth."""

from collections.abc import Callable, Iterable
from functools import lru_cache, singledispatch
from random import Random
from typing import Any, Final, TypeVar

from msgspec import Struct

from forlorn.campaign.prompts import Answer, PickTerritory, Prompt
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View, common
from forlorn.map.model import Map
from forlorn.rules.core.ground import Flag, Site, featured, owners

T = TypeVar("T")

_FEATURE_WORTH: Final = {"hive_city": 3.0, "spaceport": 2.0, "drug_laboratory": 3.0, "ruins": 1.5}


class Mind(Struct, frozen=True):
    view: View
    generator: Random

    def best(self, options: Iterable[T], score: Callable[[T], float], whim: float = 1.0) -> T:
        """The highest scoring, give or take a whim, so that bots do not all play alike."""
        listed, luck = list(options), self.generator.random
        scores = [score(option) + luck() * whim for option in listed]
        return listed[scores.index(max(scores))]

    def chance(self, probability: float) -> bool:
        return self.generator.random() < probability

    @property
    def worth(self) -> Callable[[str], float]:
        """Of a territory: its features, and its room to grow."""
        return _worth(self.view)


@common(Site, Flag)
def _worth(view: View) -> Callable[[str], float]:
    prizes, beside, held = _prizes(view), _neighbours(view.map), owners(view)
    return lambda each: prizes.get(each, 0) + 0.25 * len(beside[each].difference(held))


@common(Site)
def _prizes(view: View) -> dict[str, float]:
    return {
        territory: sum(_FEATURE_WORTH.get(id, 0.8) for id in features)
        for territory, features in featured(view).items()
    }


@lru_cache(maxsize=1)
def _neighbours(map: Map) -> dict[str, frozenset[str]]:
    return {territory: frozenset(map.neighbours(territory)) for territory in map.territories}


@singledispatch
def decide(step: Question | None, prompt: Any, mind: Mind) -> Answer:
    """Each kind of step registers its own judgement. This serves the rest."""
    assert isinstance(prompt, Prompt)
    if isinstance(prompt, PickTerritory) and prompt.legal:
        return mind.best(prompt.legal, mind.worth)
    return prompt.random(mind.generator)


@singledispatch
def is_tempting(step: Question | None, mind: Mind) -> bool:
    """Whether a bot takes up an optional question now."""
    return False
