"""Challenges are fought by detachments, though nobody moves."""

from collections.abc import Iterator

from forlorn.campaign.asking import line_of
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.plan import PROVISOS
from forlorn.campaign.prompts import Answer, Choose
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import engage, free_detachments, is_waiting
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    detachments_of,
    enemies_in,
    kind_of,
    standing_in,
    whose,
)
from forlorn.rules.mechanics.battles.battle import CHALLENGE, Battle, Result, Stake
from forlorn.rules.mechanics.battles.hooks import STAKES
from forlorn.rules.mechanics.challenges import hooks
from forlorn.rules.mechanics.challenges.challenging import Challenge
from forlorn.rules.mechanics.challenges.spoils import at_stake
from forlorn.rules.mechanics.fighting.retreats import havens
from forlorn.rules.mechanics.fighting.stacking import stacking_note
from forlorn.rules.mechanics.movement.attacks import INVASION, LABELS, name_fighter
from forlorn.rules.mechanics.movement.hooks import BATTLE_COSTS, DEFENCE_COSTS
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.words import listed

module = Module()


def _alive(view: View, player: str) -> list[Detachment]:
    return [detachment for detachment in detachments_of(view, player) if detachment.territory]


def _needs_a_loan(view: View, player: str) -> bool:
    return not flags_of(view, player) and all(each.kind != COMBAT for each in _alive(view, player))


def _candidates(view: View, battle: Battle, player: str) -> list[Detachment]:
    free = free_detachments(view, player)
    if player == battle.attacker:
        return [each for each in free if each.kind == COMBAT]
    return [each for each in free if each.territory == battle.territory] or free


@module.adds(hooks.CANNOT_CHALLENGE)
def _no_challenger(view: View, player: str) -> Iterator[str]:
    attacks = [b for b in view.all(Battle) if b.kind in LABELS and b.attacker == player]
    attacked, invaded = [b.territory for b in attacks], INVASION in [b.kind for b in attacks]
    combat = (each for each in _alive(view, player) if each.kind == COMBAT)
    if invaded or any(each.territory in attacked or is_waiting(view, each) for each in combat):
        yield "their invasion is their challenge"
    free = free_detachments(view, player)
    if all(each.kind != COMBAT for each in free) and not _needs_a_loan(view, player):
        yield "they have no Combat Force free"


@module.adds(PROVISOS)
def _invasion_comes_first(view: View, step: Question) -> Iterator[str]:
    forces = _alive(view, step.actor) if isinstance(step, Challenge) else []
    if any(each.kind == COMBAT and enemies_in(view, each.owner, each.territory) for each in forces):
        yield "Only if your invasion meets no enemy"


def _may_yet_challenge(view: View, player: str) -> bool:
    to_come = view.clock.phase == "movement" or Challenge(player) in line_of(view)
    return to_come and not hooks.CANNOT_CHALLENGE(view, player)


def _is_the_last_challenger(view: View, detachment: Detachment) -> bool:
    free = [each for each in free_detachments(view, detachment.owner) if each.kind == COMBAT]
    return free == [detachment] and _may_yet_challenge(view, detachment.owner)


@module.adds(DEFENCE_COSTS)
def _cost_of_defending(view: View, detachment: Detachment) -> Iterator[str]:
    if _is_the_last_challenger(view, detachment):
        yield "costs you your challenge this turn"


@module.adds(BATTLE_COSTS)
def _cost_of_marching_in(view: View, detachment: Detachment, defending: bool) -> Iterator[Note]:
    invades = detachment.kind == COMBAT and not defending
    if invades and _may_yet_challenge(view, detachment.owner):
        yield Note("This is your challenge", "You make no other this turn.", icon="sword-cross")
    elif _is_the_last_challenger(view, detachment):
        yield Note("If it fights, you make no challenge this turn", icon="sword-cross")


@module.adds(hooks.CANNOT_DEFEND)
def _all_busy(view: View, player: str) -> Iterator[str]:
    if _alive(view, player) and not free_detachments(view, player):
        yield f"Every detachment of {view.name(player)} has a battle already."


@module.adds(hooks.CHALLENGE_NOTES)
def _forces(view: View, battle: Battle) -> Iterator[Note]:
    for detachment in _candidates(view, battle, battle.attacker):
        icon = kind_of(view, detachment).icon
        yield Note(
            f"Your {detachment.name} fights",
            f"It stays at {view.map.called(detachment.territory)}.",
            icon=icon,
        )
        if stacking := stacking_note(view, detachment, detachment.territory):
            yield stacking
    if defenders := _candidates(view, battle, battle.defender):
        names = listed((each.name for each in defenders), "or")
        yield Note("They defend with", f"{names}.", icon="shield-outline")
    else:
        yield Note("They forfeit", "They have no detachment left.", icon="flag-off", tone="good")


@module.adds(STAKES)
def _driven_off(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    """Detachments retreat if the flag under them is taken."""
    if battle.kind != CHALLENGE or not winner:
        return
    loser = battle.opponent(winner)
    for territory in at_stake(battle, winner):
        there = [each for each in standing_in(view, territory) if each.owner == loser]
        if stranded := [each.name for each in there if not havens(view, each)]:
            yield Stake(
                loser,
                "may lose",
                f"the {listed(stranded)} at {view.map.called(territory)} (no retreat)",
            )
        elif there:
            yield Stake(loser, "may have", f"to retreat from {view.map.called(territory)}")


@module.on(hooks.CHALLENGE_MADE)
def _name_forces(tx: Transaction, battle: Battle) -> None:
    if not _alive(tx, battle.defender):
        tx.update(battle, stage="final", result=Result(battle.attacker, "forfeit"))
        text = f"{tx.name(battle.defender)} has no detachment left, and forfeits."
        tx.log(EVERYONE, text, player=battle.defender, territory=battle.territory)
    if _needs_a_loan(tx, battle.attacker):
        engage(tx, battle, battle.attacker, "")
        lent_points = DETACHMENT_RULES(tx).lent_points
        text = f"{tx.name(battle.attacker)} is lent a Combat Force of {lent_points} pts."
        tx.log(EVERYONE, text, player=battle.attacker)
    tx.then(*(NameChampion(player, battle.id) for player in battle.sides))


class NameChampion(Question, frozen=True, tag="combined.name_champion"):
    battle: str

    def ask(self, view: View) -> Choose | None:
        battle = view.get(Battle, self.battle)
        if not (forces := _candidates(view, battle, self.actor)):
            return None
        rival = view.name(battle.opponent(self.actor))
        text = f"Name the detachment that fights {rival}. It stays put, and cannot stack elsewhere."
        defending = self.actor == battle.defender
        return name_fighter(view, forces, battle.territory, text, defending=defending)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = tx.get(Battle, self.battle)
        engage(tx, battle, self.actor, answer)
        verb = "attack" if self.actor == battle.attacker else "defend"
        place = tx.map.called(battle.territory)
        text = f"The {whose(tx, tx.get(Detachment, answer))} will {verb} {place}."
        tx.log(EVERYONE, text, player=self.actor, territory=battle.territory)
