import pytest

from forlorn.rules.mechanics.companion.markers import named
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from tests.rules.games.locations.war import War


@pytest.mark.parametrize("where", ["Drakkas", "Palo", "Drada", "Vosch", "Cotann"])
def test_a_surface_battle_has_an_even_house_mission(where):
    war = War()
    number = war.arrange(where)
    sheet, board = war.sheet(number), scoreboard(war.view, war.battle(number))
    assert named(sheet.diagram) == board.diagram
    assert all(
        "As each round ends, 1 VP each: Markers held" in str(each)
        for each in (sheet.ground, board.reminders)
    )
    one, other = (set(zone.corners) for zone in sheet.diagram.zones)
    markers = {each.at for each in sheet.diagram.markers}
    for spots, opposite in (one, other), (markers, markers):
        assert {(72 - x, 48 - y) for x, y in spots} == opposite
