"""The organiser's corrections to armies, and the armies of those who join or leave."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Select, Several
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    ARMIES,
    Army,
    armies_of,
    army_rules,
    army_states,
    put_in,
    whose,
)
from forlorn.rules.custom.blocks.armies.mustering import enlist, enlist_the_first, strike_off
from forlorn.rules.custom.schema.fields import MAX_NUMBER
from forlorn.rules.custom.sentences.scene import Condition, defined, has_state, said
from forlorn.rules.mechanics.corrections.correction import Correction, player_field
from forlorn.rules.mechanics.corrections.hooks import JOIN_NOTES, JOINED, LEFT
from forlorn.rules.mechanics.territory.control import territory_field
from forlorn.rules.mechanics.territory.hooks import NO_ENTRY, UNCLAIMABLE
from forlorn.rules.mechanics.turns.attendance import anyone_away, away_reason, is_absent

module = Module()


@module.on(JOINED)
def _raise_their_armies(tx: Transaction, player: str, answer: Answer) -> None:
    enlist_the_first(tx, player)


@module.adds(JOIN_NOTES)
def _joining(view: View) -> Iterator[Note]:
    if army_rules(view).start:
        text = said(view, "Their <armies> deploy before the next moves")
        yield Note(text, icon=army_rules(view).icon)


@module.on(LEFT)
def _take_their_armies_off(tx: Transaction, player: str) -> None:
    for army in armies_of(tx, player) if tx.get(Player, player).gone == "neutral" else ():
        strike_off(tx, army)


@module.adds(NO_ENTRY)
def _armies_of_the_absent(view: View, player: str) -> Iterator[tuple[str, str]]:
    for army in ARMIES.enemies_of(view, player) if anyone_away(view) else ():
        if is_absent(view, army.owner):
            yield army.territory, away_reason(view, army.owner)


@module.adds(UNCLAIMABLE)
def _occupied_ground(view: View, player: str) -> Iterator[tuple[str, str]]:
    for army in ARMIES.enemies_of(view, player):
        yield army.territory, f"Occupied: {whose(view, army)} stands there."


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if defined(view).armies and not view.clock.finished:
        yield AddArmy(ORGANISER)
        if view.all(Army):
            yield SetArmy(ORGANISER)


class AddArmy(Correction, frozen=True, tag="custom.add_army"):
    def form(self, view: View) -> Form:
        return Form(
            title=said(view, "A missing <army>"),
            text="No claim, battle or rule follows from it now.",
            fields=[player_field(view), territory_field(view)],
        )

    def effect(self, view: View, answer: Answer) -> str:
        name, place = view.name(answer["player"]), view.map.called(answer["territory"])
        return f"{name} has one more {said(view, '<army>')}, at {place}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        tx.update(put_in(tx, enlist(tx, answer["player"]), answer["territory"]), new=False)


def _states_field(view: View) -> Iterator[Several]:
    if states := army_states(view):
        had = {a.id: [id for id in states if has_state(view, id, a.id)] for a in view.all(Army)}
        yield Several(
            key="states",
            label="States",
            choices=[Choice(*state) for state in states.items()],
            default=[],
            when=("fate", ["placed", "waiting"]),
            follows=("army", had),
        )


class SetArmy(Correction, frozen=True, tag="custom.set_army"):
    def what(self, view: View) -> str:
        return said(view, "One <army>")

    def form(self, view: View) -> Form:
        armies, there = view.all(Army), ("fate", ["placed"])
        fates = [
            Choice("placed", "On the map"),
            Choice("waiting", "Waiting to deploy"),
            Choice("gone", "Gone for good"),
        ]
        return Form(
            title=said(view, "Correct one <army>"),
            text="No claim, battle or rule follows from it now.",
            fields=[
                Select(
                    key="army",
                    label=said(view, "<Army>"),
                    choices=[Choice(a.id, whose(view, a), player=a.owner) for a in armies],
                ),
                Select(
                    key="fate",
                    label="It is",
                    choices=fates,
                    default="placed",
                    follows=("army", {a.id: "waiting" for a in armies if not a.territory}),
                ),
                territory_field(view).but(
                    when=there,
                    follows=("army", {army.id: army.territory or None for army in armies}),
                ),
                Number(
                    key="losses",
                    label=said(view, "<Points> short"),
                    high=MAX_NUMBER,
                    step=25,
                    when=("fate", ["placed", "waiting"]),
                    follows=("army", {army.id: army.losses for army in armies}),
                ),
                *_states_field(view),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        name, place = whose(view, view.get(Army, answer["army"])), answer.get("territory")
        if answer["fate"] == "gone":
            return f"{name} is gone."
        short = said(view, f", {answer['losses']:,} <points> short") if answer["losses"] else ""
        return f"{name} {f'is at {view.map.called(place)}' if place else 'waits to deploy'}{short}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        army, place = tx.get(Army, answer["army"]), answer.get("territory", "")
        if answer["fate"] == "gone":
            strike_off(tx, army)
            return
        if place != army.territory:
            army = tx.update(put_in(tx, army, place), origin="", path=(), bound_for="")
        tx.update(army, losses=answer["losses"], new=army.new and not place)
        for state in army_states(tx):
            id, subject, by = f"{state}/{army.id}", army.id, army.owner
            if state not in answer["states"]:
                tx.discard(Condition, id)
            elif not tx.find(Condition, id):
                tx.put(
                    Condition(
                        id=id, audience=EVERYONE, state=state, subject=subject, by=by, since=tx.turn
                    )
                )
