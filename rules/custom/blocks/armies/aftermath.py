"""What a battle between armies does: the winner takes the ground, and the rest fall back."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    ARMIES,
    COLLISION,
    Army,
    Meeting,
    army_note,
    army_rules,
    enemies_in,
    existing,
    in_battle,
    is_full,
    put_in,
    report,
    scene_for,
    standing_in,
    title,
)
from forlorn.rules.custom.blocks.armies.exploring import explore, is_unexplored
from forlorn.rules.custom.blocks.armies.marching import claim
from forlorn.rules.custom.blocks.armies.mustering import destroy, recall
from forlorn.rules.custom.blocks.armies.routes import crossing
from forlorn.rules.custom.blocks.conquest.spoils import Capture
from forlorn.rules.custom.sentences.amounts import banned
from forlorn.rules.custom.sentences.effects import barred, fire
from forlorn.rules.custom.sentences.scene import defined, said
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, BATTLE_SETTLED, STAKES
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.control import explaining, owner
from forlorn.rules.mechanics.territory.hooks import NO_ENTRY
from forlorn.rules.mechanics.turns.attendance import has_left, is_absent

_FATES: Final = {
    "retreats": ("retreat", ""),
    "goes_back": ("fall", "back"),
    "leaves_the_map": ("leave", "the map until <armies> next deploy"),
    "destroyed": ("lose", "each <army> there"),
}

module = Module()


def _fighters(view: View, battle: Battle, side: str) -> list[Army]:
    """Those that are still there."""
    ids = view.get(Meeting, battle.id).fighting[side]
    return [army for army in existing(view, ids) if army.territory == battle.territory]


def _is_at_stake(view: View, winner: str, territory: str) -> bool:
    holder = owner(view, territory)
    return not (is_friend(view, winner, holder) or has_left(view, holder))


def _gives_way(view: View, battle: Battle, side: str) -> bool:
    """After a draw. Where all go back, that is also up to each army."""
    draw = army_rules(view).draw
    if draw == "only_holder_stays":
        return not is_friend(view, side, owner(view, battle.territory))
    return draw == "all_go_back" or (draw == "attacker_goes_back" and side != battle.defender)


def _would_fight(view: View, draft: Battle, side: str) -> bool:
    """Whether it has an army to lose. A defender may have only the ground itself."""
    there = standing_in(view, draft.territory)
    return side != draft.defender or any(is_friend(view, side, army.owner) for army in there)


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if battle.kind != COLLISION:
        return
    meeting, rules = view.find(Meeting, battle.id), army_rules(view)  # a draft has no meeting
    if winner:
        here = battle.territory
        takes = _is_at_stake(view, winner, here) and not barred(view, winner, here)
        verb = "take" if takes else "hold"
        if takes and defined(view).results.capture and owner(view, here):
            verb = "may roll for"
        yield Stake(winner, verb, view.map.called(battle.territory))
    for side in battle.rivals(winner):
        if not (meeting.fighting[side] if meeting else _would_fight(view, battle, side)):
            continue
        if winner:
            verb, rest = _FATES[rules.loser]
            there = _fighters(view, battle, side) if meeting and rules.loser == "retreats" else ()
            if there and not any(_ground_beside(view, battle, army) for army in there):
                verb, rest = "lose", "each <army> there, having nowhere to retreat to"
            yield Stake(side, verb, said(view, rest))
        elif _gives_way(view, battle, side):
            stays = rules.draw == "all_go_back" and meeting
            if not stays or any(army.origin for army in _fighters(view, battle, side)):
                yield Stake(side, "fall", "back")


@module.on(BATTLE_DECIDED)
def _take_the_ground(tx: Transaction, battle: Battle) -> None:
    winner, here = battle.winner, battle.territory
    if battle.kind != COLLISION or not winner or not _is_at_stake(tx, winner, here):
        return
    meeting = tx.get(Meeting, battle.id)
    beaten = {id for side in battle.rivals(winner) for id in meeting.fighting[side]}
    if all(army.id in beaten for army in enemies_in(tx, winner, here)):
        tx.then(Capture(winner, here))


@module.on(BATTLE_SETTLED)
def _part_the_armies(tx: Transaction, battle: Battle) -> None:
    if battle.kind != COLLISION:
        return
    rules, winner = army_rules(tx), battle.winner
    for side in battle.rivals(winner):
        for army in _fighters(tx, battle, side):
            if winner and rules.loser == "destroyed":
                destroy(tx, army, "was destroyed", winner)
            elif winner and rules.loser == "leaves_the_map":
                recall(tx, army, "was beaten, and left the map")
            elif winner or (
                _gives_way(tx, battle, side) and (army.origin or rules.draw != "all_go_back")
            ):
                tx.then(Retreat(army.owner, army.id, battle.id), GiveWay(army.id, battle.id))
    if winner:
        tx.then(*(PressOn(army.id) for army in _fighters(tx, battle, winner) if army.bound_for))


def _shut(view: View, battle: Battle, army: Army, territory: str) -> str:
    """Why it cannot fall back there, or ""."""
    winners = _fighters(view, battle, battle.winner) if battle.winner else ()
    if any(territory == (each.came_from if each.origin else each.bound_for) for each in winners):
        return "The winner came from there, or is on the way there."
    if enemies_in(view, army.owner, territory):
        return said(view, "An enemy <army> stands there.")
    if is_full(view, army, territory):
        return said(view, "It has room for no more <armies>.")
    if ban := banned(view, "enter", scene_for(army, territory)):
        return f"{ban}: it cannot enter."
    return dict(NO_ENTRY(view, army.owner)).get(territory, "")


def refuges(view: View, battle: Battle, army: Army) -> list[str]:
    goes_back = not battle.winner or army_rules(view).loser == "goes_back"
    if goes_back and army.origin and not _shut(view, battle, army, army.origin):
        return [army.origin]
    return _ground_beside(view, battle, army)


def _ground_beside(view: View, battle: Battle, army: Army) -> list[str]:
    rules, here = army_rules(view), army.territory
    beside = [t for t in view.map.neighbours(here) if crossing(view, army, here, t).cost]
    free = [territory for territory in beside if not _shut(view, battle, army, territory)]
    return ARMIES.refuges(view, army, free, or_any=rules.retreat_to == "own_ground_if_possible")


class Retreat(Question, frozen=True, tag="custom.retreat"):
    army: str
    battle: str

    def ask(self, view: View) -> PickTerritory | None:
        army, battle = view.find(Army, self.army), view.get(Battle, self.battle)
        if not army or army.territory != battle.territory or is_absent(view, self.actor):
            return None
        if not (legal := refuges(view, battle, army)):
            return None
        rule = said(
            view, "It falls back to a <territory> beside it, and on its own side if it can."
        )
        return PickTerritory(
            title=f"Fall back with {title(view, army)}",
            text=rule,
            topic="Results",
            about=[army_note(view, army)],
            territory=army.territory,
            legal=legal,
            why_not=explaining(view, lambda there: _shut(view, battle, army, there) or rule),
            merit=ARMIES.safety(view, army.owner),
            confirm="Fall back",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _fall_back(tx, tx.get(Battle, self.battle), tx.get(Army, self.army), answer)


def _fall_back(tx: Transaction, battle: Battle, army: Army, refuge: str) -> None:
    army = tx.update(put_in(tx, army, refuge), origin="", bound_for="")
    report(tx, army, f"fell back to {tx.map.called(refuge)}", news=True)
    if is_unexplored(tx, refuge):
        explore(tx, scene_for(army))
    side = next(s for s, ids in tx.get(Meeting, battle.id).fighting.items() if army.id in ids)
    fire(tx, "army_retreats", in_battle(battle, side, army).but(here=refuge))


class GiveWay(Step, frozen=True, tag="custom.give_way"):
    """It follows a retreat, which is not asked of the absent, or if there is nowhere to go."""

    army: str
    battle: str

    def run(self, tx: Transaction) -> None:
        army, battle = tx.find(Army, self.army), tx.get(Battle, self.battle)
        if not army or army.territory != battle.territory:
            return
        if free := refuges(tx, battle, army):
            _fall_back(tx, battle, army, free[0])
        else:
            foes = (side for side in battle.sides if not is_friend(tx, army.owner, side))
            by = battle.winner or next(foes, "")
            destroy(tx, army, "had nowhere to fall back to, and was destroyed", by)


class PressOn(Step, frozen=True, tag="custom.press_on"):
    """An army that was met head on, and won, goes where it was going."""

    army: str

    def run(self, tx: Transaction) -> None:
        army = tx.find(Army, self.army)
        if not (army and (end := army.bound_for)):
            return
        if not (enemies_in(tx, army.owner, end) or is_full(tx, army, end)):
            army = tx.update(put_in(tx, army, end), bound_for="")
            report(tx, army, f"pressed on to {tx.map.called(end)}")
            fire(tx, "army_enters", scene_for(army))
            claim(tx, army.owner, end)
