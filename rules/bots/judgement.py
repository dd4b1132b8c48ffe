"""How a bot answers a question, and what it thinks ground is worth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, singledispatch
from random import Random
from typing import Any, Final, TypeVar

from forlorn.campaign.prompts import Answer, PickTerritory, Prompt
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View
from forlorn.rules.core.ground import Site, features, owners

T = TypeVar("T")

_FEATURE_WORTH: Final = {"hive_city": 3.0, "spaceport": 2.0, "drug_laboratory": 3.0, "ruins": 1.5}


@dataclass(frozen=True)
class Mind:
    view: View
    generator: Random

    def best(self, options: Iterable[T], score: Callable[[T], float], whim: float = 1.0) -> T:
        """The highest scoring, give or take a whim, so that bots do not all play alike."""
        luck = self.generator.random
        return max(options, key=lambda option: score(option) + luck() * whim)

    def chance(self, probability: float) -> bool:
        return self.generator.random() < probability

    @cached_property
    def worth(self) -> Callable[[str], float]:
        """Of a territory: its features, and its room to grow."""
        view = self.view
        prizes, neighbours = view.common(Site, _prizes), view.map.neighbours
        held = owners(view)

        def worth(territory: str) -> float:
            room = 0
            for other in neighbours(territory):  # the hottest loop in a simulation
                room += other not in held
            return prizes[territory] + 0.25 * room

        return worth


def _prizes(view: View) -> dict[str, float]:
    return {
        territory: sum(_FEATURE_WORTH.get(id, 0.8) for id in features(view, territory))
        for territory in view.map.territories
    }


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
