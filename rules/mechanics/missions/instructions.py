"""A battle's mission as its players read it: on the sheet, the card and the companion."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import RuleData
from forlorn.campaign.view import View, common_for
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import SCRIPTS
from forlorn.rules.mechanics.companion.script import MARKERS, Event, Script
from forlorn.rules.mechanics.display.sheets import SEIZE_ORDER, TableRoll, table_roll
from forlorn.rules.mechanics.missions.assignment import mission_of
from forlorn.rules.mechanics.missions.pack import Count
from forlorn.rules.mechanics.missions.pool import Offered
from forlorn.rules.mechanics.missions.scenario import Scenario
from forlorn.rules.mechanics.missions.wording import marker_note, notes, scoring_notes, table_note

_ON_THE_MAP: Final = "Its points, its attacker and its bonuses stand, whatever the mission says."

module = Module()


def _setup(mission: Scenario, sides: int) -> tuple[Note, ...]:
    table = table_note(mission, mission.diagram(sides))
    return (*table, *notes(mission.setup), *marker_note(mission))


def _armies(mission: Offered) -> tuple[Note, ...]:
    return (Note("Armies", f"{mission.armies}."),) if mission.armies else ()


def _events(mission: Offered) -> Iterator[Event]:
    it, source = mission.rules, mission.source
    if "D" in it.markers:
        yield Count(MARKERS, it.markers, "Place {} markers.", "before").event()
    for item in it.equipment:
        if "D" in item.units:
            yield Count(item.name, item.units, "Units to equip: {}.", "before", "both").event()
    yield from (count.event() for count in (source.counts if source else ()))
    yield from it.events
    if source and source.second_die and it.events:
        table = it.events[0].table
        yield Event(replace(table, title=f"{table.title}, second die"), "any", from_round=2)


def script(mission: Offered, sides: int = 2) -> Script:
    it = mission.rules
    return Script(
        title=it.name,
        length=it.length,
        diagram=it.diagram(sides),
        deployment=(*_armies(mission), *_setup(it, sides)),
        reminders=notes((*it.rules, *it.objectives, *it.equipment)),
        events=tuple(_events(mission)),
        scoring=it.scoring,
        markers=it.markers,
    )


def in_brief(mission: Offered) -> Iterator[Note]:
    yield Note(mission.listing, mission.rules.summary)
    yield from _armies(mission)
    yield Note("Length", mission.rules.length.in_words)
    yield Note("Victory", "Most VP wins. The mission’s VP count for this game only.")


def in_full(mission: Scenario, sides: int) -> Iterator[Section]:
    yield Section("Set-up", _setup(mission, sides))
    yield Section("Objectives", notes(mission.objectives))
    yield Section("Scoring", tuple(scoring_notes(mission)))
    yield Section("Special rules", notes(mission.rules))
    yield Section("Equipment", notes(mission.equipment))


def _roles(view: View, battle: Battle, mission: Offered) -> Iterator[Note]:
    """For a battle in which nobody defends any ground."""
    it = mission.rules
    said = " ".join(each.text for each in it.setup).lower()
    # The pack's own missions roll off for it.
    set_up_by_role = not mission.source and ("attacker" in said or "defender" in said)
    if set_up_by_role or any(line.who != "both" for line in it.scoring):
        attacker, defender = view.name(battle.attacker), view.name(battle.defender)
        yield Note("Sides", f"{attacker} is the attacker, and {defender} the defender.")


@module.adds(SCRIPTS)
def _script(view: View, battle: Battle) -> Iterator[Script]:
    if mission := mission_of(view, battle):
        scripts, sides = _scripts(view, mission.id), len(battle.sides)
        if sides not in scripts:
            scripts[sides] = script(mission, sides)
        yield scripts[sides]


@common_for(RuleData)
def _scripts(view: View, mission: str) -> dict[int, Script]:
    """By the number of sides, as each is first wanted."""
    return {}


@module.adds(hooks.MISSION)
def _in_brief(view: View, battle: Battle) -> Iterator[Note]:
    if mission := mission_of(view, battle):
        yield from in_brief(mission)
        if battle.territory:
            yield Note("The campaign comes first", _ON_THE_MAP)
        if not (battle.territory and battle.defends(battle.defender)):
            yield from _roles(view, battle, mission)


@module.adds(hooks.MISSION_SECTIONS)
def _in_full(view: View, battle: Battle) -> Iterator[Section]:
    if mission := mission_of(view, battle):
        yield from in_full(mission.rules, len(battle.sides))


@module.adds(hooks.TABLE_ROLLS)
def _tables(view: View, battle: Battle) -> Iterator[tuple[int, TableRoll]]:
    if mission := mission_of(view, battle):
        # They are rolled during the game, and so after everything else.
        yield from ((2 * SEIZE_ORDER, table_roll(each.table)) for each in mission.rules.events)


def on_the_card(view: View, battle: Battle) -> Iterator[Note]:
    if mission := mission_of(view, battle):
        named = battle.label == mission.name and mission.rules.summary
        yield Note(named or mission.listing, label="Mission")
        if mission.rules.needs:
            yield Note(mission.armies, label="Armies")


@module.adds(hooks.RESULT_DETAILS)
def _with_the_result(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    if (mission := mission_of(view, battle)) and battle.label != mission.name:
        yield f"{mission.title}."
