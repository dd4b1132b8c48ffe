"""The missions' data, and playing each of them with the companion."""

from itertools import product

import pytest

from forlorn import resources
from forlorn.campaign.dice import parse_dice
from forlorn.campaign.records import UMPIRE
from forlorn.rules.games.missions.progression import PROGRESSION_RULES
from forlorn.rules.mechanics.missions.instructions import script
from forlorn.rules.mechanics.missions.pack import PACK, pack_shelf
from forlorn.rules.mechanics.missions.pool import Offered
from tests.rules.games.missions.league import league


def script_of(mission):
    id = str(mission.number)
    return script(Offered(id, pack_shelf().missions[id], mission))


MISSIONS = PACK.shipped().missions
TABLES = [
    *(event.table for mission in MISSIONS for event in script_of(mission).events),
    PROGRESSION_RULES.shipped().recovery,
    PROGRESSION_RULES.shipped().levelling,
]


def test_there_are_eighteen_in_page_order():
    assert [mission.number for mission in MISSIONS] == list(range(1, 19))
    assert len({mission.name for mission in MISSIONS}) == 18


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_every_total_has_exactly_one_row_and_every_row_can_be_rolled(table):
    count, sides = parse_dice(table.dice)
    totals = sorted({sum(faces) for faces in product(range(1, sides + 1), repeat=count)})
    covered = []
    for span, text in table.spans():
        low, *_, high = [int(end) for end in span.split("–")] * 2
        assert text and low <= high == table.row(low).up_to
        covered += range(low, high + 1)
    assert covered == totals


def test_the_rules_page_lists_each_mission_as_the_data_has_it():
    page = (resources.RULE_BOOKS / "missions.md").read_text("utf-8").lower()
    for each in MISSIONS:
        rounds = f"{each.length.rounds}{'+' * bool(each.length.goes_on)}"
        row = f"| {each.number} | {each.name} | {each.needs} | {rounds} |"
        assert " ".join(row.lower().split()) in page


# If every line counts once: rounds played, VP in each round, and VP at the end.
@pytest.mark.parametrize(
    ("number", "rounds", "each_round", "at_the_end"),
    [
        (1, 4, 0, 1 + 1 + 2),
        (2, 4, 0, 2 + 1 + 1),
        (3, 4, 1 + 1 + 1, 0),
        (4, 4, 0, 1 + 2 + 1 + 1),
        (5, 6, 0, 1 + 1 + 1 + 1),
        (6, 4, 1 + 1, 5),
        (7, 5, 0, 1 + 1 + 1 + 1),
        (8, 4, 0, 1 + 2 + 1 + 1),
        (9, 6, 0, 2 + 1 + 3 + 1),
        (10, 6, 1, 3 + 1),
        (11, 6, 1, 4 + 1 + 1),  # one marker is removed, in the last round
        (12, 4, 1 + 1 + 1 + 1, 0),
        (13, 4, 1, (3 - 1) + 1 + 1),
        (14, 5, 1, 3 + 1 + 1),
        (15, 4, 1, 3 + 1 + 1),
        (16, 4, 1, 3 + 5 + 1),
        (17, 4, 3, 1 + 1),
        (18, 4, 1 + 1 + 1 + 1, 0),
    ],
)
def test_the_companion_plays_a_mission_to_its_result(number, rounds, each_round, at_the_end):
    table = league(turns=1, first_mission=number)
    played = 0
    while not table.battle(1).result:
        prompts = table.campaign.prompts(UMPIRE)
        asked = next(a for a in prompts if a.kind == "roll" or "companion" in a.prompt.topic)
        if asked.kind == "roll":
            answer = [3]  # which ends a game of variable length
        elif asked.title.startswith("Result"):
            answer = {}
        else:
            mine = (field for field in asked.prompt.fields if field.key.startswith("attacker"))
            answer = {field.key: type(field.default)(1) for field in mine}
            if number == 11 and asked.title.startswith("Round") and played < 5:
                answer["attacker_2"] = 0
        played += asked.title.startswith("Round")
        table.campaign.answer(asked.id, answer)
    assert played == rounds
    assert f"Ann beat Bob. Score: {rounds * each_round + at_the_end}–0." in table.log()


def test_five_missions_go_on_after_round_four_on_a_4():
    variable = {m.number: needed for m in MISSIONS if (needed := m.length.needed_after(50))}
    assert variable == {3: 4, 6: 4, 8: 4, 12: 4, 15: 4}


def test_a_roll_with_a_bonus_shows_the_sum():
    markers = script_of(MISSIONS[6]).events[0].table
    assert markers.spans() == [(str(face), f"Place {face + 3} markers.") for face in (1, 2, 3)]
