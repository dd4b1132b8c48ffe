"""A list that is imported again keeps what its units have earned."""

import pytest

from forlorn.campaign.records import UMPIRE
from forlorn.rules.games.missions.progression import army
from forlorn.rules.games.treachery.crusade.cards import names_of
from forlorn.rules.mechanics.units.replacing import LEAVES
from forlorn.rules.mechanics.units.service import Action, Service
from tests.rules.games.missions.league import with_armies
from tests.rules.games.treachery.club import ANN, ROSTER, crusaders
from tests.rules.table import refused

CAPTAIN = {"name": "Captain", "points": 100}
TEN = {"name": "Rangers", "points": 150, "models": 10}
FIVE = {"name": "Rangers", "points": 90, "models": 5}
TANK = {"name": "Tank", "points": 300, "vehicle": True}
MATCH = "Match your new list"


def act(game, id, answer):
    game.campaign.resolve(game.campaign.act_prompt(id, UMPIRE), answer)


def imported(*rows):
    """Ann's Captain has 4 XP, and her ten Rangers 3."""
    table = with_armies(units=[CAPTAIN, TEN, FIVE])
    table.season("captain", xp=4)
    table.season("rangers", xp=3)
    act(table, "missions.change_army/p1", {"roster": list(rows)})
    return table


def xp(table):
    return [(v.unit.name, v.unit.models, v.service.xp) for v in army(table.umpire, ANN).values()]


def test_units_are_matched_by_name_and_then_by_models_and_points():
    table = imported(CAPTAIN | {"name": "Varn"}, FIVE, TEN)
    assert xp(table) == [("Varn", 1, 4), ("Rangers", 5, 0), ("Rangers", 10, 3)]
    assert "Ann kept Varn (was Captain; 4 XP) and Rangers 2 (was Rangers 1; 3 XP)" in table.log()


def test_namesakes_that_have_changed_go_to_the_closest():
    table = imported(CAPTAIN, FIVE | {"points": 150}, TEN | {"name": "RANGERS", "models": 9})
    assert xp(table)[1:] == [("Rangers", 5, 0), ("RANGERS", 9, 3)]


def test_nothing_changes_until_the_player_has_said_what_became_of_a_veteran():
    table = imported(TANK, {"name": "Captain Varn", "points": 130}, TEN)
    assert xp(table) == [("Captain", 1, 4), ("Rangers", 10, 3), ("Rangers", 5, 0)]
    table.answer(MATCH, "Ann", {})
    assert xp(table) == [("Tank", 1, 0), ("Captain Varn", 1, 4), ("Rangers", 10, 3)]


@pytest.mark.parametrize(
    ("answer", "after", "said"),
    [
        ({}, [("Tank", 1, 0), ("Rangers", 10, 3), ("Captain", 1, 4)], "and Rangers (was"),
        ({"captain": "tank"}, [("Tank", 1, 4), ("Rangers", 10, 3)], "Tank (was Captain; 4 XP)"),
        ({"captain": LEAVES}, [("Tank", 1, 0), ("Rangers", 10, 3)], "Ann lost Captain (4 XP)"),
    ],
)
def test_a_veteran_with_no_likeness_stays_unless_its_player_says_otherwise(answer, after, said):
    table = imported(TANK, TEN)
    table.answer(MATCH, "Ann", answer)
    assert xp(table) == after
    assert said in table.log()


def test_two_veterans_cannot_become_one_unit():
    with refused("Only one unit can have become Tank"):
        imported(TANK).answer(MATCH, "Ann", {"captain": "tank", "rangers": "tank"})


def test_a_later_list_overtakes_one_that_is_waiting():
    table = imported(TANK)
    act(table, "desk.roster/p1", {"roster": [TEN, CAPTAIN], "reason": "The wrong file"})
    assert MATCH not in table.open_titles()
    assert xp(table) == [("Rangers", 10, 3), ("Captain", 1, 4)]


def test_xp_that_a_result_has_yet_to_pay_follows_its_unit():
    table = with_armies(units=[CAPTAIN])
    table.result(1, "Ann", attacker_units={"captain": {"heroes": 1}})
    act(table, "missions.change_army/p1", {"roster": [{"name": "Varn", "points": 130}]})
    table.answer(MATCH, "Ann", {})
    table.close()
    assert xp(table) == [("Varn", 1, 3)]
    assert "XP for Ann. Varn: +3 XP." in table.log()


def test_crusade_cards_outlast_an_import_and_a_correction():
    game = crusaders()
    game.fight("probe")
    game.answer("Your Order of Battle", {"roster": ROSTER[::-1]}, ANN)
    assert list(names_of(game.umpire, ANN)) == ["tank", "scouts", "guard", "captain"]
    assert "Ann kept Captain (1 battle, 1 XP)" in game.log()
    varn = ROSTER[0] | {"name": "Varn", "points": 120}
    act(game, "crusade.set_order/p1", {"roster": [varn, *ROSTER[1:]], "reason": "Promoted"})
    game.answer(MATCH, {}, ANN)
    assert names_of(game.umpire, ANN)["captain"] == "Varn"
    assert game.card("captain") == Service(
        played=1, survived=1, xp=1, battles=(Action("1/p1/p2/p3/p4"),)
    )


def test_a_requisition_can_be_bought_with_an_imported_list():
    game = crusaders()
    game.fight("probe")
    game.answer("Your Order of Battle", {"roster": ROSTER, "buy": "drill", "drilled": "tank"}, ANN)
    assert game.card("tank").xp == 4
