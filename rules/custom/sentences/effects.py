"""Setting rules off, and carrying out their effects one step at a time."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, Final

from forlorn.campaign.records import EVERYONE, Record, RuleData
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common_for
from forlorn.rules.custom.schema.effects import AnyEffect, Effect
from forlorn.rules.custom.schema.fields import MAX_CHAIN, MAX_DEPTH, MAX_TOTAL
from forlorn.rules.custom.schema.sentences import Rule
from forlorn.rules.custom.sentences.amounts import (
    F,
    banned,
    has_bans,
    holds,
    occasions,
    registering,
)
from forlorn.rules.custom.sentences.counting import Happened
from forlorn.rules.custom.sentences.scene import Scene, defined, said
from forlorn.rules.mechanics.territory.control import owner, raise_flag
from forlorn.rules.mechanics.words import count, singular

Rest = tuple[AnyEffect, ...]

_DOES: Final[dict[object, Callable[[Transaction, Any, Scene, str], Scene | None]]] = {}
_BRANCHES: Final[dict[object, Callable[[Transaction, Any, Scene, str, Rest], None]]] = {}
# An effect sets rules off through mechanics that know nothing of scenes.
_DEPTH: Final = ContextVar("depth of the effect under way", default=0)


class Chain(Record, frozen=True, kw_only=True, tag="custom.chain"):
    """How many rules other rules have set off in a turn."""

    turn: int
    length: int


class Spent(Record, frozen=True, kw_only=True, tag="custom.spent"):
    """A rule with a limit has acted. Its id is the rule's name, and any player whom that binds."""

    turn: int


def does(kind: type[Effect]) -> Callable[[F], F]:
    """For a function of `tx`, the effect, a scene and the rule's name. It may give a new scene."""
    return registering(_DOES, kind)


def branches(kind: type[Effect]) -> Callable[[F], F]:
    """As `does`, but it is also given the effects after it, and must see to those."""
    return registering(_BRANCHES, kind)


class Perform(Step, frozen=True, tag="custom.perform"):
    effects: Rest
    scene: Scene
    name: str

    def run(self, tx: Transaction) -> None:
        effect, rest, scene = self.effects[0], self.effects[1:], self.scene
        token = _DEPTH.set(scene.depth)
        try:
            if not holds(tx, effect.only_if, scene):
                perform(tx, rest, scene, self.name)
            elif branch := _BRANCHES.get(type(effect)):
                branch(tx, effect, scene, self.name, rest)
            else:
                after = _DOES[type(effect)](tx, effect, scene, self.name)
                perform(tx, rest, after or scene, self.name)
        finally:
            _DEPTH.reset(token)


def perform(tx: Transaction, effects: Sequence[AnyEffect], scene: Scene, name: str) -> None:
    """Queue them. `name` is the reason that the log and the ledger give."""
    if effects:
        tx.then(Perform(tuple(effects), scene, name))


def fire(tx: Transaction, moment: str, scene: Scene, of: str = "") -> None:
    """Conditions are read now, so that no rule depends on another that shares its moment."""
    if not moment.startswith("phase_"):
        id = f"{scene.you}/{moment}"
        so_far, turn = tx.find(Happened, id) or Happened(id=id, audience=EVERYONE), tx.turn
        ever, that_turn = so_far.ever + 1, so_far.that_turn + 1 if so_far.turn == turn else 1
        tx.put(Happened(id=id, audience=EVERYONE, ever=ever, turn=turn, that_turn=that_turn))
    for rule in _rules_at(tx, moment):
        for there in occasions(tx, rule, scene, of):
            if _spend(tx, rule, scene.you):
                set_off(tx, rule.then, there, rule.name)


@common_for(RuleData)
def _rules_at(view: View, moment: str) -> Sequence[Rule]:
    return [rule for rule in defined(view).rules if rule.when == moment]


def _spend(tx: Transaction, rule: Rule, player: str) -> bool:
    """Whether its limit lets it act, which then counts against that."""
    if rule.limit == "no_limit":
        return True
    id = f"{rule.name}/{player if 'each' in rule.limit else ''}"
    if (spent := tx.find(Spent, id)) and (spent.turn == tx.turn or "turn" not in rule.limit):
        return False
    tx.put(Spent(id=id, audience=EVERYONE, turn=tx.turn))
    return True


def set_off(tx: Transaction, effects: Sequence[AnyEffect], scene: Scene, name: str) -> None:
    """As `perform`, for a rule or a table that another may have set off."""
    depth = 1 + max(scene.depth, _DEPTH.get())
    chain = tx.find(Chain, "")
    length = chain.length if chain and chain.turn == tx.turn else 0
    if depth > 1:
        tx.put(Chain(id="", audience=EVERYONE, turn=tx.turn, length=length + 1))
    if depth > 1 and length >= MAX_CHAIN:
        if length == MAX_CHAIN:
            why = f"Rules have set each other off {MAX_CHAIN} times this <turn>, and stop at "
            tx.log(EVERYONE, f"{said(tx, why)}“{name}”.", headline=True)
    elif depth > MAX_DEPTH:
        text = f"Rules have set each other off {MAX_DEPTH} deep, and stop at “{name}”."
        tx.log(EVERYONE, text, player=scene.you, headline=True)
    else:
        perform(tx, effects, scene.but(depth=depth), name)


def gain(tx: Transaction, player: str, currency: str, amount: int, reason: str) -> int:
    """A negative amount is a loss, which stops at 0. It gives the change that it made."""
    had, money = tx.total(player, currency), defined(tx).currencies[currency].name
    if amount > 0 and (ban := banned(tx, "gain", Scene(player), currency)):
        tx.log(EVERYONE, f"{ban}: {tx.name(player)} gained no {money}.", player=player)
        return 0
    if amount := min(max(amount, -max(had, 0)), MAX_TOTAL - had):
        tx.award(player, currency, amount, "rule", reason)
        change = (
            f"{'gained' if amount > 0 else 'lost'} {count(abs(amount), singular(money), money)}"
        )
        tx.log(EVERYONE, f"{reason}: {tx.name(player)} {change}.", player=player)
    return amount


def barred(view: View, player: str, territory: str) -> str:
    """The name of a ban on this player's taking it, or ""."""
    holder = owner(view, territory)
    return banned(view, "capture" if holder else "claim", Scene(player, territory, holder))


def may_be_barred(view: View) -> bool:
    return has_bans(view, "capture") or has_bans(view, "claim")


def take(tx: Transaction, player: str, territory: str, how: str) -> bool:
    """`how` finishes the log's sentence: "took". It says whether the territory changed hands."""
    if not territory or owner(tx, territory) == player:
        return False
    if ban := barred(tx, player, territory):
        text = f"{ban}: {tx.name(player)} could not take {tx.map.called(territory)}."
        tx.log(EVERYONE, text, player=player, territory=territory)
        return False
    raise_flag(tx, player, territory, how)
    return True
