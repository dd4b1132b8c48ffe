from tests.app import hands
from tests.app.driver import Driver
from tests.rules.custom.club import start
from tests.rules.custom.test_sentences import GOLD, rule


def test_a_reminder_has_the_correction_form_one_click_away(qtbot):
    club = start(GOLD + rule('{ do = "remind", to = "organiser", text = "Pay the healer." }'))
    club.reach("Rule")
    driver, shown = Driver(qtbot, club.campaign), []
    assert "Pay the healer." in driver.words()

    def read(dialog):
        shown.append(hands.words(dialog))
        dialog.reject()

    with hands.in_dialog(read):
        driver.press("Correct a total…")
    assert "The difference goes in their ledger." in shown[0]
