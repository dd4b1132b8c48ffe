"""How little a table is asked, and the points that are worked out from its markers."""

import pytest

from forlorn.campaign.records import PUBLIC
from forlorn.campaign.seat import Seat
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from tests.rules.games.treachery.club import ANN, BOB, CAT, begun
from tests.rules.table import refused

ZONES = {"p1_zone": "A", "p2_zone": "B", "p3_zone": "C"}


def played(game, **choices):
    """All that is asked after the start, and how often the screen goes behind a curtain."""
    titles, seats = [], []
    while "Close" not in (asked := game.reach("")).title:
        titles.append(asked.title.removeprefix("Table 1: ") if asked.step else "dice")
        seats.append(asked.seat)
        answer = game._neutral(asked)
        if isinstance(answer, dict):
            answer |= {key: value for key, value in choices.items() if key in answer}
        game.campaign.answer(asked.id, answer)
    return titles, sum(seat != PUBLIC for seat in seats)


@pytest.mark.parametrize("mission", ["probe", "shrines"])
@pytest.mark.parametrize(("dice", "rolls"), [("app", 0), ("typed", 3)])
def test_three_players_sit_once_each_and_have_one_screen_a_round(mission, dice, rolls):
    titles, hand_overs = played(begun(mission, players=3, dice=dice))
    rounds = [f"round {number}" for number in range(1, 6)]
    sittings = ["your secret choices"] * 3
    assert titles == [*sittings, *["dice"] * rolls, "zones and markers", *rounds, "final score"]
    assert hand_overs == 3


def test_those_who_wait_are_asked_in_the_order_of_the_book():
    game = begun("shrines", players=3)
    titles, _ = played(game, bid_now=False, reserves_now=False)
    assert list(dict.fromkeys(titles))[:9] == [
        *("your secret choices", "the battlefield", "your bid", "dice", "zones and markers"),
        *("your reserves", "deploy", "your true role", "round 1"),
    ]


def test_zones_are_taken_in_reverse_turn_order_and_not_shared():
    game = begun(players=3)
    assert game.reach("zones and markers").prompt.about[0].text == "Cat, Bob, Ann."
    with refused("cannot take the same zone"):
        game.answer("zones and markers", ZONES | {"p3_zone": "A"})
    with refused("everyone’s zone, or nobody’s"):
        game.answer("zones and markers", {"p1_zone": "A"})


def holding(*markers):
    """Each player's, as a string of names."""
    pairs = zip((ANN, BOB, CAT), markers, strict=False)
    return {f"marker_{name}": player for player, names in pairs for name in names.split()}


@pytest.mark.parametrize(
    ("mission", "markers", "points"),
    [
        ("probe", ("H1 H2 1", "2 3", "H3"), [4 + 8 + 4, 4 + 4, 4]),
        ("plans", ("1 2", "T", "3"), [3 + 4, 3, 3]),
        ("substation", ("S J1 P1", "J2 J3 P2", ""), [5 + 3 + 10, 3 + 3, 0]),
        ("substation", ("S J1 P2", "", ""), [5 + 3, 0, 0]),
        ("fortress", ("I1 I2 O1", "I3", "O2 O3"), [6 + 6 + 3, 0, 3 + 3]),
        ("snipers", ("1 2 3", "4", ""), [15 + 5, 5, 0]),
    ],
)
def test_a_rounds_points_follow_from_who_holds_each_marker(mission, markers, points):
    game = begun(mission, players=3)
    if "p1_zone" in game.reach("zones and markers").example():
        game.answer("zones and markers", ZONES)
    game.answer(": round 1", holding(*markers))
    assert list(game.play.totals.values()) == points


def test_with_no_zones_said_the_players_count_home_markers_themselves():
    game = begun(players=3)
    game.answer(": round 1", holding("H1 1") | {"attacker_2": True, "defender_4": 1})
    assert list(game.play.totals.values()) == [4 + 4, 8, 0]


def test_the_diagram_names_the_markers_that_are_asked_about():
    game = begun("substation", players=3)
    asked = {key for key in game.reach(": round 1").example() if key.startswith("marker_")}
    shown = scoreboard(game.umpire, game.tables[0]).diagram.markers
    assert asked == {f"marker_{each.label}" for each in shown} and len(asked) == 7


def test_markers_stay_as_they_were_until_someone_says_otherwise():
    game = begun("heights", players=3)
    game.answer(": round 1", holding("H", "1"))
    game.reach(": round 5")
    game.answer(": round 5", holding("", "1", "H"))
    game.answer("final score", {"p2_painted": True})
    assert game.tables[0].scores == {ANN: 4 * 10, BOB: 5 * 3 + 10, CAT: 10 + 15}


def test_two_players_cannot_both_bear_the_crate():
    with refused("cannot be"):
        begun("crate").answer(": round 1", {"attacker_2": True, "defender_2": True})


def test_the_hidden_die_scores_for_whoever_ends_on_its_marker():
    game = begun("archeotech", players=3)
    game.answer(": round 5", holding("2", "5"))
    game.roll([5])
    game.answer("final score", {})
    assert game.tables[0].scores == {ANN: 2, BOB: 2 + 35, CAT: 0}


def test_only_a_true_role_has_its_boxes_and_a_side_counts_but_does_not_hand_in():
    game = begun("shrines", players=3)
    game.sit(BOB, role="Destroyer")
    game.answer(": round 1", game.reach(": round 1").example() | {"then": "stop"})
    seat = Seat(game.campaign, BOB)
    [count] = seat.delegated()
    with refused("Nothing here is called “defender_3”"):
        seat.answer(count.id, {"defender_3": 1})
    with refused("not one of the choices"):
        seat.answer(count.id, {"then": "next"})
    seat.answer(count.id, {"attacker_3": 1, "defender_4": 3, "defender_5": 2})
    assert not game.tables[0].result
    assert seat.errands()[0].example()["p2_points"] == 3 * 6 + 2 * 8
    game.answer("final score", {})
    assert game.tables[0].scores == {ANN: 15, BOB: 34, CAT: 0}
