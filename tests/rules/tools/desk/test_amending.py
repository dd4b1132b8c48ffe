import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.records import LogLine
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.locations.control import points_at
from forlorn.rules.games.missions.progression import army
from forlorn.rules.mechanics.battles.battle import Battle, battles
from forlorn.rules.mechanics.companion.keeping import KeepScore
from forlorn.rules.mechanics.scoring import victory_points
from forlorn.rules.mechanics.teams.team import team_of
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.desk.preview import answers_given, preview
from forlorn.rules.tools.house_rules.choices import in_force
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


def losses(table):
    return table.points("Ann", "combat"), table.points("Bob", "combat")


def bloody_battle():
    table = stage(Army("A1", combat="A1"), Army("A2 A3 A4", combat="A4"))
    table.challenge("Ann", "A2")
    table.result(1, "Ann", attacker_losses=200, defender_losses=300, report="Close")
    return table


def test_an_amendment_changes_only_the_keys_that_it_names():
    table = bloody_battle()
    table.end_turn()
    amendment = amend(table, "Battle 1", {"winner": "draw"})
    assert said(amendment)["The answer"] == [("Who won?", "A draw instead of Ann.")]
    amendment.commit()
    (fought,) = table.umpire.filed(Battle)
    assert (losses(table), fought.winner, fought.result.report) == ((600, 500), "", "Close")


def test_the_preview_names_what_differs_beyond_the_map_and_scores():
    table = bloody_battle()
    table.end_turn()
    shown = said(amend(table, "Battle 1", {"attacker_losses": 50, "report": "A rout"}))
    assert [text for _, text in shown["The answer"]] == [
        "50 instead of 200.",
        "A rout instead of Close.",
    ]
    assert [text.split(". ")[-1] for _, text in shown["The log"]] == [
        "Points lost: Ann 200, Bob 300.",
        "The Combat of Ann lost 200 of its 800 pts.",
        "Points lost: Ann 50, Bob 300.",
        "The Combat of Ann lost 50 of its 800 pts.",
    ]
    assert shown["To print again"] == [("Briefings", "Print again for Ann.")]
    assert (shown["Scores"], shown["The map"]) == ([], [])


def test_a_changed_result_keeps_the_rest_and_swallows_no_amendment():
    table = bloody_battle()
    table.answer("Change battle 1", None, {"defender_losses": 100})
    table.end_turn()
    assert losses(table) == (600, 700)
    amend(table, "Battle 1", {"winner": "draw", "attacker_losses": 50}).commit()
    assert (losses(table), table.umpire.filed(Battle)[0].winner) == ((750, 700), "")


def league(rules):
    campaign = demo_campaign(RULE_SETS[rules], players=4, turns=1, seed=1)
    return campaign, next(each for each in answers(campaign) if each.step.endswith(".result"))


def test_nested_keys_are_kept_too():
    campaign, entry = league("missions")
    unit, *others = entry.answer["attacker_units"]
    new = Amendment(OldQuestion(campaign, entry.number), {"attacker_units": {unit: {"kills": 0}}})
    rows = entry.answer["attacker_units"]
    assert others and new.answer == entry.answer | {
        "attacker_units": rows | {unit: rows[unit] | {"kills": 0}}
    }


def test_a_corrected_total_is_kept_as_the_difference_that_it_made():
    table = ann_takes_a2()
    table.campaign.act("desk.total", {"player": "p1", "amount": 3 + 5, "reason": "Prize"})
    amend(table, "Battle 1", {"winner": "draw"}).commit()
    assert table.vp("Ann") == 1 + 5
    amend(table, "Battle 1", {"winner": "attacker"}).commit()
    assert table.vp("Ann") == 3 + 5


def test_a_corrected_strength_is_kept_as_a_difference_and_leaves_the_rest_alone():
    table = bloody_battle()
    table.end_turn()
    for player, change in (("p1", {"points_1": 600 + 50}), ("p2", {"full_1": 790})):
        table.campaign.act(f"detachments.set_strength/{player}", {**change, "reason": "A slip"})
    amend(table, "Battle 1", {"attacker_losses": 300, "defender_losses": 100}).commit()
    assert losses(table) == (800 - 300 + 50, 800 - 100)


def test_corrected_control_points_are_kept_as_a_difference():
    campaign, entry = league("locations")
    battle = next(b for b in campaign.view().filed(Battle) if b.id == entry.subject)
    side, place = team_of(campaign.view(), battle.winner or battle.attacker), battle.territory
    had = points_at(campaign.view(), side, place)
    answer = {"territory": place, "side": side.id, "points": had + 4, "reason": "A slip"}
    campaign.act("locations.set_control", answer)
    question = OldQuestion(campaign, entry.number)
    other = question.asked.prompt.check({"winner": "draw" if battle.winner else "attacker"})
    Amendment(question, other).commit()
    assert points_at(campaign.view(), side, place) == had + 4 + (-1 if battle.winner else 1)


def test_a_later_rule_change_does_not_undo_the_amendment_of_an_earlier_one():
    table = stage(Army("A1"), Army("A5"))
    table.campaign.act("house.change", {"options": {"turns": 7}})
    options = in_force(table.view()).options | {"battle_gains": "every"}
    table.campaign.act("house.change", {"options": options})
    amend(table, "Change the options", {"options": {"turns": 9}}).commit()
    assert in_force(table.view()).options == options | {"turns": 9}


def test_a_preview_that_stops_at_a_roll_off_shows_only_real_differences():
    table = stage(Army("A1", combat="A1"), Army("A2 A3 A4", combat="A3"), Army("A6", vp=5))
    table.challenge("Ann", "A2")
    table.result(1, "draw")
    for player, territory in (("Ann", "B1"), ("Cat", "B6"), ("Bob", "B3")):
        table.expand(player, territory)
    table.end_turn()
    amendment = amend(table, "Battle 1", {"winner": "attacker"})
    amendment.go_on("A2")  # two flags and no VP each, so Ann and Bob roll for who expands first
    assert amendment.stop.kind == "roll"
    assert said(amendment)["The map so far"] == [("A2", "Owner: Ann instead of Bob.")]


def three_challenges():
    table = stage(
        Army("A1", combat="A1", recon="A1"),
        Army("A2 A3", combat="A3", recon="A2", vp=1),
        Army("A4 A5", combat="A5", recon="A4", vp=2),
        Army("A6", combat="A6", recon="A6", vp=3),
        rules=RULE_SETS["flags"],
    )
    for player, territory in (("Ann", "A2"), ("Bob", "A4"), ("Cat", "A6")):
        table.challenge(player, territory)
    table.reach("Close the Battles")
    return table


def test_a_surviving_battle_keeps_its_number_and_the_summary_says_what_to_print():
    table = three_challenges()
    amendment = amend(table, "Make a challenge", None)
    amendment.commit()
    assert {b.number: b.territory for b in battles(table.umpire)} == {2: "A4", 3: "A6"}
    assert said(amendment)["To print again"][0] == (
        "Sheet 1: Challenge at A2 (Ann and Bob)",
        "It no longer takes place: tell its players.",
    )
    assert "Sheets that are out of date" in [s.title for s in reports.fixtures(table.view())]
    table.end_turn()
    table.challenge("Ann", "A2")
    assert [battle.number for battle in battles(table.umpire)] == [1]


def test_after_a_rewind_a_battle_keeps_the_number_on_its_sheet():
    table = three_challenges()
    history = table.campaign.journal.history()
    rewind(table.campaign, next(e.number for e, _ in history if e.title == "Make a challenge"))
    table.answer("Make a challenge", "Ann", None)
    table.challenge("Bob", "A4")
    assert {b.number: b.territory for b in battles(table.umpire)} == {2: "A4"}


def test_a_new_battle_takes_a_new_number_but_applies_in_its_place():
    table = three_challenges()
    amendment = amend(table, "Make a challenge", "A3")
    amendment.commit()
    assert [battle.number for battle in battles(table.umpire)] == [4, 2, 3]
    assert ("Sheet 4: Challenge at A3 (Ann and Bob)", "It is new: print it.") in said(amendment)[
        "To print again"
    ]


def test_a_sheet_whose_terms_change_is_to_be_printed_again():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", combat="A3"))
    table.campaign.act("desk.give_effect", {"player": "p1", "title": "Lucky", "reason": "x"})
    table.challenge("Ann", "A2")
    table.reach("Close the Battles")
    shown = said(amend(table, "Give a benefit", {"player": "p2"}))["To print again"]
    assert shown[0] == ("Sheet 1: Challenge at A2 (Ann and Bob)", "It has changed: print it again.")


def test_what_a_changed_rule_does_to_the_history_is_shown_apart(monkeypatch):
    table = ann_takes_a2()
    rules = table.campaign.rules
    monkeypatch.setitem(vars(rules), "version", rules.version + 1)
    assert "Rules that have changed since" not in said(amend(table, "Battle 1", {"report": "x"}))
    monkeypatch.setattr(victory_points, "_wins", lambda view: {})
    amendment = amend(table, "Battle 1", {"report": "x"})
    assert said(amendment)["Rules that have changed since"][1:] == [("Ann", "VP: 2 instead of 3.")]
    amendment.commit()
    assert table.vp("Ann") == 2


def test_corrected_experience_is_kept_as_a_difference():
    campaign, entry = league("missions")
    player = entry.subject.split("/")[1]
    unit = next(id for id, row in entry.answer["attacker_units"].items() if not row["kills"])
    had = army(campaign.view(), player)[unit].service.xp
    campaign.act(f"desk.service/{player}", {"unit": unit, "xp": had + 2, "reason": "A slip"})
    Amendment(
        OldQuestion(campaign, entry.number), {"attacker_units": {unit: {"kills": 1}}}
    ).commit()
    assert army(campaign.view(), player)[unit].service.xp == had + 1 + 2


def test_an_answer_that_waits_for_a_new_roll_is_no_difference():
    table = stage(Army("A1", combat="A1"), Army("A5"))
    explored = {"territory": "A2", "reason": "Explored"}
    table.campaign.act("detachments.set_ground", explored)
    table.move("Ann", "combat", "A2")
    amendment = amend(table, "Correct a resource", {"territory": "A6"})
    assert amendment.stop.kind == "roll"  # she still goes there, and has to explore it
    assert said(amendment)["The map so far"] == []
