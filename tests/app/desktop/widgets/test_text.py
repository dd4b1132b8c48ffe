import pytest
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel

from forlorn.app.desktop.widgets.layout import Scroll, column, frame, refill, row
from forlorn.app.desktop.widgets.messages import confirm, show_error
from forlorn.app.desktop.widgets.text import Line, button, label, shortened, tooltip
from tests.app import hands

pytestmark = pytest.mark.usefixtures("themed")

AWKWARD = "T'au & <b>Sons</b>"


def test_a_label_shows_markup_as_it_was_typed():
    assert Line(AWKWARD).sizeHint().width() > Line("T'au & Sons").sizeHint().width() + 30
    assert label(AWKWARD).text() == AWKWARD


def test_an_ampersand_makes_no_shortcut():
    assert button("R&D").shortcut().isEmpty()


def test_a_tooltip_reads_as_it_was_typed():
    document = QTextDocument()
    document.setHtml(tooltip(AWKWARD))
    assert document.toPlainText() == AWKWARD


def test_a_name_with_no_spaces_wraps():
    name = label("W" * 60)
    assert name.heightForWidth(200) > 2 * name.heightForWidth(2000)


def test_a_long_name_is_shortened_for_a_button():
    assert shortened("Iron Wardens", 12) == "Iron Wardens"
    assert shortened("Iron Wardens of Kronos", 14) == "Iron Wardens…"


def test_refilling_leaves_nothing_of_what_was_there(qtbot):
    layout = column(label("one"), row(label("two")))
    box = frame(layout)
    qtbot.addWidget(box)
    refill(layout, label("three"))
    hands.settle()
    assert [each.text() for each in box.findChildren(QLabel)] == ["three"]


def test_a_scroll_asks_for_the_height_of_its_content(qtbot):
    scroll = Scroll()
    qtbot.addWidget(scroll)
    scroll.show()
    scroll.fill(label("one"))
    hands.settle()
    one = scroll.sizeHint().height()
    scroll.fill(label("one"), label("two"), label("three"))
    hands.settle()
    assert scroll.sizeHint().height() > 3 * one


def test_an_error_is_shown_word_for_word():
    with hands.message_box() as said:
        show_error(None, "No", AWKWARD)
    assert AWKWARD in said[0]


@pytest.mark.parametrize(("pressed", "agreed"), [("Look", True), ("Cancel", False)])
def test_confirm_says_which_button_was_pressed(pressed, agreed):
    with hands.message_box(pressed):
        assert confirm(None, "Sure?", "Everyone will know.", "Look") is agreed
