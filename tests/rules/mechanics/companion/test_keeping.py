from dataclasses import replace

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Number
from forlorn.campaign.records import LogLine
from forlorn.rules.games.locations.rule_set import LOCATIONS
from forlorn.rules.mechanics.battles.hooks import RESULT_FIELDS
from forlorn.rules.mechanics.companion.hooks import SCRIPTS
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.mechanics.companion.scores import scores_of
from forlorn.rules.mechanics.companion.script import Event, Length, ScoringLine, Script
from forlorn.rules.mechanics.dice_tables import Row, Table
from tests.rules.games.locations.war import War


def table(title):
    return Table(title, "D6", (Row(3, "Calm."), Row(6, "Storm.")))


RAID = Script(
    title="Raid",
    length=Length(2, (4,)),
    events=(
        Event(table("Omen"), "before"),
        Event(table("Weather"), "round", from_round=2),
        Event(table("Morale"), "round_end", "both", from_round=3),
    ),
    scoring=(
        ScoringLine("Markers held", 2, "round", most=3),
        ScoringLine("Relic carried off", 5, "end", "attacker", most=1),
    ),
)


def begun(where, *, dice=(), rules=LOCATIONS):
    war = War(rules)
    war.arrange(where)
    war.answer("Keep score of battle 1", dice)
    return war


def raid(where="Palo"):
    """In deployment, with a result that also asks for losses."""
    module = Module()
    module.adds(SCRIPTS)(lambda view, battle: [RAID])
    module.adds(RESULT_FIELDS)(lambda view, battle: [Number(key="lost", label="Lost", high=9)])
    return begun(where, dice=[5], rules=replace(LOCATIONS, modules=(*LOCATIONS.modules, module)))


def underground():
    war = War()
    war.next_turn(dice=[6, 1])
    war.arrange("Drada")
    war.answer("Keep score of battle 1")
    return war


def board(war, number=1):
    return scoreboard(war.view, war.battle(number))


def totals(war, number=1):
    return [side.total for side in board(war, number).sides]


def rolled(war):
    return [(each.round, each.title, each.text) for each in board(war).rolled][::-1]


def test_a_whole_game_is_rolled_scored_and_handed_in():
    war = raid()
    war.answer("Deployment")
    war.answer("Round 1", [2], attacker_1=1, defender_1=3)
    war.answer("Round 2", [4, 6], attacker_1=2)
    war.answer("Round 3", [1, 4], defender_1=1)
    assert rolled(war) == [
        (0, "Omen", "Storm."),
        (2, "Weather", "Calm."),
        (2, "Game length", "Another round needs 4+: the game goes on."),
        (3, "Weather", "Storm."),
        (3, "Morale for Ann", "Calm."),
        (3, "Morale for Bob", "Storm."),
    ]
    assert totals(war) == [6, 8]
    assert war.view.filed(LogLine)[-1].text == "Battle 1, final count. Ann: 6 · Bob: 8."
    war.answer("Final count", attacker_2=True)
    assert [each.points for each in board(war).rounds] == [(2, 6), (4, 0), (0, 2), (5, 0)]
    assert "lost" in war.asked("Result of battle 1").example()
    war.answer("Result of battle 1")
    assert war.battle(1).winner == "p1" and war.points("Palo") == (1, 0)
    assert scores_of(war.battle(1)) == {"attacker": 11, "defender": 8}
    assert [title for title in war.titles() if "attle 1" in title] == [
        "Change battle 1: Contest at Palo Flatlands"
    ]


def test_a_failed_roll_ends_the_game_and_going_back_does_not_roll_again():
    war = raid()
    war.answer("Deployment")
    war.answer("Round 1", [2], attacker_1=3)
    war.answer("Round 2", [3], defender_1=1)
    war.answer("Final count")
    war.answer("Result of battle 1", winner="back")
    war.answer("Final count", then="back")
    war.answer("Round 2", then="back")
    assert totals(war) == [6, 0]
    war.answer("Round 1", attacker_1=1)
    war.answer("Round 2")
    war.answer("Final count")
    war.answer("Result of battle 1")
    assert war.battle(1).played and not war.battle(1).winner
    assert len(rolled(war)) == 3


def test_the_ground_adds_its_rolls_to_a_mission():
    war = raid("Vosch")
    war.answer("Deployment", [1, 1])
    assert rolled(war)[-1] == (1, "Heat blast", "No blast.")
    assert "Rad Wastes" in [note.title for note in board(war).reminders]


@pytest.mark.parametrize(
    ("dice", "words"),
    [([3, 4], "No blast"), ([3, 5], "Bob places"), ([6, 2], "Ann places"), ([4, 4], "tied")],
)
def test_over_7_the_higher_roller_places_a_blast_and_tied_dice_place_none(dice, words):
    assert words in rolled(begun("Vosch", dice=dice))[0][2]


def test_the_side_that_leads_at_vosch_may_call_for_recycling():
    war = War()
    war.fight("Vosch", "Bob")
    war.arrange("Vosch")
    war.answer("Keep score of battle 2", [1, 1])
    war.answer("Round 1", [6], then="roll_2", attacker_1=2)
    latest = board(war, 2).rolled[0]
    assert (latest.title, latest.faces) == ("Recycle a vehicle for Bob", (6,))
    assert "Ongoing Reserves" in latest.text
    assert war.asked("Round 1").example()["attacker_1"] == 2


def test_the_third_group_deploys_until_the_attacker_fails():
    war = underground()
    war.answer("Deployment", [2, 1], then="roll_1")
    war.answer("Deployment", [4, 4, 3], then="roll_1")
    war.answer("Deployment", [1], then="roll_1")
    unanswered, answered, failed = (text for *_, text in rolled(war))
    assert "Bob may move nothing" in unanswered and "Bob may move 3 units 6″" in answered
    assert "deployment ends" in failed
    with pytest.raises(Refusal, match="not one of the choices"):
        war.answer("Deployment", [6, 1], then="roll_1")


@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ({"defender_4": 1}, [0, 3]),
        ({"defender_5": 1}, [0, 1]),
        ({"defender_6": 1}, [0, 2]),
        ({"defender_4": 1, "defender_7": True}, [0, 4]),
        ({"attacker_1": 2, "attacker_2": True}, [3, 0]),
        ({"attacker_1": 1, "attacker_2": True, "attacker_3": True}, [4, 0]),
    ],
    ids=["an HQ", "Troops", "another unit", "the warlord", "warlord slain", "slain by an HQ"],
)
def test_the_underground_battles_scoring(counts, points):
    war = underground()
    war.answer("Deployment")
    war.answer("Round 1", **counts)
    assert totals(war) == points


def test_the_warlord_is_slain_only_once():
    war = underground()
    war.answer("Deployment")
    war.answer("Round 1", attacker_2=True)
    assert "attacker_2" not in war.asked("Round 2").example()


def test_several_run_at_once_and_survive_reopening_in_mid_roll(tmp_path):
    war = begun("Palo")
    war.arrange("Vosch", first="p3", second="p4")
    war.answer("Round 1 of battle 1", defender_1=4)
    war.answer("Keep score of battle 2")
    war.campaign.save_as(tmp_path / "war.forlorn")
    war.campaign.close()
    with Campaign.open(tmp_path / "war.forlorn", {LOCATIONS.id: LOCATIONS}) as war.campaign:
        war.campaign.answer(war.asked("Heat blast").id, [6, 5])
        assert {"Round 2 of battle 1", "Round 1 of battle 2"} <= set(war.titles())
        assert (totals(war), totals(war, 2)) == ([0, 4], [0, 0])


def test_a_result_can_be_typed_half_way_and_taking_it_back_resumes_the_game():
    war = begun("Palo")
    war.answer("Round 1", defender_1=4)
    war.result(1, "Ann")
    assert "Round 2 of battle 1" not in war.titles()
    war.result(1, "unplayed", "Change battle")
    war.answer("Round 2", then="stop")
    assert war.asked("Result of battle 1").example()["winner"] == "defender"


@pytest.mark.parametrize(
    ("winner", "boxes", "reason"),
    [
        ("Ann", {"attacker_score": -1}, "from 0 to 999"),
        ("Ann", {"attacker_score": 2, "defender_score": 3}, "Bob has the higher score"),
        ("Ann", {"attacker_score": 5, "defender_score": 5}, "A level score is a draw"),
        ("draw", {"attacker_score": 2}, "Ann has the higher score"),
    ],
)
def test_a_score_that_cannot_be_is_refused(winner, boxes, reason):
    with pytest.raises(Refusal, match=reason):
        begun("Palo").result(1, winner, **boxes)
