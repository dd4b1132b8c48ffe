import re
from pathlib import Path

import pytest

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.rule_book.pages import RulesPack
from forlorn.app.printing.rule_book.parts import passages
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import usual
from tests import ROOT
from tests.app.printing import reading
from tests.app.printing.reading import opened, strays, text
from tests.rules.random_play.player import every_rule_set

MANUAL = ROOT / "docs" / "house-rules.md"


@pytest.fixture
def ours(forlorn):
    """The manual's example."""
    example = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    Path("ours.toml").write_text(example)
    return example


def test_rules_go_from_one_campaign_to_the_next(forlorn, ours):
    assert "Roll 2D6  (changed)" in forlorn("rules c.forlorn --load ours.toml").out
    first = forlorn("rules c.forlorn --option battle_gains=every --json").json()
    assert forlorn("rules c.forlorn --out saved.toml").status == 0
    assert forlorn("new n.forlorn --players A,B --rules saved.toml --option turns=3").status == 0
    assert (first["options"]["turns"], first["options"]["battle_gains"]) == (8, "every")
    first["options"]["turns"] = 3
    assert forlorn("rules n.forlorn --json").json() == first


def test_the_printed_rules_are_the_campaigns_own(forlorn, ours):
    forlorn("rules c.forlorn --out usual.pdf")
    forlorn("rules c.forlorn --load ours.toml")
    forlorn("rules c.forlorn --out ours.pdf --paper letter")
    usual, changed = (text(opened(Path(name))) for name in ("usual.pdf", "ours.pdf"))
    assert ("A resource worth +2 RP" in usual, "Changed" in usual) == (True, False)
    assert "Turns in the campaign 8 Changed" in changed
    assert (
        changed.lower().count("10–12 a resource worth +3 rp") == 2
    )  # at the front, and in the book
    assert "A resource worth +2 RP" not in changed


@every_rule_set
def test_every_rule_sets_books_fit_the_paper(qapp, rules):
    whole = RulesPack(demo_campaign(rules, players=4, turns=0, seed=1)).documents[0]
    pdf = opened(whole.content(Paper.A4))
    assert strays(pdf) == []
    assert all(option.label in text(pdf) for option in rules.options.values())
    assert not re.search(r"\*\*|\|---|\]\(", text(pdf))
    books = map(Edition(rules, usual(rules)).book, rules.books)
    headings = {each.title for book in books for each in passages(book)}
    for page in pdf:
        letters = page.get_textpage()
        above_the_footer = letters.get_text_bounded(bottom=48).splitlines()
        assert above_the_footer[-1].strip() not in headings


def test_the_week_is_set_and_shown(forlorn):
    assert "Friday 8 January 2021" in forlorn("week c.forlorn --due '8 Jan 2021'").out
    shown = forlorn("week c.forlorn").out
    assert "days overdue" in shown
    assert "- Play battle 1" in shown


@pytest.mark.parametrize(("name", "start"), [("c.HTML", "<!doctype"), ("l.csv", '"turn"')])
def test_the_chronicle_and_the_ledger_are_exported(forlorn, name, start):
    assert forlorn(f"export c.forlorn {name}").status == 0
    assert Path(name).read_text("utf-8-sig").startswith(start)


def test_a_pdf_is_the_chronicle_only_when_that_is_asked_for(forlorn):
    for line in ("map.pdf", "book.pdf --chronicle --paper letter"):
        assert forlorn(f"export c.forlorn {line}").status == 0
    map, book = (reading.opened(Path(name)) for name in ("map.pdf", "book.pdf"))
    assert "CHRONICLE" in reading.text(book) and "CHRONICLE" not in reading.text(map)
    assert book[0].get_size() == (612, 792)
    assert ".html .pdf" in forlorn("export c.forlorn book.png --chronicle").err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rules c.forlorn --load bad.toml", "Exploration, row 3: the last row has to reach 18"),
        ("new n.forlorn --players A,B --rules bad.toml", "Exploration, row 3"),
        ("new n.forlorn --players A,B --rules none.toml", "No such file"),
        ("rules c.forlorn --load c.forlorn", "c.forlorn cannot be used"),
        ("rules c.forlorn --load ours.toml --option turns=1", "this is turn 2 already"),
        ("rules c.forlorn --option turns=9 --out r.pdf", "Change the rules first"),
        ("rules c.forlorn --out r.doc", ".toml .pdf"),
        ("rules c.forlorn --out r.pdf --paper a9", "no paper"),
        ("week c.forlorn --due 8/1/2027", "Last day"),
        ("week c.forlorn --due 2027-01-08 --every -1", "from 0 to 365"),
        ("week c.forlorn --every 14", "no deadline"),
    ],
)
def test_bad_input_is_refused_and_changes_no_file(forlorn, files, ours, line, reason):
    Path("bad.toml").write_text(ours.replace("2D6", "3D6"))
    before = files()
    outcome = forlorn(line)
    assert (outcome.status != 0, outcome.out, files()) == (True, "", before)
    assert reason in outcome.err


def test_loading_a_file_names_what_it_puts_back(forlorn, tmp_path):
    forlorn("new p.forlorn --players A,B --rules locations --option turns=8")
    (tmp_path / "p.toml").write_text('format = "forlorn-rules"\nversion = 1\nrules = "locations"')
    said = forlorn("rules p.forlorn --load p.toml").out.partition("Options\n")[0]
    assert "Turns in the campaign" in said and "3" in said
