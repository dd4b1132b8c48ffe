import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.records import LogLine
from forlorn.rules import reports
from forlorn.rules.bots.demo import demo_campaign
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.companion.keeping import KeepScore
from forlorn.rules.desk.preview import answers_given, preview
from forlorn.rules.house.choices import in_force
from tests.rules.random_play.test_desk import answers, play
from tests.rules.table import Army, stage

ATTENDANCE = "attendance.take"


def amend(table, title, answer):
    given = next(each for each in answers_given(table.campaign) if each.title.startswith(title))
    return Amendment(OldQuestion(table.campaign, given.number), answer)


def said(amendment):
    return {
        section.title: [(note.title, note.text) for note in section.notes]
        for section in preview(amendment)
    }


def ann_takes_a2():
    table = stage(Army("A1", combat="A1"), Army("A2 A3 A4", combat="A4"))
    table.challenge("Ann", "A2")
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", "A2")
    table.end_turn()
    return table


def test_the_preview_shows_the_map_the_scores_and_what_no_longer_fits():
    table = ann_takes_a2()
    shown = said(amend(table, "Battle 1", {"winner": "draw"}))
    assert shown["The map"] == [("A2", "Owner: Bob instead of Ann.")]
    assert shown["Scores"] == [
        ("Bob", "VP: 3 instead of 2. Flags: 3 instead of 2."),
        ("Ann", "VP: 1 instead of 3. Flags: 1 instead of 2."),
    ]
    assert shown["Answers that no longer fit"] == [
        ("Turn 1: Take a flag, for Ann", "It is no longer asked.")
    ]
    assert table.owner("A2") == "Ann"


def test_the_preview_stops_at_a_new_question_which_can_be_answered_there():
    table = ann_takes_a2()
    amendment = amend(table, "Battle 1", {"winner": "defender"})
    assert (amendment.stop.title, amendment.stop.actor) == ("Take a flag", "p2")
    amendment.go_on(None)
    amendment.commit()
    assert (table.owner("A2"), table.umpire.turn, table.vp("Bob")) == ("Bob", 2, 4)


def test_a_battle_that_was_really_fought_is_offered_as_a_friendly():
    table = ann_takes_a2()
    amend(table, "Make a challenge", None).commit()
    assert "Ann won" in table.prompt("Count it as a friendly?").text
    table.answer("Count it as a friendly?", None, "friendly")
    assert (table.umpire.turn, table.owner("A2"), table.vp("Ann")) == (2, "Bob", 1 + 1)


def test_an_unplayed_battles_fate_follows_the_battle_and_not_its_number():
    table = stage(
        Army("A1", combat="A1"),
        Army("A2 A3", combat="A3", recon="A2"),
        Army("A4 A5 A6", combat="A5"),
    )
    table.challenge("Ann", "A2")
    table.challenge("Bob", "A4")
    table.result(1, "draw")
    table.close(battle_2="defender")
    amend(table, "Make a challenge", None).commit()
    table.answer("Count it as a friendly?", None, "forget")
    assert "Challenge at A4: Cat beat Bob by forfeit." in table.log()


def test_joins_corrections_and_a_new_pin_survive_an_amendment():
    table = ann_takes_a2()
    table.campaign.act("desk.total", {"player": "p2", "amount": 30, "reason": "Painting prize"})
    table.campaign.act("desk.leave/p1", {"holdings": "replacement", "name": "Zed"})
    table.campaign.act("desk.join", {"name": "Dee"})
    table.campaign.set_pin("p1", "4321")
    amend(table, "Battle 1", {"winner": "defender"}).commit()
    table.answer("Take a flag", "Bob", None)
    assert [player.name for player in table.umpire.players] == ["Zed", "Bob", "Dee"]
    # The prize was 28. He has a third flag and the win too.
    assert (table.vp("Bob"), table.campaign.has_pin("p1")) == (3 + 1 + 28, True)


def test_a_private_answer_that_no_longer_fits_is_not_quoted():
    table = stage(Army("A1", combat="A1", lost={"combat": 700}, rp=1), Army("A5"))
    table.campaign.act("desk.total", {"player": "p1", "currency": "rp", "amount": 9, "reason": "x"})
    table.supply("Ann", reinforce_1=650)
    amendment = amend(table, "Correct a total", {"player": "p1", "amount": 0, "reason": "x"})
    assert said(amendment)["Answers that no longer fit"] == [
        ("Turn 1: Supply your forces, for Ann", "It is no longer a legal answer.")
    ]
    assert amendment.stop.prompt is None
    amendment.commit()
    assert "650" not in table.log()
    assert "The past has been amended" in [each.title for each in reports.fixtures(table.view())]


def test_a_result_that_the_companion_handed_in_is_offered_as_a_friendly_too():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", combat="A3"))
    table.challenge("Ann", "A2")
    table.answer("Give a battle a mission", None, {"mission": "1"})
    while not table.battle(1).result:
        asked = next(a for a in table.campaign.prompts() if isinstance(a.step, KeepScore))
        table.campaign.answer(asked.id, asked.example())
        while (asked := table.campaign.prompts()[0]).kind == "roll":
            table.campaign.answer(asked.id, asked.example())
    amend(table, "Make a challenge", None).commit()
    assert "Ann and Bob really played" in table.prompt("Count it as a friendly?").text


@pytest.mark.parametrize("rules", ["detachments", "locations", "missions", "treachery"])
def test_where_there_are_no_friendlies_a_lost_game_is_said_to_count_for_nothing(rules):
    campaign = demo_campaign(RULE_SETS[rules], players=4, turns=4, seed=1)
    result = next(each for each in answers(campaign) if each.step.endswith(".result"))
    player = next(part for part in result.subject.split("/") if part.startswith("p"))
    start = next(
        each for each in answers(campaign) if (each.turn, each.step) == (result.turn, ATTENDANCE)
    )
    amendment = Amendment(OldQuestion(campaign, start.number), {"absent": [player]})
    amendment.commit()
    play(campaign, 1, until=lambda: campaign.view().turn > result.turn)
    said = [line.text for line in campaign.view().filed(LogLine) if "really played" in line.text]
    name = campaign.view().name(player)
    assert any(name in each and "no friendly games, so it counts for" in each for each in said)


def test_a_rule_change_replays_in_its_place():
    table = stage(Army("A1", combat="A1"), Army("A2 A3 A4", combat="A4"))
    table.challenge("Ann", "A2")
    table.result(1, "Ann")
    table.answer("Take a flag", "Ann", None)
    table.end_turn()
    table.away("Bob")
    table.end_turn()
    change = {"options": {"absent_flags_score": "no"}, "house": {"armies.extra.most": 1}}
    table.campaign.act("house.change", change)
    table.away("Bob")
    table.end_turn()
    rules = in_force(table.view())
    amend(table, "Battle 1", {"winner": "draw"}).commit()
    # Three flags score in turn 1, and while he is away in turn 2, but not after the change.
    assert (table.umpire.turn, table.vp("Bob"), in_force(table.view())) == (4, 6, rules)


def test_a_preview_that_stops_in_the_scoring_is_not_compared_with_the_whole_of_it():
    table = stage(Army("A1"), Army("A5"), features={"hive_city": "A2"})
    table.expand("Ann", "B1")
    table.end_turn()
    amendment = amend(table, "Expand", "A2")
    assert amendment.stop.title.startswith("Tax the hive") and table.vp("Bob") > 0
    shown = said(amendment)
    assert shown["Scores so far"] == []
    assert [place for place, _ in shown["The map so far"]] == ["A2", "B1"]
