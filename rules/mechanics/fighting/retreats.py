"""Falling back, or being annihilated for want of anywhere to go."""

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.annihilation import annihilate
from forlorn.rules.mechanics.armies.detachment_rules import RECON
from forlorn.rules.mechanics.armies.engagements import Lock, battles_of, fighter, is_locked
from forlorn.rules.mechanics.armies.forces import (
    DETACHMENTS,
    Detachment,
    enemies_in,
    force_note,
    put_in,
    standing_in,
    whose,
)
from forlorn.rules.mechanics.battles.battle import CHALLENGE, FRIENDLY, Battle, Stake, battles
from forlorn.rules.mechanics.battles.hooks import BATTLE_SETTLED
from forlorn.rules.mechanics.territory.control import explaining, flags_of, nearest, owner
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.turns.attendance import has_left

module = Module()


def havens(view: View, detachment: Detachment) -> list[str]:
    """Friendly territory with no enemy in it: adjacent, or for Reconnaissance the nearest."""
    here = detachment.territory
    steps = view.map.steps(here, limit=None if detachment.kind == RECON else 1)
    in_reach = [flag for flag in _safe(view, detachment) if flag in steps]
    return nearest(view, here, in_reach) if detachment.kind == RECON else in_reach


def refuges(view: View, detachment: Detachment) -> list[str]:
    """The nearest friendly territory with no enemy in it, on any body."""
    return nearest(view, detachment.territory, _safe(view, detachment))


def _safe(view: View, detachment: Detachment) -> list[str]:
    return DETACHMENTS.refuges(view, detachment, flags_of(view, detachment.owner))


def _cause(view: View, detachment: Detachment) -> Battle | None:
    """The battle whose result is being applied, or the carried one that put off this retreat."""
    lock = view.find(Lock, detachment.id)
    if lock and lock.overrun and (carried := view.get(Battle, lock.battle)).stage == "settled":
        return carried
    final = (battle for battle in battles(view) if battle.stage == "final")
    return min(final, key=lambda b: b.kind in (CHALLENGE, FRIENDLY) and not b.carried, default=None)


def _is_spared(view: View, detachment: Detachment) -> bool:
    """Only a side that fought a battle and did not win it risks annihilation."""
    battle, player = _cause(view, detachment), detachment.owner
    if battle is None:
        return False
    return not battle.fought or player not in battle.sides or player == battle.winner


@module.on(FLAG_RAISED)
def _lose_the_ground(tx: Transaction, player: str, territory: str, former: str) -> None:
    for detachment in standing_in(tx, territory):
        if detachment.owner == former:
            beaten = any(
                battle.stage == "final" and (battle.winner, battle.loser) == (player, former)
                for battle in battles_of(tx, detachment)
            )
            tx.then(Retreat(detachment.id, territory, beaten))


@module.on(BATTLE_SETTLED)
def _release_the_overrun(tx: Transaction, battle: Battle) -> None:
    for lock in tx.all(Lock):
        if lock.battle == battle.id and lock.overrun:
            detachment = tx.get(Detachment, lock.id)
            if detachment.territory and owner(tx, detachment.territory) != detachment.owner:
                tx.then(Retreat(detachment.id, detachment.territory))


class Retreat(Step, frozen=True, tag="detachments.retreat"):
    detachment: str
    territory: str
    beaten: bool = False  # it lost the battle itself, so a Reconnaissance Force must roll

    def run(self, tx: Transaction) -> None:
        detachment = tx.get(Detachment, self.detachment)
        if detachment.territory != self.territory:
            return
        if is_locked(tx, detachment):
            tx.update(tx.get(Lock, detachment.id), overrun=True)
            text = f"The {whose(tx, detachment)} stays until its carried-over battle is settled."
            tx.log(EVERYONE, text, player=detachment.owner, territory=self.territory)
            return
        player, spared = detachment.owner, _is_spared(tx, detachment)
        if self.beaten and detachment.kind == RECON and not spared:
            purpose = f"Escape of the {whose(tx, detachment)}"
            key = [("1", "annihilated"), ("2–6", "it gets away")]
            if tx.roll(EVERYONE, "D6", purpose, by=player, subject=detachment.id, key=key) == 1:
                annihilate(tx, detachment, "it was caught as it fled")
                return
            tx.log(EVERYONE, f"The {whose(tx, detachment)} got away.", player=detachment.owner)
        ways = refuges(tx, detachment) if spared else havens(tx, detachment)
        if ways and has_left(tx, player):
            withdraw(tx, detachment, max(ways, key=DETACHMENTS.safety(tx, player)), "retreated")
        elif ways:
            tx.then(FallBack(player, detachment.id))
        elif spared:
            _shelter(tx, detachment)
        else:
            annihilate(tx, detachment, "it had no friendly territory to retreat to")


def _shelter(tx: Transaction, detachment: Detachment) -> None:
    player, here = detachment.owner, detachment.territory
    fate = f"stays at {tx.map.called(here)}"
    if owner(tx, here) != player:
        fate = "waits off the map for the next Supply"
        tx.update(detachment, territory="", came_from="", in_orbit=True)
    text = f"The {whose(tx, detachment)} has nowhere to retreat, and {fate}."
    tx.log(EVERYONE, text, player=player, territory=here, headline=True)


class StepBack(Step, frozen=True, tag="detachments.step_back"):
    """After a draw the attacker goes back the way it came, or else retreats with no roll."""

    detachment: str

    def run(self, tx: Transaction) -> None:
        detachment = tx.get(Detachment, self.detachment)
        if can_step_back(tx, detachment):
            withdraw(tx, detachment, detachment.came_from, "stepped back")
        elif detachment.territory:
            tx.then(Retreat(detachment.id, detachment.territory))


def can_step_back(view: View, detachment: Detachment) -> bool:
    player, back = detachment.owner, detachment.came_from
    return bool(back) and owner(view, back) in ("", player) and not enemies_in(view, player, back)


def step_back_stake(view: View, battle: Battle) -> Stake:
    """For an attacker who draws, or is repulsed from ground that is never claimed."""
    attacker = fighter(view, battle, battle.attacker)
    if not attacker or not attacker.territory or can_step_back(view, attacker):
        return Stake(battle.attacker, "step", "back")
    if havens(view, attacker):
        return Stake(battle.attacker, "retreat")
    return Stake(battle.attacker, "face", "annihilation, having nowhere to retreat")


class FallBack(Question, frozen=True, tag="detachments.fall_back"):
    detachment: str
    optional: bool = False  # a Reconnaissance Force that won may stay

    def ask(self, view: View) -> PickTerritory | None:
        detachment = view.get(Detachment, self.detachment)
        if not detachment.territory:
            return None
        close = havens(view, detachment)
        if not (legal := close if self.optional else refuges(view, detachment)):
            return None
        where = "an adjacent" if close and detachment.kind != RECON else "the nearest"
        rule = f"to {where} territory of yours that holds no enemy."
        text = f"Your {detachment.name} must go {rule}"
        if self.optional:
            text = f"Your {detachment.name} may go {rule} If it stays, it is out of supply."
        return PickTerritory(
            title="Slip away?" if self.optional else "Retreat",
            text=text,
            topic="Retreats",
            about=[force_note(view, detachment)],
            territory=detachment.territory,
            legal=legal,
            merit=DETACHMENTS.safety(view, self.actor),
            why_not=explaining(view, lambda _: f"No refuge: it goes {rule}"),
            decline="Stay" if self.optional else "",
            confirm="Fall back",
        )

    def why_skipped(self, view: View) -> str:
        detachment = view.get(Detachment, self.detachment)
        if not detachment.territory:
            return ""
        return f"The {whose(view, detachment)} stays: it can reach no friendly territory."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        detachment = tx.get(Detachment, self.detachment)
        if answer:
            withdraw(tx, detachment, answer, "slipped away" if self.optional else "retreated")
        else:
            text = f"The {whose(tx, detachment)} stayed at {tx.map.called(detachment.territory)}."
            tx.log(EVERYONE, text, player=self.actor, territory=detachment.territory)


def withdraw(tx: Transaction, detachment: Detachment, territory: str, verb: str) -> None:
    left, reached = tx.map.called(detachment.territory), tx.map.called(territory)
    text = f"The {whose(tx, detachment)} {verb} from {left} to {reached}."
    player = detachment.owner
    tx.log(EVERYONE, text, player=player, news_for=(player,), territory=territory)
    put_in(tx, detachment, territory)
