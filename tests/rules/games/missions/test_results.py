from forlorn.rules import reports
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.reports.league import league as fixtures
from tests.rules.games.missions.league import league


def test_earlier_results_name_their_mission_and_give_their_score():
    table = league(first_mission=4)
    table.result(1, "Bob", attacker_score=2, defender_score=7)
    table.close()
    table.play("draw")
    rows = reports.status(table.umpire)["battles"]
    assert [(row["mission"], row["scores"]) for row in rows] == [
        ("Blood & Snow", {"Ann": 2, "Bob": 7}),
        ("Crimson Skies", {}),
        ("Industrial City", {}),
    ]
    notes = [(n.title, n.text) for turn in fixtures(table.umpire).results for n in turn.notes]
    assert notes == [("Ann and Bob drew", "Crimson Skies"), ("Bob beat Ann", "Blood & Snow · 7–2")]


def test_a_result_that_is_taken_back_takes_its_score_with_it():
    table = league()
    table.result(1, "Bob", attacker_score=2, defender_score=7)
    table.answer("Change battle 1", None, {"winner": "unplayed"})
    table.close(battle_1="attacker")
    assert reports.status(table.umpire)["battles"][0]["scores"] == {}


def test_a_single_game_ends_on_its_result():
    table = league(turns=1)
    table.result(1, "Ann", attacker_score=3, defender_score=1)
    table.close()
    notes = [note for section in reports.ending(table.umpire).sections for note in section.notes]
    assert [(note.title, note.text) for note in notes] == [("Ann beat Bob", "Storm Clash · 3–1")]


def test_the_scoreboard_leaves_it_to_the_mission_to_say_who_attacks():
    table = league(first_mission=11)
    assert [side.role for side in scoreboard(table.umpire, table.battle(1)).sides] == ["", ""]
