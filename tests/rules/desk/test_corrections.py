import pytest

from forlorn.campaign import audit
from forlorn.campaign.records import UMPIRE
from forlorn.rules.bots.demo import demo_campaign
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.core.attendance import TakeAttendance
from forlorn.rules.core.ground import features, is_disrupted
from forlorn.rules.missions.progression import army
from tests.rules.table import Army, refused, stage


@pytest.fixture
def table():
    return stage(
        Army("A1", combat="A1", vp=9), Army("A2 A3", combat="A2"), features={"ruins": "A4"}
    )


def correct(table, what, **answer):
    table.campaign.act(f"desk.{what}", {"reason": "A slip", **answer})


def test_an_owner_is_set_with_no_roll_and_the_reason_is_public(table):
    correct(table, "owner", territory="A4", owner="p1")
    correct(table, "owner", territory="A3", owner="nobody")
    assert (table.flags("Ann"), table.flags("Bob")) == ("A1 A4", "A2")
    assert table.campaign.prompts()[0].kind != "roll"
    assert "Correction: A4 was unclaimed, and now belongs to Ann. Reason: A slip" in table.log()


def test_features_are_set(table):
    correct(table, "features", territory="A4", add="spaceport", remove="ruins", disruption="start")
    assert features(table.umpire, "A4") == ("spaceport",) and is_disrupted(table.umpire, "A4")


def test_a_total_is_set_through_its_ledger(table):
    correct(table, "total", player="p1", currency="vp", amount=2)
    assert table.vp("Ann") == 2 and audit.faults(table.campaign) == []


def test_an_effect_is_given_and_taken_off_the_sheet_again(table):
    correct(table, "give_effect", player="p1", title="Lucky", text="Re-roll one die.")
    table.challenge("Ann", "A2")
    assert "Lucky" in table.edges(1, "Ann")
    correct(table, "remove_effect", effect="p1/given/Lucky/1")
    assert "Lucky" not in table.edges(1, "Ann")


def test_a_skipped_player_holds_and_the_next_is_asked(table):
    table.reach("Move your Combat", "Ann")
    correct(table, "skip/detachments.move/p1")
    assert (table.where("Ann", "combat"), table.campaign.prompts()[0].actor) == ("A1", "p2")


def test_a_skip_is_named_after_its_question(table):
    table.reach("Close the Battles")
    skip = table.campaign.act_prompt("desk.skip/battles.close/organiser")
    assert skip.title == "Skip “Close the Battles phase”"


@pytest.mark.parametrize("owner", ["nobody", "p2"])
def test_a_transporter_takes_no_flag_that_was_corrected_away(owner, caplog):
    table = stage(Army("A1"), Army("A5"), features={"ruins": "A2"})
    table.expand("Ann", "A2")
    table.roll("Search the ruins", 2)
    correct(table, "owner", territory="A2", owner=owner)
    table.end_turn()
    assert (table.asked("An ancient transporter"), caplog.messages) == ([], [])


def test_nobody_names_a_fighter_for_an_army_that_has_left(caplog):
    table = stage(Army("A1", combat="A1"), Army("A2 A3", combat="A2", occupation="A2"), Army("A5"))
    table.move("Ann", "combat", "A2")
    table.reach("Who fights", "Bob")
    table.campaign.act("desk.leave/p2", {"holdings": "neutral"})
    assert (table.fixtures(), caplog.messages) == ([], [])


def test_a_rule_that_trips_over_a_correction_is_passed_over_with_a_warning(
    table, monkeypatch, caplog
):
    table.reach("Is anyone away?")
    monkeypatch.setattr(TakeAttendance, "ask", lambda step, view: {}["a secret"])
    correct(table, "total", player="p1", amount=3)
    assert "no longer made sense" in table.log() and table.umpire.clock.phase != "attendance"
    assert "attendance.take failed (KeyError)" in caplog.text and "secret" not in caplog.text


@pytest.mark.parametrize(
    ("what", "answer", "reason"),
    [
        ("total", {"player": "p1", "amount": 3, "reason": " "}, "Reason: Say why"),
        ("total", {"player": "p1", "amount": -3}, "It should be: give a whole number from 0"),
        ("total", {"player": "p9", "amount": 3}, "Player: That is not one of the choices"),
        ("owner", {"territory": "Z9", "owner": "p1"}, "Territory: There is no territory “Z9”"),
        ("features", {"territory": "A1", "remove": "ruins"}, "Remove a feature: A1 has no feature"),
        ("skip/flags.expand/p1", {}, "no act"),
    ],
)
def test_a_bad_correction_names_its_field_and_changes_nothing(table, what, answer, reason):
    head = table.campaign.head
    with refused(reason):
        correct(table, what, **answer)
    assert table.campaign.head == head


def test_a_league_roster_and_a_units_service_are_set():
    campaign = demo_campaign(RULE_SETS["missions"], players=2, turns=0, seed=1)
    roster = [{"name": "Rangers", "points": 90}]
    campaign.act("desk.roster/p1", {"roster": roster, "reason": "Wrong list"})
    campaign.act("desk.service/p1", {"unit": "rangers", "xp": 7, "reason": "Lost sheet"})
    (veteran,) = army(campaign.view(UMPIRE), "p1").values()
    assert (veteran.name, veteran.service.xp, veteran.points) == ("Rangers", 7, 90 + 25)
