import pytest

from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from tests.rules.table import Army, found, refused, stage


def test_seven_flags_a_challenge_won_and_a_friendly_won_score_9():
    table = stage(Army("A1 A2 A3 A4 A5 A6 A7", "A1"), Army("C8", "C8"))
    table.challenge("Ann", "C8")
    table.result(1, "Ann")
    table.friendly("Ann", "Bob")
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (9, 1)


def test_flags_score_after_expansion_and_again_every_turn():
    table = stage(Army("A1"), Army("C8"))
    table.expand("Ann", "A2")
    table.end_turn()
    assert table.vp("Ann") == 2
    table.end_turn()
    assert table.vp("Ann") == 4


def test_laboratories_roll_first_then_income_then_the_score():
    table = stage(Army("A1"), Army("C8"), features={"hive_city": "A1", "ruins": "A2"})
    table.expand("Ann", "A2")
    table.roll("Search the ruins", 4)
    table.end_turn()
    table.roll("Search the ruins", 4)
    table.answer("Tax the hive", "Ann", "take")
    table.end_turn()
    ledger = reports.status(table.view())["ledger"]
    mine = [x for x in ledger if (x["turn"], x["player"], x["currency"]) == (2, "Ann", "vp")]
    assert [line["source"] for line in mine] == ["ruins", "hive_city", "flags"]


def test_the_campaign_lasts_six_turns():
    table = stage(Army("A1"), Army("C8"))
    for _ in range(6):
        assert not table.umpire.clock.finished
        table.end_turn()
    assert (table.umpire.clock.finished, table.vp("Ann")) == (True, 6)
    assert table.campaign.prompts(UMPIRE) == []


@pytest.mark.parametrize(
    ("ann", "outcome", "ranks"),
    [
        (Army("A1", vp=2), "Victory to Ann", [1, 2]),
        (Army("A1", vp=1, rp=50), "Victory to Bob", [2, 1]),
        (Army("A1 A2"), "Ann and Bob share the victory", [1, 1]),
    ],
)
def test_most_vp_wins_then_most_flags(ann, outcome, ranks):
    table = stage(ann, Army("C7 C8"), turns=1)
    table.end_turn()
    assert reports.heading(table.view()).outcome == outcome
    assert [player["rank"] for player in reports.status(table.view())["players"]] == ranks


@pytest.mark.parametrize(
    ("option", "rule"),
    [({"turns": 0}, "from 1 to 200"), ({"battle_gains": "two"}, "one of: one, every")],
)
def test_an_option_outside_its_values_is_refused(option, rule):
    with refused(rule):
        found(2, **option)


def test_a_club_sets_the_vp_of_a_win_and_of_a_flag():
    table = stage(Army("A1 A2 A3", "A1"), Army("C8", "C8"), win_vp=5, flag_vp=2)
    table.challenge("Ann", "C8")
    assert "Ann scores 5 VP" in table.sheet(1).stakes.notes[0].text
    table.result(1, "Ann")
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (11, 2)


@pytest.mark.parametrize(("tax", "vp"), [("1", 1), ("2", 2), ("d6", 3)])
def test_a_club_sets_the_vp_of_a_hive(tax, vp):
    table = stage(Army("A1"), Army("C8"), features={"hive_city": "A1"}, hive_vp=tax, flag_vp=0)
    table.answer("Tax the hive", "Ann", "take")
    table.end_turn()
    assert table.vp("Ann") == vp
