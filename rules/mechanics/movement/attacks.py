"""One attack on a territory: who fights for each side, and in what kind of battle."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, RECON
from forlorn.rules.mechanics.armies.engagements import engage, is_locked, supported_by
from forlorn.rules.mechanics.armies.forces import Detachment, kind_of, standing_in, whose
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.economy.income import yield_of
from forlorn.rules.mechanics.movement.hooks import DEFENCE_COSTS
from forlorn.rules.mechanics.scouting.exploration import resource_in
from forlorn.rules.mechanics.territory.control import body_of, flags_of, owner
from forlorn.rules.mechanics.turns.attendance import is_absent
from forlorn.rules.mechanics.words import listed

INVASION, RAID, SABOTAGE, RECON_MISSION = "invasion", "raid", "sabotage", "recon"
LABELS: Final = {
    INVASION: "Invasion",
    RAID: "Raid",
    SABOTAGE: "Sabotage",
    RECON_MISSION: "Recon mission",
}
ASSAULT: Final = "assault"


def marched_from(view: View, attacker: Detachment, territory: str) -> str:
    return attacker.came_from if attacker.came_from in view.map.neighbours(territory) else ""


def draft_attack(
    view: View, territory: str, attacker: Detachment, defender: Detachment, mission: str = RAID
) -> Battle:
    kind = INVASION
    if attacker.kind == RECON:
        kind = RECON_MISSION if defender.kind == RECON else mission
    battle = draft_battle(view, kind, LABELS[kind], territory, attacker.owner, defender.owner)
    return replace(battle, origin=marched_from(view, attacker, territory))


def able_in(view: View, territory: str) -> list[Detachment]:
    """Those in a territory that can fight or claim this turn, in order of arrival."""
    return [
        each
        for each in standing_in(view, territory)
        if not is_absent(view, each.owner) and not is_locked(view, each)
    ]


def sabotage_targets(view: View, victim: str, battlefield: str) -> list[str]:
    """Their resources on that body."""
    body = body_of(view, battlefield)
    return [f for f in flags_of(view, victim) if resource_in(view, f) and body_of(view, f) == body]


def name_fighter(
    view: View, forces: Sequence[Detachment], territory: str, text: str, *, defending: bool
) -> Choose:
    """The best choice is first: a Combat Force, unless it has a cost and no ground to win."""
    costs = {each: listed(DEFENCE_COSTS(view, each)) if defending else "" for each in forces}

    def rank(each: Detachment) -> tuple[bool, ...]:
        takes_ground = each.kind == COMBAT and owner(view, territory) != each.owner
        return not takes_ground, bool(costs[each]), each.kind != COMBAT, each.kind == RECON

    return Choose(
        title=f"Who fights at {view.map.called(territory)}?",
        text=text,
        topic="Who fights",
        territory=territory,
        choices=[
            Choice(
                each.id,
                f"{each.name} ({costs[each]})" if costs[each] else each.name,
                f"At {view.map.called(each.territory)}",
                icon=kind_of(view, each).icon,
                territory=each.territory,
            )
            for each in sorted(forces, key=rank)
        ],
    )


def _name_one_there(view: View, player: str, territory: str, *, defending: bool) -> Choose | None:
    forces = [each for each in able_in(view, territory) if each.owner == player]
    if not forces:  # a correction or a departure has taken them away
        return None
    # One that stacked in an earlier battle here fights only if nothing else is left.
    forces = [each for each in forces if not supported_by(view, each)] or forces
    text = "Name one detachment. Any other there can only stack. Only a Combat Force takes ground."
    return name_fighter(view, forces, territory, text, defending=defending)


def _nobody_there(view: View, player: str, territory: str) -> str:
    place = view.map.called(territory)
    return f"No battle at {place}: {view.name(player)} has no detachment left there."


class NameAttacker(Question, frozen=True, tag="detachments.name_attacker"):
    territory: str
    defender: str

    def ask(self, view: View) -> Choose | None:
        return _name_one_there(view, self.actor, self.territory, defending=False)

    def why_skipped(self, view: View) -> str:
        return _nobody_there(view, self.actor, self.territory)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        tx.then(NameDefender(self.defender, self.territory, answer))


class NameDefender(Question, frozen=True, tag="detachments.name_defender"):
    territory: str
    attacking: str

    def ask(self, view: View) -> Choose | None:
        return _name_one_there(view, self.actor, self.territory, defending=True)

    def why_skipped(self, view: View) -> str:
        return _nobody_there(view, self.actor, self.territory)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        attacker = tx.get(Detachment, self.attacking).owner
        tx.then(ChooseMission(attacker, self.territory, self.attacking, answer))


class ChooseMission(Question, frozen=True, tag="detachments.choose_mission"):
    """Only a Reconnaissance Force that attacks another kind has a choice."""

    territory: str
    attacking: str
    defending: str

    def _forces(self, view: View) -> tuple[Detachment, Detachment]:
        return view.get(Detachment, self.attacking), view.get(Detachment, self.defending)

    def _missions(self, view: View) -> list[Choice]:
        attacker, defender = self._forces(view)
        kind = draft_attack(view, self.territory, attacker, defender).kind
        if kind != RAID:
            return [Choice(kind, LABELS[kind])]
        rich = sabotage_targets(view, defender.owner, self.territory)
        blocked = "" if rich else "The defender has no resource to destroy on this world."
        prize = "Win to destroy one of their resources on this world"
        sabotage = Choice(SABOTAGE, "Sabotage", prize, blocked, "bomb")
        if owner(view, self.territory) and yield_of(view, self.territory):
            prize = f"Win to take {view.map.called(self.territory)}'s RP next Supply"
            return [Choice(RAID, "Raid", prize, icon="sack"), sabotage]
        prize = f"Win to drive them off. {view.map.called(self.territory)} has no RP to take"
        return [sabotage, Choice(RAID, "Raid", prize, icon="sack")]

    def ask(self, view: View) -> Choose:
        return Choose(
            title=f"Raid or sabotage at {view.map.called(self.territory)}?",
            text="A Reconnaissance Force takes no ground, but chooses its mission.",
            topic="Raids and sabotage",
            territory=self.territory,
            choices=self._missions(view),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        attacker, defender = self._forces(tx)
        battle = draft_attack(tx, self.territory, attacker, defender, answer)
        text = f"{battle.title}: the {whose(tx, attacker)} attacks the {whose(tx, defender)}."
        tx.log(EVERYONE, text, player=self.actor, territory=self.territory)
        for detachment in (attacker, defender):
            engage(tx, battle, detachment.owner, detachment.id)
        arrange(tx, battle)
