"""What a club's sentences do at a shipped game's hooks. `playing.HOOKS` lists those."""

from collections.abc import Iterable, Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import STANDING_ORDERS, StandingOrder
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks import calendar, reminders  # noqa: F401 (it registers `remind`)
from forlorn.rules.custom.sentences import choosing, doing, testing  # noqa: F401 (they register)
from forlorn.rules.custom.sentences.amounts import banned, modifiers
from forlorn.rules.custom.sentences.scene import Scene, defined, scene_of
from forlorn.rules.mechanics.armies.forces import Detachment
from forlorn.rules.mechanics.armies.hooks import EXTRA_POINTS
from forlorn.rules.mechanics.battles.battle import Battle, Bonus
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT
from forlorn.rules.mechanics.challenges.hooks import SPARED
from forlorn.rules.mechanics.economy.hooks import EXTRA_INCOME
from forlorn.rules.mechanics.movement.hooks import EXTRA_STEPS
from forlorn.rules.mechanics.territory.control import control
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED, UNCLAIMABLE
from forlorn.rules.mechanics.turns.hooks import LAST_STEPS, TURN_OPENED

module = Module()


@module.on(TURN_OPENED)
def _turn_begins(tx: Transaction) -> None:
    if defined(tx).rules:
        tx.then(calendar.Announce("turn_begins"))


@module.adds(LAST_STEPS)
def _turn_ends(view: View) -> Iterator[Step]:
    if defined(view).rules:
        yield calendar.Announce("turn_ends")


@module.on(FLAG_RAISED)
def _ground_gained(tx: Transaction, player: str, territory: str, former: str) -> None:
    if defined(tx).rules:
        calendar.ground_gained(tx, player, territory, former)


@module.on(BATTLE_FOUGHT)
def _battle_fought(tx: Transaction, battle: Battle) -> None:
    if defined(tx).rules:
        calendar.battle_fought(tx, battle)


@module.adds(EXTRA_POINTS)
def _army_size(view: View, battle: Battle, player: str) -> list[Bonus]:
    return modifiers(view, "army_size", scene_of(battle, player)) if defined(view).modifiers else []


@module.adds(EXTRA_INCOME)
def _income(view: View, player: str) -> list[Bonus]:
    return modifiers(view, "income", Scene(player), "rp")


@module.adds(EXTRA_STEPS)
def _speed(view: View, detachment: Detachment) -> Iterator[int]:
    if defined(view).modifiers:
        scene = Scene(detachment.owner, detachment.territory)
        yield from (bonus.amount for bonus in modifiers(view, "speed", scene))


@module.adds(SPARED)
def _unchallenged(view: View, player: str) -> Iterator[tuple[str, str]]:
    if defined(view).bans:
        yield from _forbidden(view, "challenge", player, control(view).holders)


@module.adds(UNCLAIMABLE)
def _unclaimable(view: View, player: str) -> Iterator[tuple[str, str]]:
    if defined(view).bans and view.turn and player:
        yield from _forbidden(view, "claim", player, control(view).empty)


def _forbidden(
    view: View, deed: str, player: str, among: Iterable[str]
) -> Iterator[tuple[str, str]]:
    for territory in among:
        if ban := banned(view, deed, Scene(player, territory, control(view).holders[territory])):
            yield territory, f"Forbidden by your club's rule “{ban}”."


@module.adds(STANDING_ORDERS)
def _choices(view: View) -> Iterator[StandingOrder]:
    if defined(view).rules:
        yield choosing.CHOICES
