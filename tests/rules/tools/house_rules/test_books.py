import re

import pytest

from forlorn import resources
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.house_rules.books import FIGURE, TABLE, Edition
from forlorn.rules.tools.house_rules.choices import HouseRules, usual
from forlorn.rules.tools.house_rules.settings import settings
from tests.rules.random_play.player import every_rule_set

PAGES = {page.stem: page.read_text("utf-8") for page in resources.RULE_BOOKS.glob("*.md")}


# Options that say nothing until another is set.
NEEDS = {"first_mission": {"missions": "order"}, "points_growth": {"points_limit": 500}}


def books(rules, house=(), **options):
    edition = Edition(rules, usual(rules) | HouseRules(options, dict(house)))
    return " ".join(" ".join(map(edition.book, rules.books)).split())


@every_rule_set
def test_the_books_follow_each_option(rules):
    for name, option in rules.options.items():
        needs = NEEDS.get(name, {})
        values = option.choices or (option.default, option.low + 13, option.low + 14)
        texts = {value: books(rules, **needs, **{name: value}) for value in values}
        assert len(set(texts.values())) == len(values), name
        assert not re.search(r"<!--|{\w", "".join(texts.values())), name


@pytest.mark.parametrize(
    "rules", [*filter(settings, RULE_SETS.values())], ids=lambda rules: rules.id
)
def test_the_books_follow_each_house_rule(rules):
    table = {"dice": "7D9", "rows": [{"up_to": 63, "text": "Our own"}]}
    ours = {"number": 7654, "wording": "Our own", "dice": "7D9", "table": table}
    shown = {"number": "7,?654", "wording": "Our own", "dice": "7D9", "table": "7D9 .*7–63 . Our"}
    for key, setting in settings(rules).items():
        if not setting.bends:
            assert re.search(shown[setting.kind], books(rules, {key: ours[setting.kind]})), key


@pytest.mark.parametrize("rules", ["forlorn", "flags", "detachments"])
def test_the_books_follow_each_departure_from_them(rules):
    rules = RULE_SETS[rules]
    departures = [each for each in settings(rules).values() if each.bends]
    forms = {"number": int, "wording": "Ours {}!".format, "dice": "{}D9".format}
    ours = {x.key: forms[x.kind](n) for n, x in enumerate(departures, 2100) if x.kind in forms}
    text = books(rules, ours).replace(",", "")
    assert [key for key, value in ours.items() if str(value) not in text] == []
    off = {each.key: False for each in departures if each.kind == "switch"}
    rows = [f"| {each.group} " for each in departures if each.kind == "switch"]
    usual_text, text = books(rules), books(rules, off)
    assert [row for row in rows if row not in usual_text or row in text] == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_shows_the_usual_rules_and_its_marks_are_hidden(name):
    page, rules = (
        PAGES[name],
        RULE_SETS.get(name, RULE_SETS["missions" if name == "league" else "flags"]),
    )
    edition = Edition(rules, usual(rules))
    for mark in FIGURE.finditer(page):
        assert any(key.endswith(mark["key"]) for key in (*rules.options, *settings(rules)))
        assert f"-->{edition.figure(mark)}<!--" in mark[0]
    for mark in TABLE.finditer(page):
        assert mark[0].endswith(f"\n\n{edition.table(mark)}")
    assert re.findall(r"^[- ]*<!--(?!only |table: ).*", page, re.MULTILINE) == []


@pytest.mark.parametrize(
    ("rules", "changes", "said", "unsaid"),
    [
        ("flags", {"army_points": 1375}, "whole armies of 1,375 points", "1,850"),
        ("flags", {"battle_gains": "every"}, "a flag from every challenge", "one flag a turn"),
        ("forlorn", {"battle_gains": "every"}, "every challenge", "one flag from challenges"),
        ("flags", {"absent_flags_score": "no"}, "flags do not score", "flags still score"),
        ("flags", {}, "This book is borrowed", "## Crusade cards"),
        ("forlorn", {}, "## Supply", "## The artefacts"),
        ("missions", {"length": "weeks"}, "D6+4 weeks", "D6+4 turns"),
        ("missions", {"progression": "off"}, "## Pairings", "## Levels and traits"),
        (
            "locations",
            {"house": {"locations.control.per_win": 3}},
            "Each win earns 3 control points",
            "side 1 CP",
        ),
    ],
)
def test_the_usual_rule_gives_way_to_ours(rules, changes, said, unsaid):
    text = books(RULE_SETS[rules], **changes)
    assert (said in text, unsaid in text) == (True, False)


def test_a_row_that_the_club_wrote_says_what_it_does_whatever_its_words():
    rows = [{"up_to": 6, "text": "Worth +1 RP", "effect": "resource", "amount": 3}]
    text = books(RULE_SETS["forlorn"], {"detachments.exploration": {"dice": "D6", "rows": rows}})
    assert "| 1–6 | Worth +1 RP (counts as: resource 3) |" in text
