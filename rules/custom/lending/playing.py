"""Where a shipped game's mechanics meet a club's sentences."""

from collections.abc import Iterable, Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import STANDING_ORDERS, StandingOrder
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks import calendar, reminders  # noqa: F401 (it registers `remind`)
from forlorn.rules.custom.files import from_plain
from forlorn.rules.custom.lending.offer import ANY_GAME, Offer
from forlorn.rules.custom.lending.written import Written
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.sentences import choosing, doing, testing  # noqa: F401 (they register)
from forlorn.rules.custom.sentences.amounts import banned, modifiers
from forlorn.rules.custom.sentences.hooks import LENT_DEFINITION
from forlorn.rules.custom.sentences.scene import Scene, defined, scene_of
from forlorn.rules.mechanics.armies.forces import Detachment
from forlorn.rules.mechanics.armies.hooks import EXTRA_POINTS
from forlorn.rules.mechanics.battles.battle import Battle, Bonus
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT
from forlorn.rules.mechanics.challenges.hooks import SPARED
from forlorn.rules.mechanics.economy.hooks import EXTRA_INCOME
from forlorn.rules.mechanics.movement.hooks import EXTRA_STEPS
from forlorn.rules.mechanics.territory.control import control
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED, UNCLAIMABLE
from forlorn.rules.mechanics.turns.hooks import LAST_STEPS, TURN_OPENED

_module = Module()


def own_sentences(offer: Offer = ANY_GAME) -> tuple[Module, ...]:
    """The modules that let a club add these to a rule set. With none written, they do nothing."""
    written = Written(ANY_GAME | offer)
    module = Module(data=[written])

    @module.adds(LENT_DEFINITION)
    def _definition(view: View) -> Iterator[Definition]:
        known = FEATURE_RULES(view).in_play if FEATURE_RULES.name in view.rules.data else {}
        features = {id: each.name for id, each in known.items()}
        yield from_plain(written.as_plain(view.rules, written(view), features))

    return module, _module


@_module.on(TURN_OPENED)
def _turn_begins(tx: Transaction) -> None:
    if defined(tx).rules:
        tx.then(calendar.Announce("turn_begins"))


@_module.adds(LAST_STEPS)
def _turn_ends(view: View) -> Iterator[Step]:
    if defined(view).rules:
        yield calendar.Announce("turn_ends")


@_module.on(FLAG_RAISED)
def _ground_gained(tx: Transaction, player: str, territory: str, former: str) -> None:
    if defined(tx).rules:
        calendar.ground_gained(tx, player, territory, former)


@_module.on(BATTLE_FOUGHT)
def _battle_fought(tx: Transaction, battle: Battle) -> None:
    if defined(tx).rules:
        calendar.battle_fought(tx, battle)


@_module.adds(EXTRA_POINTS)
def _army_size(view: View, battle: Battle, player: str) -> list[Bonus]:
    return modifiers(view, "army_size", scene_of(battle, player)) if defined(view).modifiers else []


@_module.adds(EXTRA_INCOME)
def _income(view: View, player: str) -> list[Bonus]:
    return modifiers(view, "income", Scene(player), "rp")


@_module.adds(EXTRA_STEPS)
def _speed(view: View, detachment: Detachment) -> Iterator[int]:
    if defined(view).modifiers:
        scene = Scene(detachment.owner, detachment.territory)
        yield from (bonus.amount for bonus in modifiers(view, "speed", scene))


@_module.adds(SPARED)
def _unchallenged(view: View, player: str) -> Iterator[tuple[str, str]]:
    if defined(view).bans:
        yield from _forbidden(view, "challenge", player, control(view).holders)


@_module.adds(UNCLAIMABLE)
def _unclaimable(view: View, player: str) -> Iterator[tuple[str, str]]:
    if defined(view).bans and view.turn and player:
        yield from _forbidden(view, "claim", player, control(view).empty)


def _forbidden(
    view: View, deed: str, player: str, among: Iterable[str]
) -> Iterator[tuple[str, str]]:
    for territory in among:
        if ban := banned(view, deed, Scene(player, territory, control(view).holders[territory])):
            yield territory, f"Forbidden by your club's rule “{ban}”."


@_module.adds(STANDING_ORDERS)
def _choices(view: View) -> Iterator[StandingOrder]:
    if defined(view).rules:
        yield choosing.CHOICES
