import pytest

from forlorn.rules import reports
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES
from tests.rules.shipped import FLAGS, FORLORN
from tests.rules.table import Army, refused, stage


def holding(agenda, flags, rules=FLAGS, disrupted="", **features):
    ann = Army(flags, campaign=agenda)
    return stage(ann, Army("C8"), rules=rules, features=features, disrupted=disrupted)


def reveal(table):
    table.answer("Reveal your campaign agenda", "Ann", "reveal")


def from_agendas(table):
    ledger = reports.status(table.view())["ledger"]
    return sum(line["amount"] for line in ledger if line["source"] == "agenda")


@pytest.mark.parametrize("rules", [FLAGS, FORLORN], ids=["flags", "forlorn"])
@pytest.mark.parametrize(
    ("agenda", "vp"), [("conquer", 6), ("lost_tribe", 4), ("personal_wealth", 3)]
)
def test_an_agenda_counts_what_its_owner_holds(rules, agenda, vp):
    features = {"outlaw_station": "A1 A2 C8", "hive_city": "A3 A4 A5 B8"}
    table = holding(agenda, "A1 A2 A3 A4 A5 A6", rules, **features)
    reveal(table)
    assert from_agendas(table) == vp


def test_seven_flags_a_challenge_a_friendly_and_conquer_score_16():
    table = stage(Army("A1 A2 A3 A4 A5 A6", campaign="conquer"), Army("A7 A8"), rules=FLAGS)
    table.challenge("Ann", "A7")
    table.result(1, "Ann")
    table.friendly("Ann", "Bob")
    table.answer("Take a flag", "Ann", "A7")
    reveal(table)
    assert table.vp("Ann") == 16


@pytest.mark.parametrize(("face", "vp"), [(4, 4), (5, 0)])
def test_the_heirloom_with_two_ruins_is_found_on_a_4_and_spent_either_way(face, vp):
    table = holding("lost_heirloom", "A1 A2 A3", ruins="A1 A2 C8")
    reveal(table)
    table.roll("Search for the heirloom", face)
    table.end_turn()
    assert from_agendas(table) == vp
    assert table.asked("Reveal your campaign agenda") == ["Ann"]


def test_personal_wealth_spares_the_roll_for_rumours_that_turn_only():
    table = holding("personal_wealth", "A1", hive_city="A1")
    reveal(table)
    table.answer("Tax the hive", "Ann", "take")
    table.roll("VP from Hive", 3)
    assert (table.umpire.turn, table.vp("Ann"), table.asked("Rumours")) == (2, 1 + 3 + 1, [])
    table.answer("Tax the hive", "Ann", "take")
    table.roll("VP from Hive", 3)
    table.roll("Rumours", 2)
    assert "Rumours of corruption" in table.reminders("Ann")


def test_homeworld_scores_2d6_for_a_whole_moon():
    table = holding("homeworld", "K1 K2 K3")
    reveal(table)
    table.roll("VP from Homeworld", 5, 6)
    assert from_agendas(table) == 11


@pytest.mark.parametrize(
    ("agenda", "reason"),
    [("homeworld", "whole planet or moon"), ("gather_intelligence", "only at the end of a battle")],
)
def test_a_reveal_at_the_wrong_time_is_refused(agenda, reason):
    with refused(reason):
        reveal(holding(agenda, "K1 K2"))


def test_the_asteroids_are_no_homeworld():
    table = stage(Army("R1 R2 R3", campaign="homeworld"), Army("C8"), rules=FLAGS, asteroids=True)
    with refused("whole planet or moon"):
        reveal(table)


def test_the_same_players_are_asked_whichever_agenda_they_hold():
    seen = set()
    for agenda in AGENDA_RULES.shipped().campaign:
        table = holding(agenda, "A1")
        table.end_turn()
        seen.add((tuple(table.history), table.log("Bob")))
    [(history, _)] = seen
    assert ("Ann", "Reveal your campaign agenda?") in history


def test_an_absent_player_is_not_asked():
    table = holding("conquer", "A1")
    table.away("Ann")
    table.end_turn()
    assert table.asked("Reveal") == []


@pytest.mark.parametrize(
    ("agenda", "vp"), [("conquer", 2), ("homeworld", 0), ("gather_intelligence", 0)]
)
@pytest.mark.parametrize("away", [True, False], ids=["away", "by the example"])
def test_in_the_last_turn_an_agenda_scores_if_it_can(agenda, vp, away):
    table = stage(Army("A1 A2", campaign=agenda), Army("C8"), rules=FLAGS, turns=1)
    table.away(*["Ann"] * away)
    table.end_turn()
    assert from_agendas(table) == vp


def test_null_keeps_an_agenda_secret():
    table = stage(Army("A1", campaign="conquer"), Army("C8"), rules=FLAGS, turns=1)
    table.answer("Reveal your campaign agenda", "Ann", None)
    assert "Ann revealed no agenda" in table.log()


@pytest.mark.parametrize(("agenda", "vp"), [("personal_wealth", 1), ("conquer", 2)])
def test_disrupted_ground_is_held_but_its_feature_counts_for_no_agenda(agenda, vp):
    table = stage(
        Army("A1 A2", campaign=agenda), Army("C8"), rules=FLAGS, features={"hive_city": "A1 A2"}
    )
    table.challenge("Bob", "A1")
    table.result(1, "Bob")
    reveal(table)
    assert from_agendas(table) == vp


def test_agendas_come_after_laboratories_and_before_income():
    table = holding("conquer", "A1 A2", hive_city="A1")
    table.end_turn()
    assert [title[:6] for _, title in table.history[-2:]] == ["Reveal", "Tax th"]
