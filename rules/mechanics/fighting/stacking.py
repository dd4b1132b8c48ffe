"""Each side may add half of one nearby detachment, in reserve."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose, Form
from forlorn.campaign.records import EVERYONE, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import (
    Engagement,
    LineUp,
    Lock,
    Muster,
    fighter,
    free_detachments,
    is_locked,
    line_up_of,
    muster_of,
    supported_by,
)
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    Strength,
    force_note,
    keeps_a_roster,
    kind_of,
    on_map,
    whose,
)
from forlorn.rules.mechanics.armies.veterans import on_the_table
from forlorn.rules.mechanics.battles.battle import Battle, summary
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.mechanics.battles.hooks import BATTLES_CLOSED
from forlorn.rules.mechanics.fighting.hooks import MUSTERED
from forlorn.rules.mechanics.fighting.reserves import reserves_in, with_units
from forlorn.rules.mechanics.scouting.exploration import Survey
from forlorn.rules.mechanics.territory.hooks import NO_ENTRY
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED

module = Module()


def supporters(view: View, detachment: Detachment, territory: str) -> list[Detachment]:
    """Those that could stack with a detachment that fights from this territory."""
    near = (territory, *view.map.neighbours(territory)) if territory else ()
    free = free_detachments(view, detachment.owner, needed_at=territory)
    return [other for other in free if other.territory in near and other.id != detachment.id]


def possible_support(view: View, battle: Battle, player: str) -> list[Detachment]:
    fighting = fighter(view, battle, player)
    return supporters(view, fighting, fighting.territory) if fighting else []


def may_have_support(view: View, battle: Battle, player: str) -> bool:
    """As far as this seat can tell."""
    if muster := muster_of(view, battle, player):
        return bool(muster.support)
    if battle.carried:
        locked = (view.get(Detachment, x.id) for x in view.all(Lock) if x.battle == battle.id)
        return any(
            each.owner == player and each != fighter(view, battle, player) for each in locked
        )
    return bool(possible_support(view, battle, player))


def allowance(view: View, supporter: Detachment) -> int:
    return view.get(Strength, supporter.id).allowance


def stacking_note(view: View, detachment: Detachment, territory: str) -> Note | None:
    offers = []
    for other in supporters(view, detachment, territory):
        if view.find(Strength, other.id):
            offers.append(f"{other.name} can add {allowance(view, other):,} pts")
        else:
            offers.append(f"{other.name} can add half its points")
    return Note("Stacking", "; or ".join(offers) + ".", icon="layers-plus") if offers else None


class CallMusters(Step, frozen=True, tag="detachments.musters"):
    """Runs once every battle is known, since a detachment with its own cannot support."""

    def run(self, tx: Transaction) -> None:
        asks = [
            ChooseSupport(player, battle.id)
            for battle in open_battles(tx)
            for player in battle.sides
            if tx.find(Engagement, f"{battle.id}/{player}") and not muster_of(tx, battle, player)
        ]
        for ask in asks:
            _muster(tx, tx.get(Battle, ask.battle), ask.actor)
        # Grouped by player, to spare curtains. Nobody sees a muster until all have chosen.
        tx.then(*sorted(asks, key=lambda ask: ask.actor), ShowMusters())


def _muster(tx: Transaction, battle: Battle, player: str) -> None:
    id, fighting = f"{battle.id}/{player}", fighter(tx, battle, player)
    strength = tx.get(Strength, fighting.id) if fighting else None
    points = strength.points if strength else DETACHMENT_RULES(tx).lent_points
    tx.put(Muster(id=id, audience=only(player), battle=battle.id, points=points))
    if strength and strength.units:
        units = on_the_table(tx, strength.id, strength.survivors)
        tx.put(LineUp(id=id, audience=only(player), battle=battle.id, units=units))
    MUSTERED(tx, battle, player)


class ChooseSupport(Question, frozen=True, tag="detachments.support"):
    private = True

    battle: str

    def ask(self, view: View) -> Choose | Form | None:
        battle = view.get(Battle, self.battle)
        fighting = fighter(view, battle, self.actor)
        if not fighting or not possible_support(view.public(), battle, self.actor):
            return None
        near = possible_support(view, battle, self.actor)
        choices = [
            Choice(
                other.id,
                f"{other.name}: up to {allowance(view, other):,} pts",
                f"From {view.map.called(other.territory)}. "
                "Its losses are its own, and it supports no other battle.",
                blocked=f"It already supports battle {busy.number}."
                if (busy := supported_by(view, other))
                else "",
                icon=kind_of(view, other).icon,
                territory=other.territory,
            )
            for other in sorted(near, key=lambda each: -allowance(view, each))
        ]
        alone = Choice("none", "Fight alone", "No reserves, and no risk to them.", icon="account")
        prompt = Choose(
            title=f"Stack for battle {battle.number}?",
            text="A detachment in or beside the fighter's hex adds half its points, in reserve.",
            topic="Stacking",
            about=[
                Note(battle.title, summary(view, battle), icon="sword-cross"),
                force_note(view, fighting),
            ],
            territory=battle.territory,
            choices=[*choices, alone],
            decline=alone.id,
        )
        return with_units(view, prompt) if keeps_a_roster(view, self.actor) else prompt

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        id, by_unit = f"{self.battle}/{self.actor}", keeps_a_roster(tx, self.actor)
        if support := tx.find(Detachment, answer["support"] if by_unit else answer):
            tx.update(tx.get(Muster, id), support=support.id, support_points=allowance(tx, support))
            if by_unit:
                tx.update(tx.get(LineUp, id), reserves=tuple(reserves_in(tx, answer)))

    def in_line(self, view: View) -> Note | None:
        battle = view.get(Battle, self.battle)
        if not possible_support(view, battle, self.actor):
            return None
        return Note("Stacking", aside=view.map.labelled(battle.territory), icon="layers-plus")


class ShowMusters(Step, frozen=True, tag="detachments.show_musters"):
    def run(self, tx: Transaction) -> None:
        for battle in open_battles(tx):
            both = only(*battle.sides)
            for player, muster in _musters(tx, battle):
                if muster.audience == only(player):
                    tx.update(muster, audience=both)
                    tx.log(both, _fields_text(tx, battle, player, muster), player=player)
                    if line_up := line_up_of(tx, battle, player):
                        tx.update(line_up, audience=both)
            # Both sides stand on the ground, so both know it.
            if (survey := tx.find(Survey, battle.territory)) and survey.audience != EVERYONE:
                tx.update(survey, audience=only(*both, *survey.audience))


def _musters(view: View, battle: Battle) -> Iterator[tuple[str, Muster]]:
    return ((side, muster) for side in battle.sides if (muster := muster_of(view, battle, side)))


def _fields_text(view: View, battle: Battle, player: str, muster: Muster) -> str:
    text = f"In battle {battle.number}, {view.name(player)} fields {muster.points:,} pts"
    if support := view.find(Detachment, muster.support):
        text += f", and up to {muster.support_points:,} more from their {support.name}"
    return f"{text}."


@module.on(BATTLES_CLOSED)
def _publish_musters(tx: Transaction) -> None:
    """Everyone learns the points with the result, but not what was bought for it."""
    for muster in tx.all(Muster):
        if tx.get(Battle, muster.battle).played:
            tx.update(muster, audience=EVERYONE, stratagems=())


@module.on(BATTLES_CLOSED)
def _lock_carried_forces(tx: Transaction) -> None:
    for battle in tx.all(Battle):
        if battle.stage != "carried":
            continue
        for player, muster in _musters(tx, battle):
            held = (fighter(tx, battle, player), tx.find(Detachment, muster.support))
            for detachment in filter(None, held):
                tx.put(Lock(id=detachment.id, audience=EVERYONE, battle=battle.id))


@module.adds(NO_ENTRY)
def _locked_forces(view: View, player: str) -> Iterator[tuple[str, str]]:
    """A locked detachment could not fight whoever marched in."""
    for other in on_map(view) if view.all(Lock) else ():
        if other.owner != player and is_locked(view, other):
            yield other.territory, f"The {whose(view, other)} is locked in a carried-over battle."


@module.on(TURN_ENDED)
def _stand_down(tx: Transaction) -> None:
    records: list[Engagement | Muster | LineUp | Lock] = [
        *tx.all(Engagement),
        *tx.all(Muster),
        *tx.all(LineUp),
        *tx.all(Lock),
    ]
    for record in records:
        battle = tx.find(Battle, record.battle)
        if not battle or battle.stage != "carried":
            tx.delete(record)
