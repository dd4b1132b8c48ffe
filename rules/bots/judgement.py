"""How a bot answers a question, and what it thinks ground is worth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import singledispatch
from random import Random
from typing import Any, Final, TypeVar

from forlorn.campaign.prompts import Answer, PickTerritory, Prompt
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View
from forlorn.rules.core.ground import features, owners

T = TypeVar("T")

_FEATURE_WORTH: Final = {"hive_city": 3.0, "spaceport": 2.0, "drug_laboratory": 3.0, "ruins": 1.5}


@dataclass(frozen=True)
class Mind:
    view: View
    generator: Random

    def best(self, options: Iterable[T], score: Callable[[T], float], whim: float = 1.0) -> T:
        """The highest scoring, give or take a whim, so that bots do not all play alike."""
        return max(options, key=lambda option: score(option) + self.generator.random() * whim)

    def chance(self, probability: float) -> bool:
        return self.generator.random() < probability

    def worth(self, territory: str) -> float:
        """Its features, and its room to grow."""
        held = owners(self.view)
        room = sum(other not in held for other in self.view.map.neighbours(territory))
        prizes = sum(_FEATURE_WORTH.get(id, 0.8) for id in features(self.view, territory))
        return prizes + 0.25 * room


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
