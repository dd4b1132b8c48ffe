import textwrap

import pytest

from forlorn.rules.mechanics.units.lists import ListError, read_text
from tests.rules.mechanics.units.lists.texts import APP, FORGE


def listed(text):
    return [(u.name, u.role, u.points, u.models) for u in read_text(text).units]


def test_the_apps_title_size_and_wargear_are_not_units():
    army = read_text(APP)
    assert listed(APP) == [
        ("Marshal", "Characters", 105, 1),
        ("Rangers", "Battleline", 180, 10),
        ("Carrier", "Dedicated Transports", 200, 1),
    ]
    assert (army.name, army.warnings, army.units[2].vehicle) == ("Night Watch", (), True)


@pytest.mark.parametrize("text", [APP, FORGE], ids=["app", "forge"])
def test_a_chat_may_indent_a_list_or_change_its_spaces_and_line_ends(text):
    changed = textwrap.indent(text, "   ").replace(" ", "\N{NO-BREAK SPACE}").replace("\n", "\r\n")
    assert read_text(changed) == read_text(text)


def test_bold_type_is_not_a_bullet():
    assert listed(APP.replace("Carrier (200 pts)", "**Carrier (200 pts)**")) == listed(APP)


def test_a_tournament_header_gives_the_total_and_a_count_gives_the_models():
    text = """\
+++++++++++++++
+ LIST NAME: Night Watch
+ TOTAL ARMY POINTS: 250pts
+ POINTS LIMIT: 2000pts
+++++++++++++++
Char1: 1x Marshal (105 pts): Sword
Enhancement: Old sword (+15 pts)
10x Rangers (140 pts)
10 with Rifle
"""
    assert listed(text) == [("Marshal", "", 105, 1), ("Rangers", "", 140, 10)]
    army = read_text(text)
    assert army.name == "Night Watch"
    [warning] = army.warnings
    assert "says 250 points, but its units come to 245" in warning


def test_battlescribes_text_has_costs_on_its_headings_too():
    text = """\
++ Patrol Detachment 0CP (Wardens) [12 PL, 245pts] ++
+ Configuration +
Battle Size [3CP]: Patrol (0-50 Total PL / 0-500 Points)
+ HQ [5 PL, 105pts] +
Marshal [5 PL, -1CP, 105pts]: Sword [5pts]
+ Troops +
Rangers [7 PL, 140pts]
. Categories: Infantry
. Sergeant: Rifle
. 9x Ranger [126pts]: 9x Rifle
++ Total: [12 PL, 245pts] ++
"""
    assert listed(text) == [("Marshal", "HQ", 105, 1), ("Rangers", "Troops", 140, 10)]
    assert read_text(text).warnings == ()


def test_a_first_unit_is_not_taken_for_a_title():
    assert listed("Marshal (100 pts)\nRangers (100 pts)") == [
        ("Marshal", "", 100, 1),
        ("Rangers", "", 100, 1),
    ]


def test_a_title_is_known_by_its_size_even_if_its_total_is_wrong():
    army = read_text("Night Watch (1,995 Points)\n\nEpic Hero:\nMarshal (250 pts)\n  • Sword")
    assert ([u.role for u in army.units], len(army.warnings)) == (["Epic Hero"], 1)


def test_a_title_with_no_units_after_it_is_cut_short():
    with pytest.raises(ListError, match="cut short"):
        read_text("Night Watch (1,995 Points)\n\nCHARACTERS\n\nMars")


def test_a_remark_further_out_does_not_hide_the_models():
    text = "Rangers (90 pts)\n• Attached as: Bodyguard\n  • 5x Ranger\n    • 5x Rifle"
    assert listed(text) == [("Rangers", "", 90, 5)]


def test_a_list_typed_by_hand():
    text = "HQ\n- Marshal - 105 pts\nFast attack\n- Outriders: 90 points\n  - Lances (10 pts)\n"
    text += "About 40 pts of mines\nTotal: 195"
    assert listed(text) == [("Marshal", "HQ", 105, 1), ("Outriders", "Fast Attack", 90, 1)]
    [warning] = read_text(text).warnings
    assert warning.startswith("Line 6 is left out")


def test_army_forge_prices_each_copy():
    army = read_text(FORGE)
    assert [(u.name, u.points, u.models, u.save) for u in army.units] == [
        ("Marshal", 75, 1, 2),
        ("Guard", 100, 10, 4),
        ("Rangers", 115, 5, 5),
        ("Rangers", 115, 5, 5),
    ]
    assert (army.name, army.warnings) == ("Night Watch (v3.4)", ())


@pytest.mark.parametrize(("text", "end"), [(APP, "Carrier (20"), (FORGE, "D5+ | 11")])
def test_text_that_ends_within_a_cost_is_cut_short(text, end):
    with pytest.raises(ListError, match="cut short"):
        read_text(text[: text.index(end) + len(end)])


@pytest.mark.parametrize(("text", "end"), [(APP, "DEDICATED"), (FORGE, "2x Rangers")])
def test_text_that_ends_between_units_is_caught_by_its_total(text, end):
    assert "Part of it may be missing" in read_text(text[: text.index(end)]).warnings[0]


def test_a_list_as_it_is_posted_on_a_forum():
    post = """HQ: Marshal, old sword - 150 pts
        Troops 1: Rangers (10), flamer - 170 pts
        Troops 2: 5 Scouts - 70 pts
        FA: Bikes x3 = 90 points"""
    assert listed(post) == [
        ("Marshal, old sword", "HQ", 150, 1),
        ("Rangers, flamer", "Troops", 170, 10),
        ("Scouts", "Troops", 70, 5),
        ("Bikes", "Fast Attack", 90, 3),
    ]


def test_rich_text_is_named_as_the_cause():
    with pytest.raises(ListError, match="rich text"):
        read_text(r"{\rtf1\ansi Marshal (105 pts)\par}")
