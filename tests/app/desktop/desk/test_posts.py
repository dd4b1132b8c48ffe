import pytest
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.panels.roll_call import PASTE
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.seat import Seat
from tests.app import hands
from tests.app.desktop.desk.test_dialogs import log, use_menu
from tests.app.driver import Driver
from tests.campaign.order_text.test_loading import POST, given, sitting

LOOK = "The organiser looked at Ann’s posted orders, to enter them."


@pytest.fixture
def club(qtbot):
    campaign = sitting()
    Seat(campaign, "p1").give("supply", {"reinforce_1": 175})
    return Driver(qtbot, campaign)


def paste(dialog, post):
    QApplication.clipboard().setText(post)
    hands.press(dialog, "Paste")


def test_two_clicks_seal_each_post_and_the_last_carries_the_orders_out(club):
    def enter(dialog):
        paste(dialog, f"Ann — Today at 20:14\n{POST}")
        shown = hands.words(dialog)
        assert (
            "Challenge Bob for Fire or Flood (B4)" in shown
            and "175" not in shown
            and "supply" not in shown
        )
        hands.press(dialog, "Seal them")
        assert yet_to_seal(club.session.view) == ["p2"]
        plan = given(Seat(club.session.campaign, "p1").plan())
        assert plan["combat"] == (["A3"],) and plan["supply"][0]["reinforce_1"] == 175
        paste(dialog, "combat: B6")
        hands.press(dialog, "Seal them")

    with hands.in_dialog(enter):
        club.press(PASTE)
    assert log(club).count(LOOK) == 1 and "The orders are in, and are carried out." in log(club)
    assert club.session.reveal


def test_a_post_that_is_refused_takes_nothing_but_is_still_a_look(club):
    def enter(dialog):
        paste(dialog, f"{POST}\nsupply: <b>reinforce combat 999")
        assert "Choose whose" in hands.words(dialog) and LOOK not in log(club)
        hands.pick_item(dialog.who, 0)
        assert "Line 5, “supply: <b>reinforce" in hands.words(dialog) and not dialog.go.isEnabled()
        hands.press(dialog, "Close")

    with hands.in_dialog(enter):
        use_menu(club, PASTE)
    assert LOOK in log(club)
    assert list(given(Seat(club.session.campaign, "p1").plan())) == ["supply"]
