"""How a bot answers a question, and what it thinks ground is worth."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random
from typing import Any, Final, TypeVar

from msgspec import Struct

from forlorn.campaign.prompts import Answer, Form, PickTerritory, Prompt
from forlorn.campaign.records import RuleData
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View, common_for, indexed
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.territory.control import Flag, Site, control, featured

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_ROOM_WORTH: Final = 0.25  # of each empty neighbour
_FEATURE_WORTH: Final = 0.8  # of one that the bot does not prize


# Given "attacker", "defender" or "draw", it fills in its own module's boxes of the result.
Reporter = Callable[[Battle, str, Form, "Mind"], Mapping[str, Answer]]


class Bot:
    """A judgement for each kind of question. Of two parts that have one, the later wins."""

    def __init__(self, *parts: "Bot", prizes: Mapping[str, float] = {}) -> None:
        self.prizes = dict(prizes)  # what some features are worth
        self.judgements: dict[type, Callable[..., Answer]] = {}
        self.temptations: dict[type, Callable[..., bool]] = {}
        self.reporters: list[Reporter] = []
        for part in parts:
            self.prizes = part.prizes | self.prizes
            self.judgements |= part.judgements
            self.temptations |= part.temptations
            self.reporters += [each for each in part.reporters if each not in self.reporters]

    def answers(self, *steps: type[Question]) -> Callable[[F], F]:
        """For a function of the step, its prompt and a `Mind`."""
        return partial(_register, self.judgements, steps)

    def takes_up(self, *steps: type[Question]) -> Callable[[F], F]:
        """For a function of an optional question and a `Mind`: whether to answer it now."""
        return partial(_register, self.temptations, steps)

    def after_battle(self, reporter: Reporter) -> Reporter:
        self.reporters.append(reporter)
        return reporter


def _register(table: dict[type, Any], steps: Iterable[type], judgement: F) -> F:
    table.update(dict.fromkeys(steps, judgement))
    return judgement


class Mind(Struct, frozen=True):
    bot: Bot
    view: View
    generator: Random

    def answer(self, step: Question | None, prompt: Prompt) -> Answer:
        """A question that the bot has no judgement for gets good ground, or a random answer."""
        if judgement := self.bot.judgements.get(type(step)):
            return judgement(step, prompt, self)
        if isinstance(prompt, PickTerritory) and prompt.legal:
            return self.best(prompt.legal, self.worth.__getitem__)
        return prompt.random(self.generator)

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
        return _appraisal(self.view).worth


@common_for(RuleData)
def _prized(view: View, features: tuple[str, ...]) -> float:
    prizes = (view.rules.bot() or Bot()).prizes
    return sum([prizes.get(id, _FEATURE_WORTH) for id in features])


class _Appraisal:
    """A flag changes the worth only of the ground beside it, so the rest is not looked at again."""

    def __init__(self, view: View) -> None:
        self._neighbours, self._empty = view.map.neighbours, set(control(view).empty)
        self.worth = dict.fromkeys(view.map.territories, 0.0)
        for territory, room in Counter(chain(*map(self._neighbours, self._empty))).items():
            self.worth[territory] = _ROOM_WORTH * room
        for territory, features in featured(view).items():
            self.worth[territory] += _prized(view, features)

    def follow(self, territory: str, flag: Flag | None) -> None:
        if flag and territory in self._empty:
            self._empty.remove(territory)
            for each in self._neighbours(territory):
                self.worth[each] -= _ROOM_WORTH
        elif not flag and territory in self.worth and territory not in self._empty:
            self._empty.add(territory)
            for each in self._neighbours(territory):
                self.worth[each] += _ROOM_WORTH


_appraisal = indexed(Flag, _Appraisal, Site, RuleData)
