import pytest

from forlorn.campaign import audit
from forlorn.campaign.acts import ACTS
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.flags.agendas.warlords import Agenda
from forlorn.rules.games.missions.progression import army, cost_of
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.territory.control import features, is_disrupted
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.desk.skipping import Skip
from tests.rules.table import Army, found, refused, stage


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
    assert (veteran.name, veteran.service.xp, cost_of(campaign.view(), veteran)) == (
        "Rangers",
        7,
        90 + 25,
    )


@pytest.mark.parametrize(
    ("what", "answer", "why"),
    [
        ("owner", {"owner": "p2"}, "it is no longer theirs"),
        ("features", {"remove": "hive_city"}, "it is no longer there"),
        ("features", {"disruption": "start"}, "it no longer works"),
    ],
)
def test_a_hive_that_was_corrected_away_pays_nothing(what, answer, why):
    table = stage(Army("A1"), Army("A5"), features={"hive_city": "A1"})
    table.reach("Tax the hive", "Ann")
    correct(table, what, territory="A1", **answer)
    assert table.umpire.turn == 2
    assert f"Ann loses the income of the hive city at A1: {why}." in table.log()


def test_income_that_waits_further_down_the_line_lapses_too():
    table = stage(Army("A1"), Army("A5"), features={"hive_city": "A1", "drug_laboratory": "A5"})
    table.reach("Tax the hive", "Ann")
    correct(table, "owner", territory="A5", owner="nobody")
    table.end_turn()
    assert table.vp("Bob") == 0 and "Bob loses the income" in table.log()


def test_the_outlaws_are_judged_by_their_new_owner():
    table = stage(Army("A1"), Army("A5"), features={"outlaw_station": "A2"})
    table.expand("Ann", "A2")
    stale = table.reach("The outlaws", "Ann")
    correct(table, "owner", territory="A2", owner="p2")
    assert table.reach("The outlaws", "Bob").id != stale.id
    assert "it goes to its new owner, Bob" in table.log()


def test_a_winner_takes_no_flag_that_was_corrected_to_a_third_player():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", combat="A3"), Army("A5"))
    table.challenge("Ann", "A2")
    table.result(1, "Ann")
    table.reach("Take a flag", "Ann")
    correct(table, "owner", territory="A2", owner="p3")
    table.end_turn()
    assert (table.asked("Take a flag"), table.owner("A2")) == ([], "Cat")
    assert "the win gives Ann only its VP" in table.log()


def put(table, piece, **where):
    table.campaign.act("detachments.set_position", {"piece": piece, "reason": "A slip", **where})


def test_a_detachment_that_was_put_right_does_not_retreat_as_well():
    table = stage(Army("A1", combat="A1"), Army("A2 A3 B2 A4", combat="A2"))
    table.move("Ann", "combat", "A2")
    table.result(1, "Ann")
    table.reach("Retreat", "Bob")
    put(table, "p2/1", territory="A4")
    table.end_turn()
    assert table.where("Bob", "combat") == "A4" and "need not fall back" in table.log()


def test_an_attacker_that_was_moved_away_starts_no_battle():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", combat="A2", occupation="A2"))
    table.move("Ann", "combat", "A2")
    table.reach("Who fights", "Bob")
    put(table, "p1/1", territory="A1")
    assert table.fixtures() == [] and "is not at A2, so cannot fight there" in table.log()


def test_any_question_that_is_left_with_nothing_to_ask_says_so(table):
    title = table.reach("Move your Combat", "Ann").title
    put(table, "p1/1", remove=True)
    assert f"“{title}” for Ann is dropped." in table.log()


@pytest.mark.parametrize(("answer", "flags"), [({}, 2), ({"flag": False}, 1)])
def test_a_skipped_player_still_gets_the_flag_that_they_are_due(answer, flags):
    table = stage(Army("A1"), Army("A5 A6"))
    table.reach("Expand", "Ann")
    correct(table, "skip/flags.expand/p1", **answer)
    assert len(table.flags("Ann").split()) == flags


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_corrections_example_moves_a_score_a_flag_or_a_piece(rules):
    campaign = demo_campaign(RULE_SETS[rules], players=4, turns=1, seed=1)

    def shown():
        return reports.standings(campaign.view()), reports.board(campaign.view())

    before = shown()
    for act in ACTS(campaign.view()):
        if isinstance(act, Correction) and not isinstance(act, Skip):
            campaign.act(act.id, campaign.act_prompt(act.id, UMPIRE).example())
            assert shown() == before, act.id


def test_a_leavers_holdings_are_kept_for_them_unless_the_organiser_says_otherwise():
    table = stage(Army("A1"), Army("A3"), Army("A5"))
    table.campaign.act("desk.leave/p1", {})
    table.campaign.act("desk.come_back/p1", {})
    assert table.flags("Ann") == "A1"


def test_a_skipped_player_is_given_no_agenda_that_rivals_could_guess():
    table = found(2)
    table.reach("Your warlord", "Ann")
    correct(table, "skip/agendas.choose/p1")
    table.end_turn()
    assert {agenda.owner for agenda in table.umpire.all(Agenda)} == {"p2"}
    table.reach("Your warlord", "Ann")


def test_a_player_who_leaves_before_choosing_agendas_is_given_none():
    table = found(3)
    table.reach("Your warlord", "Ann")
    table.campaign.act("desk.leave/p1", {"holdings": "frozen"})
    table.end_turn()
    assert {agenda.owner for agenda in table.umpire.all(Agenda)} == {"p2", "p3"}
    table.campaign.act("desk.come_back/p1", {})
    table.reach("Your warlord", "Ann")
