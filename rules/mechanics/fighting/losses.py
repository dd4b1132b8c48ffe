"""Losses in points: entered with the result, and taken off when it applies."""

from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Field, Form, Number
from forlorn.campaign.records import EVERYONE, PUBLIC, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.annihilation import annihilate
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import Muster, fighter, muster_of
from forlorn.rules.mechanics.armies.forces import Detachment, Strength, keeps_a_roster, whose
from forlorn.rules.mechanics.armies.veterans import put_strength
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle, battles, summary
from forlorn.rules.mechanics.fighting.stacking import may_have_support
from forlorn.rules.mechanics.fixtures.sizes import scaled_to
from forlorn.rules.mechanics.scouting.intelligence import sight

module = Module()


class Losses(Record, frozen=True, kw_only=True, tag="losses"):
    """One side's, as entered. Its id is the muster's."""

    points: int
    support_points: int

    def fit(self, muster: Muster, most: int | None) -> bool:
        """`most` is what the side was scaled down to, if it was."""
        if most and self.points + self.support_points > most:
            return False
        return self.points <= muster.points and self.support_points <= muster.support_points


def _roles(view: View, battle: Battle) -> Iterator[tuple[str, str]]:
    """Those who keep a roster enter casualties by unit instead."""
    return ((role, side) for role, side in battle.roles.items() if not keeps_a_roster(view, side))


@module.adds(hooks.RESULT_FIELDS)
def _fields(view: View, battle: Battle) -> Iterator[Field]:
    """The form is public, so its limits are the largest that any detachment could have.

    Refusing more than was fielded would let anyone at the screen find a secret total by trial.
    """
    largest = max(DETACHMENT_RULES(view).largest, DETACHMENT_RULES(view).lent_points)
    for role, player in _roles(view, battle):
        if not (fighting := fighter(view, battle, player)):
            continue
        entered = view.find(Losses, f"{battle.id}/{player}")
        group = f"Points lost by {view.name(player)}"
        yield Number(
            key=f"{role}_losses",
            label=fighting.name,
            group=group,
            high=largest,
            step=25,
            unit="pts",
            default=entered.points if entered else 0,
        )
        if may_have_support(view, battle, player):
            yield Number(
                key=f"{role}_support_losses",
                label="Stacked units, if any",
                group=group,
                high=largest // 2,
                step=25,
                unit="pts",
                default=entered.support_points if entered else 0,
            )


@module.adds(hooks.RESULT_DETAILS)
def _details(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    sides = []
    for role, player in _roles(view, battle):
        if (lost := answer.get(f"{role}_losses")) is not None:
            sides.append(_in_figures(view, player, lost, answer.get(f"{role}_support_losses", 0)))
    if sides:
        yield f"Points lost: {', '.join(sides)}."


def _in_figures(view: View, player: str, lost: int, stacked: int) -> str:
    return f"{view.name(player)} {lost:,}{f' + {stacked:,}' if stacked else ''}"


@module.on(hooks.RESULT_ENTERED)
def _note_losses(tx: Transaction, battle: Battle, answer: Answer) -> None:
    for role, player in _roles(tx, battle):
        if muster := muster_of(tx, battle, player):
            lost, stacked = answer.get(f"{role}_losses", 0), answer.get(f"{role}_support_losses", 0)
            tx.put(Losses(id=muster.id, audience=EVERYONE, points=lost, support_points=stacked))


@module.on(hooks.BATTLES_CLOSED)
def _query_the_impossible(tx: Transaction) -> None:
    """Not before: closing makes the musters public, so being asked then gives nothing away."""
    for battle in battles(tx):
        for player in battle.sides if battle.played else ():
            losses = tx.find(Losses, f"{battle.id}/{player}")
            if losses and not losses.fit(tx.get(Muster, losses.id), scaled_to(tx, battle, player)):
                text = (
                    f"The losses entered for {tx.name(player)} in battle {battle.number} are more "
                    "than they fielded. No result applies until they have checked them."
                )
                tx.log(EVERYONE, text, player=player, territory=battle.territory)
                tx.then(CheckLosses(player, battle.id))


def _box_to_check(key: str, label: str, entered: int, fielded: int) -> Number:
    """An impossible figure says nothing of the true one, so its box starts empty."""
    possible = entered <= fielded
    return Number(
        key=key,
        label=label,
        help=f"{entered:,} pts were entered, of {fielded:,} fielded.",
        high=fielded,
        step=25,
        unit="pts",
        default=entered if possible else None,
        sample=entered if possible else 0,
    )


class CheckLosses(Question, frozen=True, tag="detachments.check_losses"):
    private = True

    battle: str

    def ask(self, view: View) -> Form:
        battle = view.get(Battle, self.battle)
        id, fighting = f"{battle.id}/{self.actor}", fighter(view, battle, self.actor)
        assert fighting
        losses, muster = view.get(Losses, id), view.get(Muster, id)
        boxes = [_box_to_check("losses", fighting.name, losses.points, muster.points)]
        faults = []
        if losses.points > muster.points:
            faults.append(f"{losses.points:,} pts cannot be lost of {muster.points:,}.")
        stacked, most = losses.support_points, muster.support_points
        if muster.support:
            boxes.append(_box_to_check("support_losses", "Stacked units", stacked, most))
        if stacked > most:
            there = f"at most {most:,} pts" if muster.support else "nothing"
            faults.append(f"{stacked:,} pts of stacked losses were entered, but {there} stacked.")
        on_table = scaled_to(view, battle, self.actor)

        def fault(answer: Answer) -> str:
            if on_table and (lost := sum(answer.values())) > on_table:
                return f"{lost:,} pts cannot be lost of the {on_table:,} on the table."
            return ""

        if too_many := fault({"losses": losses.points, "support_losses": stacked}):
            faults.append(too_many)
            boxes = [box.but(default=None, sample=0) for box in boxes]

        def preview(answer: Answer) -> Iterator[Note]:
            if left := muster.points - answer["losses"]:
                yield Note(f"Your {fighting.name} keeps {left:,} pts", icon="sigma")
            else:
                yield Note(f"Your {fighting.name} is annihilated", icon="skull", tone="bad")

        return Form(
            title=f"Check your losses in battle {battle.number}",
            text=f"{' '.join(faults)} Give the points that you really lost.",
            topic="Casualties",
            about=[Note(battle.title, summary(view, battle), icon="sword-cross")],
            fields=boxes,
            fault=fault,
            confirm="Enter losses",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, player = tx.get(Battle, self.battle), self.actor
        lost, stacked = answer["losses"], answer.get("support_losses", 0)
        tx.update(tx.get(Losses, f"{battle.id}/{player}"), points=lost, support_points=stacked)
        figures = _in_figures(tx, player, lost, stacked)
        text = f"Points lost in battle {battle.number}, as checked: {figures}."
        tx.log(EVERYONE, text, player=player, territory=battle.territory)

    def in_line(self, view: View) -> Note:
        return Note(
            "Check losses",
            aside=view.map.labelled(view.get(Battle, self.battle).territory),
            icon="skull",
        )


@module.on(hooks.BATTLE_FOUGHT)
def _take_losses(tx: Transaction, battle: Battle) -> None:
    for player in battle.sides:
        muster, losses = muster_of(tx, battle, player), tx.find(Losses, f"{battle.id}/{player}")
        if losses:
            tx.delete(losses)
        if muster and losses and battle.played:
            bleed(tx, fighter(tx, battle, player), min(losses.points, muster.points))
            stacked = min(losses.support_points, muster.support_points)
            bleed(tx, tx.find(Detachment, muster.support), stacked)


def bleed(tx: Transaction, detachment: Detachment | None, lost: int) -> None:
    if detachment and detachment.territory:
        strength = tx.get(Strength, detachment.id)
        left = replace(strength, points=max(strength.points - lost, 0))
        suffer(tx, detachment, left, wiped_out=not left.points)


def suffer(tx: Transaction, detachment: Detachment, left: Strength, *, wiped_out: bool) -> None:
    """Everyone learns the points that are lost, and so those that are left."""
    strength = tx.get(Strength, detachment.id)
    lost = strength.points - left.points
    text = f"The {whose(tx, detachment)} lost {lost:,} of its {strength.points:,} pts."
    player, news_for = detachment.owner, (detachment.owner,) if lost else ()
    tx.log(EVERYONE, text, player=player, news_for=news_for, territory=detachment.territory)
    if wiped_out:
        annihilate(tx, detachment, "nothing of it survived")
    else:
        put_strength(tx, left)
        sight(tx, PUBLIC, detachment)
