import pytest
from PySide6.QtGui import QTextDocument

from forlorn.app.printing.bulletin.text import MOST_LETTERS, recap_markdown
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.resources.disk import write_file
from forlorn.rules.catalogue import rule_set
from forlorn.rules.tools.bots import demo
from forlorn.rules.tools.desk.preview import answers_given, carry_out
from tests.app.painting.boards import AWKWARD_NAME, SYSTEM
from tests.rules.shipped import FLAGS
from tests.rules.table import Army, stage


def founded(*names, name):
    entrants = [Entrant(each) for each in names]
    return Campaign.found(Founding(name=name, rules=FLAGS, map=SYSTEM, entrants=entrants))


def shown(markdown):
    document = QTextDocument()
    document.setMarkdown(markdown)
    return document


def letters(text):
    return len(text.encode("utf-16-le")) // 2


def league_of(monkeypatch, players, name):
    monkeypatch.setattr(demo, "_army", name)
    return demo.demo_campaign(
        rule_set("missions"), players=players, turns=1, seed=1, until="battles"
    )


@pytest.fixture
def table():
    """Ann took A2 in turn 1, and Bob is about to fight to have it back."""
    table = stage(Army("A1 B1", "A1"), Army("A2 A3", "A3", occupation="A2", vp=1))
    table.move("Ann", "combat", "A2")
    table.result(1, "Ann", report="We won.\n<b>*Just*</b>.")
    table.end_turn()
    table.move("Bob", "combat", "A2")
    table.run_to("battles")
    return table


def test_it_tells_of_the_last_turn_and_of_the_games_in_this_one(table):
    assert recap_markdown(table.campaign).splitlines() == [
        "# Test: Turn 1 of 6",
        "## A2 goes to Ann",
        "Ann stormed A2, defeating Bob. They set the pace, 2 ahead of the field.",
        "",
        r"> “We won. \<b\>\*Just\*\</b\>.” – Invasion at A2",
        "",
        "### The table (VP)",
        "- 1st **Ann**: 4 (+4)",
        "- 2nd **Bob**: 2 (+1)",
        "",
        "### Next: Turn 2",
        "- Bob v Ann at A2",
    ]


def test_a_correction_since_the_turn_ended_is_told_and_is_in_the_table(table):
    for total in (70, 7):
        answer = {"player": "p2", "amount": total, "reason": "Painting prize"}
        table.campaign.act("desk.total", answer)
    text = recap_markdown(table.campaign)
    assert "A correction gave Bob 5 VP: “Painting prize”." in text
    assert "- 1st **Bob**: 7 (+6)\n- 2nd **Ann**: 4 (+4)" in text and "Bob set the pace" in text


@pytest.mark.parametrize(
    ("answer", "is_told"), [({"winner": "draw", "report": ""}, True), ({"report": "Won."}, False)]
)
def test_an_amendment_is_owned_up_to_if_it_moved_a_score(table, answer, is_told):
    given = next(x for x in answers_given(table.campaign) if x.title.startswith("Battle 1"))
    carry_out(Amendment(OldQuestion(table.campaign, given.number), answer), "Misheard")
    text = recap_markdown(table.campaign)
    assert ("The organiser amended" in text) == ("Misheard" in text) == is_told
    assert ("**Ann**: 4" in text) != is_told and "Just" not in text


def test_a_club_has_its_own_words_and_can_save_over_its_last_bulletin(tmp_path):
    campaign = demo.demo_campaign(rule_set("kingdoms"), players=2, turns=1, seed=1)
    text = recap_markdown(campaign)
    assert "Season 1 of 8" in text.splitlines()[0] and "### Next: Season 2" in text
    assert "turn" not in text.lower()
    for _ in range(2):
        write_file(tmp_path / "recap.md", text.encode())


def test_twelve_long_names_all_fit_in_one_message(monkeypatch):
    names = [f"{'The Most Ancient Order of the Sepulchre, ':🗡<56} {n:03}" for n in range(12)]
    text = recap_markdown(league_of(monkeypatch, 12, names.__getitem__))
    table, games = text.split("### ")[1:]
    assert letters(text) <= MOST_LETTERS
    assert all(name[-3:] in table and name[-3:] in games for name in names)


def test_with_thirty_two_the_foot_of_the_table_gives_way(monkeypatch):
    text = recap_markdown(league_of(monkeypatch, 32, lambda seat: f"{seat:*<60}"))
    table = text.split("### ")[1].strip().splitlines()[1:]
    assert letters(text) <= MOST_LETTERS
    assert table[0].startswith("- 1st") and table[-1] == f"- and {33 - len(table)} more"


def test_names_stay_text():
    names = [AWKWARD_NAME, "*Stars* _and_ `bars`", "[a](b)", "1. First", "a\\b &amp; #c", "~~x~~"]
    text = shown(recap_markdown(founded(*names, name="# <i>War</i>"))).toPlainText()
    assert [name for name in [*names, "# <i>War</i>"] if name not in text] == []


@pytest.mark.parametrize(
    "name", ["@everyone", "@here", "<@123>", "https://a.example", "www.a.io", "a@b.org", ":smile:"]
)
def test_nothing_calls_or_links(name):
    document = shown(text := recap_markdown(founded(name, "Bob", name=name)))
    assert name not in text.replace("\\", "") and "href" not in document.toHtml()
    assert document.toPlainText().replace("\N{ZERO WIDTH SPACE}", "").count(name) == 2
