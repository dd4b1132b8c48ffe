"""What a block gives to a rule set."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import ORDERINGS, Ordering
from forlorn.campaign.steps import Step
from forlorn.campaign.view import View
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.sentences.scene import defined, in_season
from forlorn.rules.tools.bots.judgement import Bot

Steps = Callable[[Definition], tuple[Step, ...]]


@dataclass(frozen=True, kw_only=True)
class Assembly:
    modules: tuple[Module, ...] = ()  # in every rule set, whether or not it uses the block
    opening: Steps = lambda _: ()
    phases: Mapping[str, Steps] = field(default_factory=dict)  # by what a phase does
    bot: Bot = field(default_factory=Bot)


def ordered_in(does: str, kind: type[Ordering[Any]]) -> Module:
    """Offers a question as an order, in the calendar's first phase that does this."""
    module = Module()

    @module.adds(ORDERINGS)
    def _ordering(view: View) -> Iterator[Ordering[Any]]:
        for phase in [each for each in defined(view).calendar.phases if each.does == does][:1]:
            ordering = kind()
            ordering.phase = phase.key
            yield ordering

    return module


def is_played(view: View, does: str) -> bool:
    """Whether this turn has such a phase."""
    phases = defined(view).calendar.phases
    return any(phase.does == does and in_season(view, phase.seasons) for phase in phases)
