"""How armies come onto the map, and how they leave it."""

from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from typing import TypeVar

from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE, RuleData
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.custom.blocks.armies.army import (
    Army,
    armies_of,
    army_note,
    army_rules,
    battle_of,
    enemies_in,
    is_full,
    put_in,
    report,
    rival_at,
    scene_for,
    standing_in,
    title,
    whose,
)
from forlorn.rules.custom.blocks.order import order_of_play
from forlorn.rules.custom.schema.fields import MAX_ITEMS
from forlorn.rules.custom.sentences.amounts import figure, worth
from forlorn.rules.custom.sentences.effects import fire
from forlorn.rules.custom.sentences.scene import (
    Condition,
    Scene,
    defined,
    friends,
    home_of,
    of_kind,
    said,
)
from forlorn.rules.mechanics.territory.control import control, explaining, flags_of, owner
from forlorn.rules.mechanics.turns.attendance import is_absent, present, remaining
from forlorn.rules.mechanics.units.forces import ForceHistory
from forlorn.rules.mechanics.words import listed

T = TypeVar("T")


def army_limit(view: View, player: str) -> int:
    return min(max(0, figure(view, "army_limit", Scene(player))), MAX_ITEMS)


def enlist(tx: Transaction, player: str, *, early: bool = False) -> Army:
    """A new army, off the map, under the lowest number that is free."""
    taken = {army.number for army in armies_of(tx, player)}
    number = next(each for each in count(1) if each not in taken)
    army = Army(id=f"{player}/{number}", audience=EVERYONE, owner=player, number=number)
    _clear_states(tx, army)  # that a rule gave the last army of this number as it fell
    return tx.update(army, early=early)


def enlist_the_first(tx: Transaction, player: str) -> None:
    for _ in range(min(worth(tx, army_rules(tx).start, Scene(player)), MAX_ITEMS)):
        enlist(tx, player, early=True)


def strike_off(tx: Transaction, army: Army) -> None:
    """With nothing said, and no rule set off."""
    _clear_states(tx, army)
    tx.delete(army)
    tx.discard(ForceHistory, army.id)  # the next army to be raised takes its number


def _clear_states(tx: Transaction, army: Army) -> None:
    for condition in tx.all(Condition):
        if condition.subject == army.id:
            tx.delete(condition)


def destroy(tx: Transaction, army: Army, how: str, by: str = "") -> None:
    report(tx, army, how, news=True)
    strike_off(tx, army)
    fire(tx, "army_lost", Scene(army.owner, here=army.territory, opponent=by))
    if by:
        fire(tx, "army_destroyed", Scene(by, here=army.territory, opponent=army.owner))


def recall(tx: Transaction, army: Army, how: str) -> None:
    report(tx, army, how, news=True)
    tx.update(army, territory="", origin="", path=(), bound_for="")


def deploy(tx: Transaction, army: Army, territory: str, depth: int = 0) -> None:
    placed = tx.update(put_in(tx, army, territory), early=False, new=False)
    report(tx, placed, f"{'was raised' if army.new else 'deployed'} at {tx.map.called(territory)}")
    if army.new:
        fire(tx, "army_raised", scene_for(placed).but(depth=depth))


def recount(tx: Transaction, player: str) -> None:
    """Where armies are free, a player has just as many as their limit. The newest go first."""
    if army_rules(tx).raised != "free":
        return
    armies, limit = armies_of(tx, player), army_limit(tx, player)
    for army in armies[limit:]:
        if not battle_of(tx, army):
            report(tx, army, f"stood down, since the limit is {limit}", news=True)
            strike_off(tx, army)
    for _ in range(len(armies), limit):
        enlist(tx, player)


def in_rounds(queues: Sequence[Sequence[T]]) -> Iterator[T]:
    """One from each player in turn."""
    return (each for lap in zip_longest(*queues) for each in lap if each)


def deployments(view: View, player: str, *, early: bool = False) -> list["Deploy"]:
    """With `early`, only those that do not wait for a deployment phase."""
    waiting = (army for army in armies_of(view, player) if not army.territory)
    return [Deploy(player, army.id) for army in waiting if army.early or not early]


class RaiseFirstArmies(Step, frozen=True, tag="custom.first_armies"):
    def run(self, tx: Transaction) -> None:
        for player in remaining(tx):
            enlist_the_first(tx, player)
        tx.then(*in_rounds([deployments(tx, player) for player in remaining(tx)]))


class CallDeployment(Step, frozen=True, tag="custom.deployment"):
    def run(self, tx: Transaction) -> None:
        for player in present(tx):
            recount(tx, player)
        if any(deployments(tx, player) for player in present(tx)):
            tx.then(*in_rounds([deployments(tx, player) for player in order_of_play(tx)]))


def _bases(view: View, army: Army) -> list[str]:
    """Its home, and its side's ground of the right kinds. With neither, what is left to it."""
    player, kinds, home = army.owner, army_rules(view).deploy_at, home_of(view, army.owner)
    at_home = [home] if home and not rival_at(view, player, home) else []
    side = (player, *friends(view, player))
    ground = [t for each in view.players if each.id in side for t in flags_of(view, each.id)]
    fit = set[str]().union(*(of_kind(view, kind) if kind else ground for kind in kinds))
    bases = at_home + [each for each in ground if each != home and each in fit]
    return bases or list(flags_of(view, player) or ground or control(view).empty)


def _no_room(view: View, army: Army, territory: str) -> str:
    if enemies_in(view, army.owner, territory):
        return said(view, "An enemy <army> stands there.")
    most = worth(view, army_rules(view).deploy_limit, scene_for(army, territory))
    if is_full(view, army, territory) or 0 < most <= len(standing_in(view, territory)):
        return said(view, "It has room for no more <armies>.")
    return ""


def places_for(view: View, army: Army) -> list[str]:
    """Where no base has room, and no limit is set on deploying, its ground beside one will do."""
    bases = _bases(view, army)
    free = [territory for territory in bases if not _no_room(view, army, territory)]
    if free or army_rules(view).deploy_limit:
        return free
    beside = dict.fromkeys(near for base in bases for near in view.map.neighbours(base))
    return [t for t in beside if owner(view, t) == army.owner and not _no_room(view, army, t)]


@common(RuleData)
def _where_to_deploy(view: View) -> str:
    kinds = defined(view).names("tile", "building", "group", "state", "region")
    places = ["your home", *(kinds[kind] for kind in army_rules(view).deploy_at)]
    return said(view, "<Armies> deploy where there is room, at ") + f"{listed(places, 'or')}."


class Deploy(Question, frozen=True, tag="custom.deploy"):
    army: str
    depth: int = 0  # of the rule that raised it

    @property
    def subject(self) -> str:
        return self.army

    def ask(self, view: View) -> PickTerritory | None:
        army = view.find(Army, self.army)
        if not army or army.territory or is_absent(view, self.actor):
            return None
        if not (legal := places_for(view, army)):
            return None
        rule, home = _where_to_deploy(view), home_of(view, army.owner)
        return PickTerritory(
            title=f"Deploy {title(view, army)}",
            text=rule if home else "Pick where it begins.",
            topic="Deployment",
            about=[army_note(view, army)],
            legal=[home] if home in legal and not view.turn else legal,
            why_not=explaining(view, lambda there: _no_room(view, army, there) or rule),
            merit=lambda there: _openings(view, army, there),
            confirm="Deploy",
        )

    def why_skipped(self, view: View) -> str:
        army = view.find(Army, self.army)
        waits = army and not (army.territory or is_absent(view, self.actor))
        return f"{whose(view, army)} has nowhere to deploy, and waits." if army and waits else ""

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        deploy(tx, tx.get(Army, self.army), answer, self.depth)


def _openings(view: View, army: Army, territory: str) -> float:
    """The suggestion is the base with most to take nearby, and fewest armies."""
    near = view.map.steps(territory, limit=2)
    side, holders = (army.owner, *friends(view, army.owner)), control(view).holders
    to_take = len([each for each in near if holders[each] not in side])
    return to_take / (1 + len(standing_in(view, territory)))
