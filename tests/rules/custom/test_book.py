"""The rule book reads well, in the club's own words, and keeps those as text."""

import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from forlorn.campaign.records import UMPIRE
from forlorn.rules.custom import template_files
from forlorn.rules.custom.book.english import English
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import read_definition, template
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force, usual
from tests.rules.custom.club import definition
from tests.rules.custom.test_checks import DEFINITIONS
from tests.rules.random_play.player import at_each_prompt, random_campaign

WORLD = """
words = { territory = "island", territories = "islands", army = "fleet", armies = "fleets" }
currencies.gold.name = "Doubloons"
buildings.city.name = "City"
"""


@pytest.mark.parametrize(
    ("key", "written", "read"),
    [
        (
            "rules",
            'when = "territory_gained"\nthen = [{ do = "gain", currency = "gold" }]',
            "When you gain an island, you gain 1 Doubloon.",
        ),
        (
            "bans",
            'cannot = "claim"\n[[bans.while]]\nis = "amount"\nat_most = 1\n'
            'of = { count = "place", of = { count = "territories" }, first = "least" }',
            "You cannot claim an unheld island if nobody has fewer islands than you.",
        ),
        (
            "modifiers",
            'to = "army_size"\nadd = { count = "territories", of = "city", per = 2, each = -50 }',
            "You field 50 fewer points for every 2 Cities you hold.",
        ),
        (
            "bans",
            'cannot = "challenge"\nwhile = [{ is = "here", of = "city", not = true }]',
            "You cannot challenge for an island that has no City.",
        ),
        (
            "bans",
            'cannot = "claim"\nwhile = [{ is = "holding", whose = "opponent", not = true }]',
            "You cannot claim an unheld island if your opponent holds no island.",
        ),
        (
            "bans",
            'cannot = "challenge"\nwhile = [{ is = "held", by = "rivals" }, { is = "attacking" }]',
            "You cannot challenge for a rival’s island if you are attacking.",
        ),
        (
            "rules",
            'when = "territory_gained"\nif = [{ is = "here", of = "city" }]\n'
            'then = [{ do = "gain", currency = "gold", amount = 2 }]',
            "When you gain an island, if it has a City, you gain 2 Doubloons.",
        ),
    ],
)
def test_a_sentence(key, written, read):
    club = definition(f'{WORLD}[[{key}]]\nname = "x"\n{written}')
    assert English(club).sentence(getattr(club, key)[0]) == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            '[{ count = "territories" }, { count = "battles", outcome = "won", each = 2 }]',
            "1 for each island you hold, plus 2 for each battle you have won",
        ),
        (
            '{ count = "territories", steps = [{ at_least = 1, gives = 1 }, '
            "{ at_least = 5, gives = 3 }] }",
            "1 if you hold 1–4 islands or 3 with 5 or more",
        ),
        (
            '{ count = "currency", currency = "gold", plus = -10, per = 4, each = -1 }',
            "10 less your Doubloons, divided by 4 and rounded up",
        ),
        (
            '{ count = "sum", at_least = 0, of = [5, { count = "territories", each = -1 }] }',
            "however far the number of islands you hold falls short of 5",
        ),
    ],
)
def test_an_amount(written, read):
    club = definition(f'{WORLD}figures.x = {{ name = "X", amount = {written} }}')
    assert English(club).amount(club.figures["x"].amount) == read


@pytest.mark.parametrize("file", DEFINITIONS, ids=lambda file: file.stem)
def test_a_book_has_every_sentence_and_no_trace_of_the_file(file):
    club = read_definition(file)
    book = rule_book(club)
    assert [x.name for x in (*club.rules, *club.modifiers, *club.bans) if x.name not in book] == []
    assert re.findall(r"[{}<>_]|\.\.|\b[Aa] [aeio]\w+", book) == []


def test_it_says_nothing_of_blocks_that_are_not_used():
    book = rule_book(template("land-grab"))
    assert re.findall(r"(?i)income|building|season|alli|move|table of|state", book) == []


def test_a_clubs_words_stay_text():
    words = "# <b>1. *x* | [y](http://z.org) `w` &amp; <!--turns--> {of} <army>"
    club = definition(
        f"title = '{words}'\nsummary = '{words}'\nwords.turn = '<i>_'\n"
        f"shop.a = {{ name = '{words}', text = '{words}' }}"
    )
    rules = compile_definition(club)
    html = MarkdownIt("js-default", {"html": True}).render(
        Edition(rules, usual(rules)).book("custom")
    )
    assert unescape(html).count(words) == 4
    assert not {"a", "b", "i", "em", "code"} & set(re.findall(r"<(\w+)", html))


def test_it_follows_the_campaigns_options():
    rules = compile_definition(template("land-grab"))
    ours = usual(rules) | HouseRules({"turns": 9, "orders": "sealed"})
    book = Edition(rules, ours).book("custom")
    assert "over after turn 9" in book and "seals their orders" in book


@pytest.mark.parametrize("id", template_files())
def test_every_question_links_to_a_heading_of_the_book(id):
    rules = compile_definition(template(id))
    seats = rules.fewest_players
    campaign = random_campaign(
        rules, 1, players=seats, map=rules.usual_map(seats), turns=1, dice="app"
    )
    topics = {
        asked.prompt.topic
        for _ in at_each_prompt(campaign, 1)
        for asked in campaign.prompts(UMPIRE)
        if asked.prompt.topic
    }
    book = Edition(rules, in_force(campaign.view())).book("custom")
    assert len(topics) > 1 and topics <= set(re.findall(r"(?m)^#+ (.*)", book))
