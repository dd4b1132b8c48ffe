"""Casualties, recovery, injuries, XP, levels and traits."""

import pytest

from forlorn.campaign.records import UMPIRE
from forlorn.rules.games.missions.levels import MOST_ROLLS
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS
from forlorn.rules.mechanics.units.roster_field import rows_of
from tests.rules.games.missions.league import UNITS, league, with_armies
from tests.rules.table import refused

NEXT_GAME = ["Battle 1: Psychic Nightmare", "Close the Battles phase"]


@pytest.mark.parametrize(
    ("unit", "lost", "casualty"),
    [("militia", 5, False), ("militia", 6, True), ("rangers", 3, True), ("rangers", 2, False)],
)
def test_a_casualty_has_lost_more_than_half(unit, lost, casualty):
    table = with_armies()
    table.play(**{unit: {"lost": lost}})
    assert table.open_titles() == ([f"Recovery for {unit.title()}"] if casualty else NEXT_GAME)
    assert table.unit(unit).service.xp == (0 if casualty else 1)


@pytest.mark.parametrize(
    ("face", "injured", "xp"), [(1, True, 0), (2, False, 0), (5, False, 0), (6, False, 1)]
)
def test_recovery(face, injured, xp):
    table = with_armies()
    table.play(captain={"lost": 1})
    table.roll("Recovery for Captain", face)
    service = table.unit("captain").service
    assert (service.injured, service.xp) == (injured, xp)


def test_a_survivor_that_killed_a_unit_and_a_hero_earns_4_and_a_casualty_keeps_its_kills():
    table = with_armies()
    table.play(
        rangers={"kills": 1, "heroes": 1}, captain={"lost": 1, "heroes": 1}, militia={"out": True}
    )
    table.roll("Recovery for Captain", 3)
    assert [table.unit(id).service.xp for id in ("rangers", "captain", "militia")] == [4, 2, 0]
    assert table.unit("militia", "Bob").service.xp == 1


def test_an_injury_lasts_for_that_players_next_game():
    table = with_armies()
    table.play(rangers={"lost": 5})
    table.roll("Recovery for Rangers", 1)
    assert table.reminders("Ann") == {"Rangers injured": "Ends after your next game"}
    for unplayed in ("void", "attacker", "carry"):
        table.close(battle_1=unplayed)
        assert (table.edges(1, "Ann"), table.edges(1, "Bob")) == (["Rangers injured"], [])
    table.play()
    assert table.edges(1, "Ann") == []


def test_an_injury_outlasts_a_round_that_its_player_misses():
    table = with_armies(3)
    table.season("rangers", injured=True)
    table.away("Ann")
    table.play_round()
    assert table.unit("rangers").service.injured


def test_only_the_last_version_of_a_result_counts():
    table = with_armies()
    table.result(1, "Ann", attacker_units={"rangers": {"kills": 2}, "militia": {"kills": 1}})
    table.answer("Change battle 1", None, {"attacker_units": {"rangers": {"kills": 0}}})
    table.close()
    assert [table.unit(id).service.xp for id in ("rangers", "militia")] == [1, 2]


@pytest.mark.parametrize(
    ("showing", "reason"),
    [
        ({"lost": 6}, "Rangers, Models lost: give a whole number from 0 to 5"),
        ({"kills": -1}, "Rangers, Others killed"),
        ({"kills": 20}, "Bob fielded 3 units, and Ann has more kills"),
        ({"kills": 2, "heroes": 2}, "Bob fielded 3 units, and Ann has more kills"),
        ({"out": True, "kills": 1}, "Ann, Rangers: a unit that sat out"),
    ],
)
def test_an_impossible_showing_is_refused(showing, reason):
    with refused(reason):
        with_armies().play(rangers=showing)


def test_kills_are_added_up_and_a_unit_that_sat_out_cannot_be_one():
    table, kills = with_armies(), {"rangers": {"kills": 2}, "captain": {"kills": 1}}
    with refused("Bob fielded 2 units"):
        table.result(1, "Ann", attacker_units=kills, defender_units={"militia": {"out": True}})
    table.result(1, "Ann", attacker_units=kills)
    table.campaign.act("missions.change_army/p2", {"roster": rows_of([table.unit("captain").unit])})
    table.answer("Change battle 1", None, {"report": "Bob has sold two units since."})
    table.close()
    assert table.unit("rangers").service.xp == 3


def about_to_level(*traits):
    table = with_armies()
    table.season("rangers", xp=5 * len(traits) + 4, traits=traits)
    table.play()
    return table


@pytest.mark.parametrize(
    ("face", "trait"), [(1, "agile"), (2, "headstrong"), (4, "resilient"), (5, "elite")]
)
def test_five_xp_add_25_points_and_a_trait(face, trait):
    table = about_to_level()
    table.roll("Trait for Rangers", face)
    assert (table.cost("rangers"), table.traits("rangers")) == (175, (trait,))
    assert table.fielded(1, "Ann") == [
        ("3 units listed", "395 pts"),
        (f"Rangers: {trait.title()}", ""),
    ]


@pytest.mark.parametrize(
    ("held", "face", "choices"),
    [
        ((), 3, ["melee", "shooting"]),
        (("agile",), 6, ["headstrong", "melee", "shooting", "resilient", "elite"]),
        (("melee", "elite"), 6, ["agile", "headstrong", "resilient"]),
    ],
)
def test_a_specialist_or_a_fast_learner_picks(held, face, choices):
    table = about_to_level(*held)
    table.roll("Trait for Rangers", face)
    assert [choice.id for choice in table.prompt("A trait for Rangers", "Ann").choices] == choices
    table.answer("A trait for Rangers", "Ann", choices[-1])
    assert table.traits("rangers") == (*held, choices[-1])


def test_a_repeat_is_rolled_again():
    table = about_to_level("agile", "shooting")
    for face in (1, 3, 5):
        table.roll("Trait for Rangers", face)
    assert table.traits("rangers") == ("agile", "shooting", "elite")


def test_rolling_again_ends_even_if_the_die_never_changes():
    table = about_to_level("agile")
    for _ in range(MOST_ROLLS):
        table.roll("Trait for Rangers", 1)
    assert table.open_titles() == ["A trait for Rangers"]


def test_the_sixth_level_is_the_other_half_of_specialist_and_30_xp_is_the_most():
    table = with_armies()
    table.season("rangers", xp=24, traits=("agile", "melee", "elite", "resilient"))
    table.play(rangers={"heroes": 3})
    assert "Rangers: +6 XP (a unit holds at most 30)" in table.log()
    assert table.open_titles() == NEXT_GAME
    rangers = table.unit("rangers")
    assert (rangers.service.xp, table.cost("rangers")) == (30, 150 + 6 * 25)
    assert table.traits("rangers")[4:] == ("headstrong", "shooting")
    table.play(rangers={"lost": 5, "kills": 2})
    table.roll("Recovery for Rangers", 6)
    later = table.unit("rangers").service
    assert (later.xp, later.honours) == (30, rangers.service.honours)
    assert [each.battle for each in later.battles] == ["1/p1/p2/", "2/p1/p2/"]


def test_a_top_recovery_can_bring_a_level():
    table = with_armies()
    table.season("captain", xp=4)
    table.play(captain={"lost": 1})
    table.roll("Recovery for Captain", 6)
    assert table.open_titles() == ["Trait for Captain"]


def test_with_progression_off_there_are_no_lists_casualties_or_army_sheets():
    table = league(progression="off")
    keys = [field.key for field in table.prompt("Battle 1").fields]
    assert keys == ["winner", "attacker_score", "defender_score", "report"]
    assert (table.asked("Your army list"), ARMY_SHEETS(table.view("Ann"))) == ([], [])


def test_a_player_may_give_no_list_and_is_not_asked_again():
    table = league(progression="on")
    table.answer("Your army list", "Ann", {"roster": UNITS})
    table.answer("Your army list", "Bob", {})
    assert "defender_units" not in [field.key for field in table.prompt("Battle 1").fields]
    table.play()
    assert table.open_titles() == NEXT_GAME


def change_list(table, rows):
    table.campaign.act("missions.change_army/p1", {"roster": rows})


def test_a_unit_keeps_its_xp_through_a_rename_and_loses_it_by_leaving():
    table = with_armies()
    table.play(rangers={"kills": 2}, militia={"kills": 1})
    [rangers] = rows_of([table.unit("rangers").unit])
    prompt = table.campaign.act_prompt("missions.change_army/p1", UMPIRE).prompt
    warnings = [(n.title, n.text) for n in prompt.preview(prompt.check({"roster": [rangers]}))]
    assert warnings == [("Lost", "Captain (1 XP) and Militia (2 XP)")]
    change_list(table, [rangers | {"name": "Old Guard"}])
    assert (table.unit("rangers").name, table.unit("rangers").service.xp) == ("Old Guard", 3)
    change_list(table, UNITS)
    assert table.unit("militia").service.xp == 0


def test_a_list_may_change_between_a_result_and_the_close_of_the_phase():
    table = with_armies()
    table.result(1, "Ann", attacker_units={"militia": {"lost": 4}, "captain": {"lost": 1}})
    change_list(table, [UNITS[2] | {"models": 3}, {"name": "Recruits", "points": 50}])
    table.close()
    assert table.open_titles() == NEXT_GAME
    assert [table.unit(id).service.xp for id in ("militia", "recruits")] == [1, 0]


def test_play_goes_on_if_a_player_leaves_while_picking_a_trait():
    table = with_armies(3)
    table.season("rangers", xp=9)
    table.away("Cat")
    table.play()
    table.roll("Trait for Rangers", 6)
    table.campaign.act("desk.leave/p1", {"holdings": "neutral"})
    table.end_turn()
    assert (table.games(), table.umpire.turn) == ([("Bob", "Cat")], 2)


def test_correcting_a_units_xp_leaves_its_traits_and_its_injury():
    table = with_armies()
    table.season("captain", xp=2)
    table.season("rangers", xp=5, traits=("agile",), injured=True)
    example = table.campaign.act_prompt("desk.service/p1", UMPIRE).prompt.example()
    assert (example["unit"], example["xp"]) == ("captain", 2)
    table.campaign.act("desk.service/p1", {"unit": "rangers", "xp": 7, "reason": "A slip"})
    service = table.unit("rangers").service
    assert (service.xp, table.traits("rangers"), service.injured) == (7, ("agile",), True)
