"""Names and crests, changed in the window during play."""

from tests.app.desktop.start.finding import click
from tests.app.driver import Driver
from tests.app.hands import in_dialog
from tests.app.web.club import at_a_sitting


def under(menu, text):
    menu.aboutToShow.emit()
    return next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))


def test_the_organiser_makes_a_crest_and_the_curtain_calls_the_person(qtbot):
    def make(maker):
        maker.faction.setText("Bob")
        click(maker, "Emblem: Skull", "Use this")
        assert "Two players are called" in maker.warning.text()
        maker.faction.setText("Iron Wardens")
        maker.person.setText("Annie")
        click(maker, "Use this")

    driver = Driver(qtbot, at_a_sitting())
    organiser = next(a for a in driver.window.menuBar().actions() if "rganiser" in a.text())
    people = under(organiser.menu(), "People")
    crests = under(people.menu(), "Names and crest")
    with in_dialog(make):
        under(crests.menu(), "Ann").trigger()
    assert driver.table.banners["p1"].emblem == "skull"
    driver.press("Annie")
    assert "Pass the screen to Annie" in driver.words()
