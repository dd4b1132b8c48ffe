"""The pack's missions and army sheets, on paper."""

from itertools import pairwise

import pytest

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.app.printing.pages.army import army_pages
from forlorn.app.printing.pages.battle import battle_pages
from forlorn.rules.mechanics.missions.pack import PACK, pack_shelf
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS
from tests.app.painting.boards import AWKWARD_NAME
from tests.app.printing.reading import opened, printed, strays, text
from tests.rules.games.missions.league import UNITS, with_armies
from tests.rules.table import Army, stage

TWELVE = UNITS * 4


def wording(mission):
    it = pack_shelf().missions[str(mission.number)]
    passages = (*it.setup, *it.objectives, *it.rules, *it.equipment)
    return [
        *(
            mission.name,
            mission.summary,
            mission.terrain,
            mission.needs,
            f"{mission.length.rounds} rounds",
        ),
        *(words for each in passages for words in (each.name, each.text)),
        *(line.text for line in mission.scoring),
        *(row.text for event in mission.events for row in event.table.rows),
    ]


def assert_whole(mission, pages, paper):
    pdf = printed(pages, paper)

    def squeezed(words):  # a line may break at a hyphen, or between any two words
        return "".join(filter(lambda letter: letter not in " -\x02\ufffe", words))

    found = squeezed(text(pdf))
    assert [words for words in wording(mission) if squeezed(words) not in found] == []
    assert strays(pdf) == []
    for page in pages:
        assert all(a.bottom() <= b.top() for (_, a), (_, b) in pairwise(page.placed))


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("mission", PACK.shipped().missions, ids=lambda mission: mission.name)
def test_every_mission_prints_whole_on_one_double_sided_sheet(mission, paper):
    table = with_armies(units=TWELVE, first_mission=mission.number)
    pages = battle_pages(table.sheet(1), table.campaign.map, paper)
    assert len(pages) <= 2
    assert_whole(mission, pages, paper)


@pytest.mark.parametrize("number", [3, 4, 11])
def test_a_long_mission_prints_whole_beside_a_map(number):
    table = stage(Army("A1", combat="A1"), Army("A2", combat="A2"))
    table.challenge("Ann", "A2")
    table.answer("Give a battle a mission", None, {"mission": str(number)})
    pages = battle_pages(table.sheet(1), table.campaign.map, Paper.LETTER)
    assert_whole(PACK.shipped().missions[number - 1], pages, Paper.LETTER)


def army_pdf(table, paper=Paper.A4):
    [sheet] = ARMY_SHEETS(table.campaign.view("p1"))
    return printed(army_pages(sheet, paper), paper)


def shapes(pdf):
    return sum(len(list(page.get_objects())) for page in pdf)


@pytest.mark.parametrize("paper", Paper)
def test_an_army_sheet_of_twelve_units_is_one_page(paper):
    table = with_armies(units=TWELVE, names=(AWKWARD_NAME, "Bob"))
    table.season("rangers", xp=11, traits=("agile", "melee"))
    pdf = army_pdf(table, paper)
    assert (len(pdf), strays(pdf)) == (1, [])
    for words in (AWKWARD_NAME, "Rangers 4", "150 + 50 pts", "Agile, Melee Specialist", "1,530"):
        assert words in text(pdf)


def test_each_xp_and_an_injury_cross_one_box():
    table = with_armies()
    clean = shapes(army_pdf(table))
    table.season("rangers", xp=4, injured=True)
    assert shapes(army_pdf(table)) == clean + 2 * (4 + 1)


def test_a_huge_list_with_long_names_flows_on():
    units = [{"name": f"{'W' * 70} {number:03}", "points": 100_000} for number in range(41)]
    pdf = army_pdf(with_armies(units=units))
    assert all(f"{number:03}" in text(pdf) for number in range(41))
    assert strays(pdf) == []


def test_the_pack_has_a_blank_army_sheet_for_a_player_with_no_list():
    documents = {each.file_name: each for each in Pack(with_armies(units=[]).campaign).documents}
    assert text(opened(documents["army-Bob.pdf"].content(Paper.A4))).count("Unit 5 10 15") == 10
