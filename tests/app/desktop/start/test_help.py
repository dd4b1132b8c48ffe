from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtTest import QTest

from forlorn import resources
from forlorn.app.desktop.start.help import HelpWindow
from forlorn.app.desktop.widgets.theme import apply_theme
from forlorn.app.painting.palette import LIGHT
from forlorn.rules.catalogue import RULE_SETS
from tests.app.hands import words
from tests.campaign.toy import TOY

PADDING = "Filler.\n\n" * 40
BOOKS = {
    "war": f"# War\n\n{PADDING}## Supply\n\nBuy tanks.\n\n{PADDING}",
    "peace": f"# Peace\n\n{PADDING}## Ruins, and trade\n\nSell TANKS.\n\n{PADDING}",
}


@pytest.fixture
def help(qtbot, home, monkeypatch):
    for name, text in BOOKS.items():
        (home / f"{name}.md").write_text(text)
    monkeypatch.setattr(resources, "RULE_BOOKS", home)
    window = HelpWindow(replace(TOY, books=tuple(BOOKS)))
    qtbot.addWidget(window)
    window.show()
    return window


def listed(help):
    items = map(help.contents.item, range(help.contents.count()))
    return [item.text().strip() for item in items if not item.isHidden()]


def top_line(help):
    return help.page.cursorForPosition(QPoint(40, 40)).block().text()


def test_a_topic_is_brought_to_the_top_from_any_book(help):
    assert listed(help) == ["War", "Supply", "Options", "Peace", "Ruins, and trade"]
    for asked, shown in (("ruins, and trade", "Ruins, and trade"), ("Supply",) * 2, ("?", "War")):
        help.show_topic(asked)
        assert top_line(help) == help.contents.currentItem().text().strip() == shown


def test_the_contents_turn_the_page(help):
    QTest.keyClick(help.contents, Qt.Key.Key_Down)
    assert top_line(help) == "Supply"


def test_links_lead_between_books_and_within_one(help):
    for link, shown in (("peace.md#ruins-and-trade", "Ruins, and trade"), ("#peace", "Peace")):
        help.page.anchorClicked.emit(QUrl(link))
        assert top_line(help) == shown


def test_search_narrows_the_contents_and_enter_walks_the_matches(help):
    QTest.keyClicks(help.search, "tanks")
    assert (listed(help), top_line(help)) == (["Supply", "Ruins, and trade"], "Supply")
    QTest.keyClick(help.search, Qt.Key.Key_Return)
    assert top_line(help) == "Ruins, and trade" and "Match 2 of 2" in words(help)
    QTest.keyClicks(help.search, "!")
    assert listed(help) == [] and "Not found" in words(help)


def test_a_change_of_theme_recolours_the_page_and_keeps_the_place(help):
    help.show_topic("Supply")
    apply_theme(LIGHT)
    heading = help.page.document().find("Supply")
    assert heading.charFormat().foreground().color().name().upper() == LIGHT.accent
    assert top_line(help) == "Supply"


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_sets_books_open(qtbot, rules):
    window = HelpWindow(rules)
    qtbot.addWidget(window)
    assert len(listed(window)) > len(rules.books)
