import re

import pytest

from forlorn.map.building import build_map
from forlorn.map.files import parse_map, read_map
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.detachments.spire.layout import lay_out
from forlorn.rules.tools.map_checks.generator import generate
from forlorn.rules.tools.map_checks.problems import flaws, needs, problems, seats
from tests.map.texts import map_text, open_grid
from tests.rules.shipped import FORLORN

PORT, GATE = 'features = ["spaceport"]', 'features = ["runic_gate"]'


def column(**rows):
    """Hexes by their row: A0 borders A1."""
    return map_text(*(f'id = "{id}", hex = [0, {id[1]}], {keys}' for id, keys in rows.items()))


BARE = "yields = 1"
MOON = '[[bodies]]\nid = "moon"\nname = "Moon"\nterritories = [{ id = "M", hex = [0, 0] }]'
CASES = {
    "island": (column(A0=BARE, A1=BARE, A3=BARE), "A3 cannot be reached", ("A3",)),
    "no way back": (column(A0=PORT, A1=BARE, A3=BARE), "A3 .* only from space", ("A3",)),
    "half a gate": (column(A0=GATE, A1=BARE), "Half a runic gate", ("A0",)),
    "gate apart": (column(A0=GATE, A1=BARE, A2=GATE), "do not touch", ("A0", "A2")),
    "one mine": (column(A0='features = ["asteroid_mines"]'), "it takes 3", ("A0",)),
    "overlap": ('added_borders = [["A0", "M"]]\n' + column(A0=BARE) + MOON, "overlap", ("A0",)),
}


@pytest.mark.parametrize(("text", "words", "where"), CASES.values(), ids=CASES)
def test_each_flaw_is_named_with_its_place(text, words, where):
    [flaw] = flaws(parse_map(text))
    assert re.search(words, flaw.text) and flaw.territories == where and not flaw.fatal


def test_spaceports_on_both_sides_and_a_whole_gate_are_sound():
    assert flaws(parse_map(column(A0=PORT, A1=GATE, A2=GATE, A4=PORT))) == []


@pytest.mark.parametrize("rules", [each for each in RULE_SETS.values() if each.map])
def test_a_shipped_map_has_no_problem_with_its_own_rules(rules):
    assert problems(read_map(rules.map), rules, rules.fewest_players) == []
    assert needs(rules).startswith(f"{rules.title} needs ")


def warnings(text, rules):
    found = problems(parse_map(text), RULE_SETS[rules], 2)
    return " ".join(each.text for each in found if not each.fatal)


def test_each_rule_set_is_warned_only_of_what_it_uses():
    islands = column(A0=PORT, A1="start = true", A2=GATE, A4=PORT)
    assert re.fullmatch("Half a runic gate[^.]*.", warnings(islands, "flags"))
    assert re.fullmatch(
        "A4 cannot be reached.* Add a border. The main land has 1 start position, for 2 players.*",
        warnings(islands, "detachments"),
    )
    assert "no features" in warnings(open_grid(3), "flags")
    assert warnings(open_grid(3), "detachments") == ""


@pytest.mark.parametrize("seed", range(3))
def test_detachments_can_use_all_of_a_generated_map_that_has_crossings(seed):
    apart, linked = (
        build_map(generate(FORLORN, 85, 5, seed, crossings=each)) for each in (False, True)
    )
    assert len(problems(apart, RULE_SETS["detachments"], 5)) == 3
    [features] = problems(linked, RULE_SETS["detachments"], 5)
    assert "has no rules for the features" in features.text
    assert len(linked.crossings) == len(apart.landmasses) - 1
    assert all(linked.territories[each].start for each in lay_out(linked, 5).starts)


def test_all_that_a_rule_set_lacks_is_listed():
    found = problems(parse_map(column(A0='features = ["pub"]')), FORLORN, 3)
    assert [each.fatal for each in found] == [True, True]
    assert "need 12 territories" in found[0].text and "“pub”" in found[1].text


@pytest.mark.parametrize(("side", "most"), [(2, 0), (3, 2), (5, 6), (12, 32)])
def test_seats_are_a_quarter_of_the_territories(side, most):
    assert seats(parse_map(open_grid(side)), FORLORN) == most
