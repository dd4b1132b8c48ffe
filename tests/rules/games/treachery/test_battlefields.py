"""The house zones, markers and scoring."""

from itertools import combinations, product

import pytest
from shapely import Point, Polygon, box

from forlorn.rules import reports
from forlorn.rules.games.treachery.battle import tables
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.layouts import BATTLEFIELDS
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from tests.rules.games.treachery.club import EVERY_MISSION, club

BOOK = BATTLEFIELDS.shipped()
TABLES = list(product((3, 4), TREACHERY_RULES.shipped().sizes.rows))


def diagrams(mission):
    return [BOOK.diagram(mission, players, size.length, size.width) for players, size in TABLES]


def zones(diagram):
    return [Polygon(zone.corners) for zone in diagram.zones]


def outlook(diagram, zone):
    """How far a seat is from each rival, and from each marker of each kind."""
    markers = sorted((each.label, zone.distance(Point(each.at))) for each in diagram.markers)
    return [*sorted(map(zone.distance, zones(diagram))), *(far for _, far in markers)]


@pytest.mark.parametrize("mission", EVERY_MISSION)
def test_no_seat_is_favoured(mission):
    for (players, size), diagram in zip(TABLES, diagrams(mission), strict=True):
        table, seats = box(0, 0, size.length, size.width), zones(diagram)
        assert len(seats) == players
        assert all(table.covers(zone) and zone.intersects(table.exterior) for zone in seats)
        assert all(table.contains(Point(each.at).buffer(3)) for each in diagram.markers)
        inches, share = (0.5, 0.04) if players == 3 else (0, 0)
        for one, other in combinations(seats, 2):
            assert one.distance(other) >= 18
            assert one.area == pytest.approx(other.area, rel=share)
            assert outlook(diagram, one) == pytest.approx(outlook(diagram, other), abs=inches)


def test_stolen_plans_has_room_in_every_zone_within_15_inches_of_the_centre():
    for diagram in diagrams("plans"):
        near = Point(diagram.length / 2, diagram.width / 2).buffer(15)
        assert all(zone.intersection(near).area > 4 for zone in zones(diagram))


def test_the_inner_defence_is_the_four_markers_nearest_the_centre():
    for diagram in diagrams("fortress"):
        centre = Point(diagram.length / 2, diagram.width / 2)
        nearest = sorted(diagram.markers, key=lambda each: centre.distance(Point(each.at)))
        assert "".join(each.label for each in nearest) == "IIII" + "O" * len(diagram.zones)


def test_every_zone_has_its_own_access_point():
    for diagram in diagrams("breakthrough"):
        for zone in zones(diagram):
            assert sum(zone.contains(Point(each.at)) for each in diagram.markers) == 1


def test_a_secret_scores_only_at_the_end():
    awards = [award for each in BOOK.missions.values() for award in each.scoring]
    assert {x.when for x in awards if "role" in x.text or "hidden die" in x.text} == {"end"}


def test_a_table_of_a_clubs_own_size_is_filled():
    diagram = BOOK.diagram("heights", 4, 48, 72)
    assert (diagram.length, diagram.width, diagram.markers[0].at) == (72, 48, (36, 24))
    assert zones(diagram)[2].bounds[2:] == (72, 48)


@pytest.mark.parametrize("players", [3, 4])
def test_the_sheet_and_the_companion_have_the_diagram_and_what_scores(players):
    game = club(players)
    game.choose("crate")
    [sheet] = reports.battle_sheets(game.umpire)
    board = scoreboard(game.umpire, tables(game.umpire)[0])
    assert sheet.diagram == board.diagram == BOOK.diagram("crate", players, 60, 60)
    for notes in (board.scoring, [note for each in sheet.ground for note in each.notes]):
        assert "20 VP if one of your models bears the Crate" in str(notes)
