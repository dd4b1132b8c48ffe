"""A mission on a battle sheet, before any battle has it."""

from forlorn.campaign.notes import Section
from forlorn.rules.mechanics.display.board import Board
from forlorn.rules.mechanics.display.sheets import BattleSheet, Heading, table_roll
from forlorn.rules.mechanics.missions.instructions import in_brief, in_full
from forlorn.rules.mechanics.missions.pool import Offered
from forlorn.rules.mechanics.missions.scenario import Scenario


def specimen(mission: Scenario, sides: int, *, has_length: bool = True) -> BattleSheet:
    """It has no armies, stakes or result."""
    left_out = {"Victory": not mission.scoring, "Length": not has_length}
    first, *rest = in_brief(Offered("", mission))
    brief = (first, *(note for note in rest if not left_out.get(note.title)))
    return BattleSheet(
        heading=Heading("A specimen", "", f"{sides} players", ""),
        number=1,
        title=mission.name,
        where="",
        territory="",
        board=Board(),
        armies=(),
        ground=(Section("Mission", brief), *in_full(mission, sides)),
        rolls=tuple(table_roll(event.table) for event in mission.events),
        stakes=Section("", ()),
        result=(),
        diagram=mission.diagram(sides),
    )
