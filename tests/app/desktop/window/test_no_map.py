import re

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import write_pack
from forlorn.app.printing.pages.league import league_pages
from forlorn.rules.reports.league import league
from tests.app import hands
from tests.app.driver import Driver
from tests.app.no_map import ladder
from tests.app.printing.reading import opened, printed, strays, text


def test_the_fixtures_and_the_table_take_the_maps_place(qtbot):
    driver = Driver(qtbot, ladder(turn=2), to_task=False)
    panel = driver.table.centre.league
    assert panel.isVisible() and not driver.table.map.isVisible()
    shown = hands.words(panel)
    assert all(
        words in shown for words in ("To play", "T'au & <b>Sons</b>", "Bye", "Turn 1", "Played")
    )
    assert driver.clipped() == []
    offered = {
        action.text() for action in driver.window.findChildren(QAction) if action.isVisible()
    }
    assert "Full &log" in offered and not re.search("(?i)map|zoom", " ".join(offered))
    buttons = (each for each in driver.window.findChildren(QAbstractButton) if each.isVisible())
    names = " ".join(each.text() + each.accessibleName() for each in buttons)
    assert not re.search("(?i)map|zoom|time-lapse", names)


def test_enter_goes_to_a_task_that_is_out_of_sight_and_does_not_answer_it(qtbot):
    driver = Driver(qtbot, ladder(), to_task=False)
    serial = driver.session.campaign.head.serial
    hands.key("Return")
    assert driver.now.stage.isVisible() and driver.session.campaign.head.serial == serial


def test_a_fixture_opens_its_result_and_then_shows_it(qtbot):
    driver = Driver(qtbot, ladder())
    driver.show_map()
    driver.press("Game 2")
    assert driver.session.current.title == "Battle 2: Ladder game"
    driver.answer({"winner": "draw"})
    driver.show_map()
    assert "Drawn" in hands.words(hands.find(driver.window, "Game 2"))


def test_the_pack_has_a_page_of_fixtures_and_no_map(qapp, tmp_path):
    names = [path.name for path in write_pack(ladder(turn=2), tmp_path)]
    assert "fixtures.pdf" in names and not [name for name in names if name.startswith("map")]
    page = text(opened(tmp_path / "fixtures.pdf"))
    assert all(words in page for words in ("Ladder game", "Bye", "Standings", "Ann beat Bob"))
    assert "Your battle this turn" in text(opened(tmp_path / "briefing-Ann.pdf"))


def test_the_largest_league_prints_whole(qapp):
    names = [f"The very long-named Army of the Realm, number {seat}" for seat in range(32)]
    campaign = ladder(turn=6, names=names)
    pdf = printed(league_pages(league(campaign.view()), Paper.LETTER), Paper.LETTER)
    assert strays(pdf) == [] and text(pdf).count("To play") == 16
