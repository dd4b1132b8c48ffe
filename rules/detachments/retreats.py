"""Falling back, or being annihilated for want of anywhere to go."""

from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.battles.battle import Battle
from forlorn.rules.battles.results import BATTLE_SETTLED
from forlorn.rules.core.ground import FLAG_RAISED, explaining, flags_of, owner
from forlorn.rules.detachments.book import RECON
from forlorn.rules.detachments.engagements import Lock, battles_of, is_locked
from forlorn.rules.detachments.forces import (
    Detachment,
    annihilate,
    enemies_in,
    force_note,
    put_in,
    standing_in,
    whose,
)

module = Module()


def havens(view: View, detachment: Detachment) -> list[str]:
    """Friendly territory with no enemy in it: adjacent, or for Reconnaissance the nearest."""
    player, here = detachment.owner, detachment.territory
    steps = view.map.steps(here, limit=None if detachment.kind == RECON else 1)
    safe = [
        flag
        for flag in flags_of(view, player)
        if flag != here and flag in steps and not enemies_in(view, player, flag)
    ]
    nearest = min((steps[flag] for flag in safe), default=0)
    return [flag for flag in safe if steps[flag] == nearest]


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
        if self.beaten and detachment.kind == RECON:
            purpose = f"Escape of the {whose(tx, detachment)}"
            key, player = [("1", "annihilated"), ("2–6", "it gets away")], detachment.owner
            if tx.roll(EVERYONE, "D6", purpose, by=player, subject=detachment.id, key=key) == 1:
                annihilate(tx, detachment, "it was caught as it fled")
                return
            tx.log(EVERYONE, f"The {whose(tx, detachment)} got away.", player=detachment.owner)
        if havens(tx, detachment):
            tx.then(FallBack(detachment.owner, detachment.id))
        else:
            annihilate(tx, detachment, "it had no friendly territory to retreat to")


class StepBack(Step, frozen=True, tag="detachments.step_back"):
    """After a draw the attacker goes back the way it came, or else retreats with no roll."""

    detachment: str

    def run(self, tx: Transaction) -> None:
        detachment = tx.get(Detachment, self.detachment)
        player, back = detachment.owner, detachment.came_from
        if not detachment.territory:
            return
        if back and owner(tx, back) in ("", player) and not enemies_in(tx, player, back):
            withdraw(tx, detachment, back, "stepped back")
        else:
            tx.then(Retreat(detachment.id, detachment.territory))


class FallBack(Question, frozen=True, tag="detachments.fall_back"):
    detachment: str
    optional: bool = False  # a Reconnaissance Force that won may stay

    def ask(self, view: View) -> PickTerritory | None:
        detachment = view.get(Detachment, self.detachment)
        if not detachment.territory or not (legal := havens(view, detachment)):
            return None
        where = "the nearest" if detachment.kind == RECON else "an adjacent"
        rule = f"to {where} territory of yours that holds no enemy."
        return PickTerritory(
            title="Slip away?" if self.optional else "Retreat",
            text=f"Your {detachment.name} {'may' if self.optional else 'must'} go {rule}",
            topic="Retreats",
            about=[force_note(view, detachment)],
            territory=detachment.territory,
            legal=legal,
            why_not=explaining(view, lambda _: f"No refuge: it goes {rule}"),
            decline="Stay" if self.optional else "",
            confirm="Fall back",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer:
            verb = "slipped away" if self.optional else "retreated"
            withdraw(tx, tx.get(Detachment, self.detachment), answer, verb)


def withdraw(tx: Transaction, detachment: Detachment, territory: str, verb: str) -> None:
    text = f"The {whose(tx, detachment)} {verb} from {detachment.territory} to {territory}."
    player = detachment.owner
    tx.log(EVERYONE, text, player=player, news_for=(player,), territory=territory)
    put_in(tx, detachment, territory)
