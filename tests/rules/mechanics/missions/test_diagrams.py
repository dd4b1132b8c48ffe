"""The house diagrams for two players."""

import pytest
from shapely import Point, Polygon, box
from shapely.affinity import rotate

from forlorn.rules.mechanics.display.diagram import DIAGRAMS
from forlorn.rules.mechanics.display.figure import figure
from tests.rules.games.missions.league import with_armies

BOOK = DIAGRAMS.shipped()
EXTERMINATION = 11  # the one with an attacker and a defender


def of_mission(number):
    return BOOK.named[BOOK.pack[number - 1]]


@pytest.mark.parametrize("number", sorted({*range(1, 19)} - {EXTERMINATION}))
def test_the_table_is_the_same_from_either_side(number):
    diagram = of_mission(number)
    zones = {zone.label: Polygon(zone.corners) for zone in diagram.zones}
    for label, zone in zones.items():
        opposite = zones[label.translate(str.maketrans("AB", "BA"))]
        assert rotate(zone, 180, (36, 24)).equals(opposite)
    spots = {each.at for each in diagram.markers}
    assert {(72 - x, 48 - y) for x, y in spots} == spots


def test_three_markers_fit_in_the_defenders_zone_away_from_the_edge():
    zone = Polygon(of_mission(EXTERMINATION).zones[1].corners)
    left, _, right, _ = zone.intersection(box(6, 6, 66, 42)).bounds
    assert right - left >= 2 * 18


def test_each_section_has_a_cult_building_and_so_has_each_zone():
    diagram = of_mission(9)
    assert [each.label for each in diagram.sections] == list("123456")
    for area in (*diagram.sections, *diagram.zones):
        assert sum(Polygon(area.corners).contains(Point(x.at)) for x in diagram.markers) == 1


def test_a_figure_gives_every_measurement():
    letters = figure(of_mission(17), 380, 256).letters
    assert [each.text for each in letters if each.kind == "inches"] == ["12", "36", "36", "24"]


def test_a_sheet_has_its_missions_diagram():
    assert with_armies(first_mission=8).sheet(1).diagram.arrows
