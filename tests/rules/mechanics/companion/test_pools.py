"""The companion takes no count that cannot be, and drops none without a word."""

import pytest

from forlorn.campaign.records import UMPIRE
from tests.rules.games.missions.league import with_armies
from tests.rules.mechanics.companion.test_keeping import underground
from tests.rules.table import refused


def reach(table, title):
    """Go on with nothing scored. Every die shows 3."""
    while True:
        prompts = table.campaign.prompts(UMPIRE)
        asked = next(a for a in prompts if a.kind == "roll" or "companion" in a.prompt.topic)
        if asked.title.startswith(title):
            return asked
        table.campaign.answer(
            asked.id, [3] * len(asked.prompt.labels) if asked.kind == "roll" else {}
        )


def score(table, title, **counts):
    table.campaign.answer(reach(table, title).id, counts)


def test_two_sides_hold_no_more_markers_than_were_rolled_for():
    table = with_armies(first_mission=15)  # D3+2 markers
    with refused("In round 1, that makes 9 markers, and 5 were placed"):
        score(table, "Round 1", attacker_1=5, defender_1=4)
    score(table, "Round 1", attacker_1=3, defender_1=2)
    assert "Ann: 3 · Bob: 2" in table.log()


@pytest.mark.parametrize(
    ("mission", "counts", "reason"),
    [
        (1, {"defender_1": 7}, "At the end, that makes 7 markers, and 6 were placed"),
        (1, {"attacker_1": 3, "defender_1": 3, "defender_2": True}, "Bob does not have more"),
        (6, {"attacker_3": True, "defender_3": True}, "“The marker in your hands” cannot be"),
        (17, {"attacker_2": 4}, "Bob has only 3 units to lose"),
    ],
)
def test_a_final_count_that_cannot_be_is_refused(mission, counts, reason):
    with refused(reason):
        score(with_armies(first_mission=mission), "Final count", **counts)


def test_a_marker_that_is_removed_is_gone_for_later_rounds():
    table = with_armies(first_mission=11)
    score(table, "Round 1", attacker_2=2, defender_1=1)
    with refused("In round 2, that makes 4 markers, and 3 were placed"):
        score(table, "Round 2", defender_1=2)


def test_a_slain_warlord_cannot_escape():
    war = underground()
    war.answer("Deployment")
    war.answer("Round 1", attacker_2=True)
    with refused("“The warlord escaped” cannot be"):
        war.answer("Round 2", defender_7=True)


def test_the_preview_points_out_a_lead_that_is_not_claimed():
    prompt = reach(with_armies(), "Final count").prompt
    [*_, note] = prompt.preview(prompt.check({"defender_1": 1}))
    assert (note.text, note.player) == ("More markers than the enemy", "p2")


@pytest.mark.parametrize(
    ("title", "answer", "why"),
    [
        ("Close the Battles", {"battle_1": "void"}, "was closed with no result"),
        ("Battle 1", {"winner": "defender"}, "has a result with another score"),
        ("Change a mission", {"mission": "2"}, "had its mission changed"),
    ],
)
def test_the_log_has_the_score_of_a_game_that_is_set_aside(title, answer, why):
    table = with_armies(first_mission=12)
    score(table, "Round 1", attacker_1=4, defender_1=2)
    reach(table, "Round 2")
    table.answer(title, None, answer)
    said = f"Battle 1 {why}, so the companion’s score is set aside (round 2, Ann: 4 · Bob: 2)."
    assert said in table.log()


def test_the_example_leaves_the_mission_of_a_game_in_progress_alone():
    table = with_armies(first_mission=12)
    score(table, "Round 1", attacker_1=4)
    reach(table, "Round 2")
    table.answer("Change a mission", None, table.reach("Change a mission").example())
    assert table.mission() == 12 and "set aside" not in table.log()
