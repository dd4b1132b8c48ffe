"""Where a shipped game's mechanics meet a club's sentences.

Most clubs write none, so what reads and carries them out is imported only once there are some.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Final

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import STANDING_ORDERS
from forlorn.campaign.records import RARE_KINDS
from forlorn.campaign.view import View
from forlorn.rules.custom.lending.offer import ANY_GAME, Offer
from forlorn.rules.custom.lending.written import Written
from forlorn.rules.custom.sentences.hooks import LENT_DEFINITION
from forlorn.rules.mechanics.armies.hooks import EXTRA_POINTS
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT
from forlorn.rules.mechanics.challenges.hooks import SPARED
from forlorn.rules.mechanics.economy.hooks import EXTRA_INCOME
from forlorn.rules.mechanics.movement.hooks import EXTRA_STEPS
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED, UNCLAIMABLE
from forlorn.rules.mechanics.turns.hooks import LAST_STEPS, TURN_OPENED

if TYPE_CHECKING:
    from forlorn.rules.custom.schema.definition import Definition

HOOKS: Final = (
    *(TURN_OPENED, LAST_STEPS, FLAG_RAISED, BATTLE_FOUGHT),
    *(EXTRA_POINTS, EXTRA_INCOME, EXTRA_STEPS, SPARED, UNCLAIMABLE, STANDING_ORDERS),
)
_CARRYING_OUT: Final = "forlorn.rules.custom.lending.carrying_out"
RARE_KINDS.append(_CARRYING_OUT)


def own_sentences(offer: Offer = ANY_GAME) -> tuple[Module, ...]:
    """The modules that let a club add these to a rule set. With none written, they do nothing."""
    written = Written(ANY_GAME | offer)
    module = Module(data=[written])

    @module.adds(LENT_DEFINITION)
    def _definition(view: View) -> Iterator["Definition"]:
        known = FEATURE_RULES(view).in_play if FEATURE_RULES.name in view.rules.data else {}
        features = {id: each.name for id, each in known.items()}
        yield written.definition(view.rules, written(view), features)

    carrying = Module(needs=written.name)
    carrying.handlers += [(hook, partial(_pass_on, hook)) for hook in HOOKS]
    return module, carrying


def _pass_on(hook: object, *arguments: object) -> Any:
    return _handlers()[hook](*arguments)


@cache
def _handlers() -> dict[object, Callable[..., Any]]:
    return dict(import_module(_CARRYING_OUT).module.handlers)
