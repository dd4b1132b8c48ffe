from collections import Counter

import pytest

from forlorn.map.files import read_map
from forlorn.rules import reports
from forlorn.rules.games.detachments.rule_set import DETACHMENTS
from forlorn.rules.games.detachments.spire.layout import lay_out, no_room
from forlorn.rules.tools.map_checks.problems import problems
from tests.rules.ground import small_map
from tests.rules.mechanics.kit import landing
from tests.rules.table import found

CITY = read_map("city")
RINGS = CITY.steps("Spire")


def test_the_city_has_91_hexes_that_yield_more_towards_the_spire():
    yields = Counter((RINGS[id], hex.yields) for id, hex in CITY.territories.items())
    assert yields == {(0, 3): 1, (1, 3): 6, (2, 2): 12, (3, 2): 18, (4, 1): 24, (5, 1): 30}


def test_the_holders_face_each_other_across_the_second_ring():
    layout = lay_out(CITY, 4)
    north, south = layout.holders
    assert (layout.spire, RINGS[north], RINGS[south], CITY.steps(north)[south]) == (
        "Spire",
        2,
        2,
        4,
    )


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 7, 12, 30])
def test_starts_are_spaced_evenly_round_the_rim(players):
    starts = lay_out(CITY, players).starts
    places = sorted(int(start.removeprefix("E")) for start in starts)
    gaps = {
        (after - before) % 30
        for before, after in zip(places, [*places[1:], places[0]], strict=True)
    }
    assert len(starts) == players and gaps <= {30 // players, -(-30 // players)}


@pytest.mark.parametrize("players", [2, 4])
def test_two_or_four_starts_are_equally_far_from_everything(players):
    layout = lay_out(CITY, players)

    def consequences(start):
        steps = CITY.steps(start)
        return tuple(
            tuple(sorted(steps[t] for t in each)) for each in (layout.holders, layout.starts)
        )

    assert len(set(map(consequences, layout.starts))) == 1


def test_each_player_begins_with_one_hex_that_holds_their_whole_army():
    table = landing(4, map=CITY)
    table.end_turn()
    status = reports.status(table.view())
    assert [table.flags(player) for player in ("Ann", "Bob", "Cat", "Dan")] == [
        "E5",
        "E12",
        "E20",
        "E27",
    ]
    assert [each["territory"] for each in status["detachments"][:3]] == ["E5"] * 3
    assert "Landing craft" in table.card("E5")
    assert {t["id"]: t["features"] for t in status["territories"] if t["features"]} == {
        "Spire": ["spire"],
        "B1": ["artefact_holder"],
        "B7": ["artefact_holder"],
    }


def test_another_map_is_played_on_its_largest_landmass_or_as_it_is_marked():
    layout = lay_out(small_map(), 5)
    places = {layout.spire, *layout.holders, *layout.starts}
    assert len(places) == 8 and all(place[0] in "ABC" for place in places)
    marked = lay_out(small_map(spire="A1", artefact_holder="C1 C8"), 2)
    assert (marked.spire, marked.holders) == ("A1", ("C1", "C8"))


@pytest.mark.parametrize(
    ("features", "players", "fault"),
    [
        ({}, 22, "need 25 connected territories, and this map has 24"),
        ({"spire": "A1 A2"}, 2, "this map marks 2"),
        ({"artefact_holder": "A1 K1"}, 2, "two territories that can be reached"),
    ],
)
def test_a_map_that_will_not_do_is_told_why(features, players, fault):
    [found] = no_room(small_map(**features), players)
    assert fault in found


def test_features_of_other_rule_sets_are_left_off_only_with_a_warning():
    map = small_map(ruins="A2", spaceport="B7")
    [warning] = [each for each in problems(map, DETACHMENTS, 2) if "features" in each.text]
    assert (warning.territories, warning.fatal) == (("A2", "B7"), False)
    assert warning.text in found(2, map, DETACHMENTS).log()
    assert problems(CITY, DETACHMENTS, 4) == []
