"""Each mistake is told with its place, and its likely fix."""

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom import template_files
from forlorn.rules.custom.checks.review import problems_in, problems_of_file, read_checked
from forlorn.rules.custom.schema.fields import MAX_BYTES
from tests import ROOT

HEAD = 'format = "forlorn-campaign"\ntitle = "Test"\nmost_players = 3\n'
PHASES = 'calendar.phases = [{ does = "income" }]\n'
GOLD = 'currencies.gold = { name = "Gold", start = 1 }\n'
DEFINITIONS = [*template_files().values(), *(ROOT / "tests/rules/custom/clubs").glob("*.toml")]


def whole(text):
    return HEAD + PHASES * ("calendar" not in text) + text


def rule(then, when="turn_ends"):
    return f'{GOLD}rules = [{{ name = "Tax", when = "{when}", then = [{then}] }}]'


def table(*rolls):
    rows = ", ".join(f'{{ name = "Row", rolls = {each} }}' for each in rolls)
    events = 'calendar.phases = [{ does = "events" }]\n'
    return f'{events}tables.luck = {{ name = "Luck", dice = "D6", rows = [{rows}] }}'


def places(third):
    two = '{ name = "A", links = ["B"], region = "North" }, { name = "B" }'
    return f'map.kind = "places"\nmap.places = [{two}, {third}]'


TAX = "rules[1].then[1]"
EACH = '{ do = "choose_territory", how = "each_in_turn" }'
MISTAKES = [
    ("end.truns = 6", "end.truns", "Did you mean “turns”?"),
    ("[end]\nsummary = 'x'", "end.summary", "Move it to the top"),
    ('end.turns = "6"', "end.turns", "whole number without quotes"),
    ("end.turns = 999", "end.turns", "Use 0 to 200."),
    ('map.kind = "hex"', "map.kind", "Did you mean “hexes”?"),
    ('tiles."Dark Wood".name = "x"', "tiles.Dark Wood", "“dark_wood”"),
    ("tiles.wood = {}", "tiles.wood", "“name” is missing"),
    ('tiles.wood = { name = "x", icon = "castel" }', "tiles.wood.icon", "“castle”"),
    ('tiles.wood = { name = "x", terrain = "forrest" }', "tiles.wood.terrain", "“forest”"),
    (places('{ name = "C" }'), "map.places[3] (in “C”)", "Nothing leads to it"),
    (
        places('{ name = "C", links = ["A"], region = "north" }'),
        "map.places[3].region (in “C”)",
        "“North”",
    ),
    ('[rules]\nname = "x"', "rules", "[[…rules]]"),
    ('end.score = "lots"', "end.score", "neither a number nor dice"),
    ('end.score = { count = "territory" }', "end.score.count", "“territories”"),
    ('end.score = "D6"', "end.score", "count as their average"),
    ("summary = “Ours”", "line 5", "straight quotes"),
    ("```toml", "line 5", "backticks"),
    ("summary = Ours", "line 5", "in quotes"),
    ("end.open_ended = True", "line 5", "small letters"),
    ("end = { turns = 6,\n}", "line 5", "on one line"),
    ("end.turns = 1,000", "line 5", "without commas"),
    ("[end]\n[end]", "line 6", "given twice"),
    (rule('{ do = "gain", currency = "Gold" }'), f"{TAX}.currency (in “Tax”)", "mean “gold”?"),
    (rule('{ do = "gain", currency = "food" }'), f"{TAX}.currency (in “Tax”)", "[currencies]"),
    (rule('{ do = "win" }', "battle_win"), "rules[1].when (in “Tax”)", "“battle_won”"),
    (rule('{ do = "take" }'), f"{TAX} (in “Tax”)", "about a territory"),
    (rule('{ do = "win", who = "opponent" }'), f"{TAX}.who (in “Tax”)", "about an opponent"),
    (rule('{ do = "win", if = [{ is = "double" }] }'), f"{TAX}.if[1] (in “Tax”)", "about a roll"),
    (rule('{ do = "raise_army" }'), f"{TAX} (in “Tax”)", "no armies"),
    (
        "modifiers = [{ name = 'A', add = 1, to = 'army_size' }]",
        "modifiers[1].to (in “A”)",
        "never",
    ),
    ('currencies.gold.name = "Gold"', "currencies.gold", "Nobody earns “Gold”"),
    ('states.razed.name = "Razed"', "states.razed", "Nothing sets “Razed”"),
    (GOLD + "shop.ale = { name = 'Ale', price.gold = 1 }", "shop.ale.price", "no shopping phase"),
    (table([1, 2], [5, 6]), "tables.luck.rows", "No row covers a roll of 3 or 4"),
    (table([1, 4], [4, 6]), "tables.luck.rows", "Two rows cover a roll of 4"),
    ("end.turns = 0", "end", "cannot end"),
    ("end = { turns = 0, target = 5, score = 1 }", "end.target", "never changes"),
    ('calendar.phases = [{ does = "challenges" }]', "calendar.phases[1]", "No battles phase"),
    ('map.rows = ["@ X @ ."]', "map.rows[1]", "No tile type is “X”"),
    ('map.rows = ["@@"]', "map", "too few for 3 players"),
    ('map = { kind = "drawn", drawn = "nonsense" }', "map", "cannot be made"),
    ("map.places = [{ name = 'A', links = ['B'] }]", "map.places[1].links[1] (in “A”)", "“B”"),
    ("end.score = " + '{ count = "place", of = ' * 8 + "1" + "}" * 8, "end.score", "5,000 sums"),
    (rule(f"{EACH}, " * 4), "rules[1].then[4].how (in “Tax”)", "at most 3 times"),
    ("end.ties = [" + "1," * 201 + "]", "the file", "at most 200 items"),
    ("end.score = " + "[" * 5000 + "]" * 5000, "the file", "at most 16 deep"),
    ("#" * MAX_BYTES, "the file", "at most 1,000,000 bytes"),
]
LOOP = """
states.lit = { name = "Lit", on = "player" }
[[rules]]
name = "Off"
when = "state_begins"
then = [{ do = "end_state", state = "lit" }]
[[rules]]
name = "On"
when = "state_ends"
then = [{ do = "set_state", state = "lit" }]
"""


@pytest.mark.parametrize(("text", "place", "words"), MISTAKES, ids=[x[2] for x in MISTAKES])
def test_a_mistake(text, place, words):
    [problem] = problems_in(whole(text))
    assert problem.place == place and words in str(problem)


@pytest.mark.parametrize("file", DEFINITIONS, ids=lambda file: file.stem)
def test_the_templates_and_clubs_have_none(file):
    assert [str(each) for each in problems_of_file(file)] == []


def test_an_effect_knows_what_those_before_it_gave():
    chosen = '{ do = "choose_territory", where = [{ is = "beside" }] }, { do = "take" }'
    assert problems_in(whole(rule(chosen))) == []


def test_they_are_all_told_at_once():
    keys = "end.truns = 6\nmap.kind = 3\nstart.homs = 'none'"
    assert [x.place for x in problems_in(whole(keys))] == ["end.truns", "map.kind", "start.homs"]
    with pytest.raises(Refusal, match=r"(?s)start\.tiles\[1\].*cannot end"):
        read_checked(whole("start.tiles = ['keep']\nend.turns = 0"))


def test_rules_that_set_each_other_off_are_told_of_but_may_be_played():
    [problem] = problems_in(whole(LOOP))
    assert "“Off” sets off “On”, which sets off “Off” again" in problem.text
    assert read_checked(whole(LOOP)).rules
    assert problems_in(whole(LOOP + 'if = [{ is = "absent" }]')) == []
