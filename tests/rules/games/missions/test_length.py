import pytest

from forlorn.campaign.acts import ACTS
from forlorn.campaign.records import ORGANISER
from forlorn.rules import reports
from forlorn.rules.games.missions.length import EndTheLeague
from forlorn.rules.games.missions.rule_set import MISSIONS
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.house_rules.change import CHANGE_RULES
from forlorn.rules.tools.house_rules.choices import in_force
from tests.rules.games.missions.league import league
from tests.rules.table import refused

END = EndTheLeague(ORGANISER)


def rolled(length, face, players=2, turns=0):
    table = league(players, length=length, turns=turns)
    table.roll("Campaign length", face)
    return table


@pytest.mark.parametrize(("players", "face"), [(2, 1), (2, 6), (4, 2)])
def test_game_limited_lasts_d6_plus_4_rounds(players, face):
    table = rolled("games", face, players)
    assert reports.heading(table.umpire).turn == f"Turn 1 of {face + 4}"
    for _ in range(face + 4):
        table.play_round()
    assert table.umpire.clock.finished
    assert len(table.umpire.clock.winners) == players


def test_point_limited_ends_when_someone_has_d6_plus_4():
    table = rolled("points", 1)
    for winner in ["Ann", "Bob"] * 4 + ["draw"] * 3:
        table.play(winner)
    assert "The first to 5 CVP wins" in str(table.briefing("Ann").sections)
    table.play("Bob")
    assert (table.umpire.turn, table.umpire.clock.winners) == (12, ("p2",))


def test_time_limited_ends_after_d6_plus_4_weeks_however_many_rounds_fit():
    table = rolled("weeks", 2)
    for weeks in (0, 2, 3, 1):
        table.play("Ann")
        with refused("Weeks"):
            table.answer("How long", None, {"weeks": -1})
        table.answer("How long", None, {"weeks": weeks})
    assert (table.umpire.turn, table.umpire.clock.winners) == (4, ("p1",))


def test_endless_rolls_nothing_and_goes_on():
    table = league(length="endless", turns=0)
    for _ in range(25):
        table.play("Ann")
    assert (table.cvp("Ann"), reports.heading(table.umpire).turn) == (25, "Turn 26")


def test_the_rolled_length_is_no_part_of_the_rules_that_a_club_saves():
    table = rolled("games", 3)
    assert in_force(table.umpire).options["turns"] == 0
    assert reports.status(table.umpire)["turns"] == 7 and END not in ACTS(table.umpire)
    table.campaign.act(CHANGE_RULES.id, {"options": {"turns": 9}})
    assert reports.status(table.umpire)["turns"] == 9
    table.campaign.act(CHANGE_RULES.id, {"options": {"turns": 0, "length": "endless"}})
    assert reports.status(table.umpire)["turns"] is None


def test_an_endless_league_that_is_ended_between_rounds_ends_at_once():
    table = league(4, length="endless", turns=0)
    table.result(1, "Ann")
    table.result(2, "draw")
    table.close()
    table.campaign.act(END.id, {})
    assert table.umpire.clock.winners == ("p1",)
    assert len(reports.status(table.umpire)["battles"]) == 2


def test_one_that_is_ended_in_a_round_counts_its_results_and_carries_nothing():
    table = league(length="endless", turns=0)
    table.play("Ann")
    table.campaign.act(END.id, {})
    with refused("past the last turn"):
        table.close(battle_1="carry")
    table.play("Bob")
    assert table.umpire.clock.winners == ("p1", "p2")


@pytest.mark.parametrize("length", ["points", "weeks"])
def test_a_set_last_turn_ends_any_length(length):
    table = rolled(length, 6, turns=1)
    table.play("Ann")
    assert table.umpire.clock.finished


def test_a_carried_battle_is_void_if_the_campaign_ends_first():
    table = rolled("weeks", 1)
    table.close(battle_1="carry")
    table.answer("How long", None, {"weeks": 5})
    assert table.umpire.clock.finished and not battles(table.umpire)
    assert [row["result"] for row in reports.status(table.umpire)["battles"]] == ["void"]


@pytest.mark.parametrize("seed", range(3))
def test_a_demo_plays_as_many_rounds_as_it_is_asked_for(seed):
    status = reports.status(demo_campaign(MISSIONS, players=2, turns=9, seed=seed).view())
    assert [row["turn"] for row in status["battles"]] == list(range(1, 10))
