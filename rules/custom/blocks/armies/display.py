"""Armies on the map, in the inspector, on paper and in the status command."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    ARMIES,
    Army,
    Meeting,
    armies_of,
    army_note,
    army_rules,
    army_states,
    battle_of,
    existing,
    fielded,
    standing_in,
    title,
)
from forlorn.rules.custom.sentences.scene import defined, said
from forlorn.rules.custom.sentences.states import has_state
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Counter, Symbol

module = Module()


@module.adds(hooks.COUNTERS)
def _counters(view: View) -> Iterator[Counter]:
    for territory, armies in ARMIES.positions(view).items():
        symbol = Symbol(said(view, "<Army>"), army_rules(view).icon)
        plural = said(view, "<armies>")
        for army in armies:
            yield Counter(
                army.id,
                army.owner,
                territory,
                symbol,
                army.number,
                title(view, army),
                plural=plural,
            )


@module.adds(hooks.TERRITORY_NOTES)
def _armies_there(view: View, territory: str) -> Iterator[Note]:
    for army in standing_in(view, territory):
        bound = f"Ordered to {view.map.called(army.path[-1])}" if army.path else ""
        note = army_note(view, army, view.name(army.owner), bound)
        yield replace(note, label=said(view, "<Army>"), territory="")


@module.adds(hooks.FORCES)
def _own_armies(view: View) -> Iterator[Section]:
    if defined(view).armies:
        notes = (army_note(view, army, _doing(view, army)) for army in armies_of(view, view.seat))
        yield Section(said(view, "<Armies>"), tuple(notes), "None at present.")


def _doing(view: View, army: Army) -> str:
    if battle := battle_of(view, army):
        return f"Battle {battle.number}"
    if not army.territory:
        return "Waits to deploy"
    return f"Rolled {army.speed[1]} for speed" if view.turn and army.speed[0] == view.turn else ""


@module.adds(FIELDED)
def _fielded(view: View, battle: Battle, side: str) -> Iterator[Note]:
    if not (meeting := view.find(Meeting, battle.id)):
        return
    on_the_table = fielded(view, meeting, side)
    for army in existing(view, meeting.of(side)):
        facts = [] if army.owner == side else [view.name(army.owner)]
        if not (there := army.id in meeting.fighting[side]) and army.territory:
            facts.append(f"Supports from {view.map.called(army.territory)}")
        if army not in on_the_table and (there or army_rules(view).support == "outnumbers"):
            facts.append("Stays off the table")
        yield replace(army_note(view, army, *facts), territory="")


@module.adds(hooks.STATUS)
def _status(view: View) -> Iterator[tuple[str, Any]]:
    states = army_states(view)
    rows = (
        {
            "id": army.id,
            "name": title(view, army),
            "owner": view.name(army.owner),
            "territory": army.territory or None,
            "losses": army.losses,
            "states": [state for state in states if has_state(view, state, army.id)],
        }
        for army in view.all(Army)
    )
    yield "armies", list(rows)
