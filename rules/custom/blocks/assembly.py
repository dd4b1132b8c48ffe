"""What a block gives to a rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import STANDING_ORDERS, StandingOrder
from forlorn.campaign.steps import Step
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.sentences.scene import defined
from forlorn.rules.tools.judgement import Bot

Steps = Callable[[Definition], tuple[Step, ...]]


@dataclass(frozen=True, kw_only=True)
class Assembly:
    modules: tuple[Module, ...] = ()  # in every rule set, whether or not it uses the block
    opening: Steps = lambda _: ()
    phases: Mapping[str, Steps] = field(default_factory=dict)  # by what a phase does
    bot: Bot = field(default_factory=Bot)


def standing_if(needed: Callable[[Definition], bool], order: StandingOrder) -> Module:
    """Offers a standing order, in a campaign that can put its question."""
    module = Module()
    module.adds(STANDING_ORDERS)(lambda view: [order] if needed(defined(view)) else [])
    return module
