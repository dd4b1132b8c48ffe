"""A battle's mission as its players read it: on the sheet, the card and the companion."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import SCRIPTS
from forlorn.rules.mechanics.companion.script import MARKERS, Event, Script
from forlorn.rules.mechanics.display.diagram import DIAGRAMS
from forlorn.rules.mechanics.display.sheets import SEIZE_ORDER, TableRoll, table_roll
from forlorn.rules.mechanics.missions.assignment import mission_of
from forlorn.rules.mechanics.missions.pack import PACK, Count, Equipment, Mission, Pack

_ON_THE_MAP: Final = "Its points, its attacker and its bonuses stand, whatever the mission says."
_MOMENTS: Final = {"round": "Each round", "end": "At the end"}

module = Module()


def _setup(pack: Pack, mission: Mission) -> tuple[Note, ...]:
    table = Note("Table", f"6 × 4 feet, with zones as in the diagram. Terrain: {mission.terrain}.")
    return (table, *pack.notes(mission, mission.setup))


def _scoring(mission: Mission) -> Iterator[Note]:
    for line in mission.scoring:
        points = f"{line.points} VP{' each' * (line.most > 1)}"
        yield Note(points, f"{line.text}.", label=_MOMENTS[line.when])


def _equipment(item: Equipment) -> Note:
    units = f"{item.units} unit{'s' * (item.units != '1')}"
    allowance = f"Before the game, each army may equip {units}. " if item.units else ""
    return Note(item.name, allowance + item.text)


def _events(mission: Mission) -> Iterator[Event]:
    if "D" in mission.markers:
        yield Count(MARKERS, mission.markers, "Place {} markers.", "before").event()
    for item in mission.equipment:
        if "D" in item.units:
            yield Count(item.name, item.units, "Units to equip: {}.", "before", "both").event()
    yield from (count.event() for count in mission.counts)
    yield from mission.events
    if mission.second_die:
        table = mission.events[0].table
        yield Event(replace(table, title=f"{table.title}, second die"), "any", from_round=2)


def script(pack: Pack, mission: Mission) -> Script:
    return Script(
        title=mission.name,
        length=mission.length,
        deployment=(Note("Armies", f"{mission.armies}."), *_setup(pack, mission)),
        reminders=(
            *pack.notes(mission, (*mission.rules, *mission.objectives)),
            *map(_equipment, mission.equipment),
        ),
        events=tuple(_events(mission)),
        scoring=mission.scoring,
        markers=mission.markers,
    )


@module.adds(SCRIPTS)
def _script(view: View, battle: Battle) -> Iterator[Script]:
    if mission := mission_of(view, battle):
        drawn = DIAGRAMS(view)
        diagram = drawn.named[drawn.pack[mission.number - 1]]
        yield replace(script(PACK(view), mission), diagram=diagram)


@module.adds(hooks.MISSION)
def _in_brief(view: View, battle: Battle) -> Iterator[Note]:
    if mission := mission_of(view, battle):
        yield Note(f"{mission.number}. {mission.name}", mission.summary)
        yield Note("Armies", f"{mission.armies}.")
        yield Note("Length", mission.length.in_words)
        yield Note("Victory", "Most VP wins. The mission’s VP count for this game only.")
        if battle.territory:
            yield Note("The campaign comes first", _ON_THE_MAP)


@module.adds(hooks.MISSION_SECTIONS)
def _in_full(view: View, battle: Battle) -> Iterator[Section]:
    if mission := mission_of(view, battle):
        pack = PACK(view)
        yield Section("Set-up", _setup(pack, mission))
        yield Section("Objectives", pack.notes(mission, mission.objectives))
        yield Section("Scoring", tuple(_scoring(mission)))
        yield Section("Special rules", pack.notes(mission, mission.rules))
        yield Section("Equipment", tuple(map(_equipment, mission.equipment)))


@module.adds(hooks.TABLE_ROLLS)
def _tables(view: View, battle: Battle) -> Iterator[tuple[int, TableRoll]]:
    if mission := mission_of(view, battle):
        # They are rolled during the game, and so after everything else.
        yield from ((2 * SEIZE_ORDER, table_roll(event.table)) for event in mission.events)


def on_the_card(view: View, battle: Battle) -> Iterator[Note]:
    if mission := mission_of(view, battle):
        named = battle.label == mission.name
        yield Note(
            mission.summary if named else f"{mission.number}. {mission.name}", label="Mission"
        )
        if mission.needs:
            yield Note(mission.armies, label="Armies")


@module.adds(hooks.RESULT_DETAILS)
def _with_the_result(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    if (mission := mission_of(view, battle)) and battle.label != mission.name:
        yield f"{mission.title}."
