from random import Random

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Scroll, column, frame
from forlorn.app.desktop.widgets.marks import Dice, Icon
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.sketch import Box, Words, across, arranged, down
from forlorn.app.desktop.widgets.text import label
from forlorn.app.desktop.widgets.theme import apply_theme
from forlorn.app.painting.palette import DARK, LIGHT
from forlorn.campaign.notes import Note
from tests.app import hands

pytestmark = pytest.mark.usefixtures("themed")

SENTENCE = "The defender may fall back to any neighbouring territory that they hold."


def shown(qtbot, widget, width=200):
    qtbot.addWidget(widget)
    widget.resize(width, 300)
    widget.show()
    hands.settle()
    return widget


@pytest.mark.parametrize("role", ["", "title", "strong", "small", "caption"])
def test_words_take_the_height_that_a_label_would(qtbot, role):
    plain = shown(qtbot, label(SENTENCE, role))
    assert abs(arranged(Words(SENTENCE, role), 200).height - plain.heightForWidth(200)) <= 3


def test_nothing_in_a_note_overlaps_or_strays_at_any_width():
    generator = Random(1)

    def words(most):
        return " ".join("W" * generator.randint(1, 30) for _ in range(generator.randint(0, most)))

    for _ in range(100):
        note = Note(words(6), words(20), words(1), words(1)[:20].lower(), icon="sword")
        width = generator.randint(400, 500)
        height, leaves = arranged(note_sketch(note, {}, margin=generator.random() < 0.5), width)
        for place, a in enumerate(leaves):
            assert 0 <= a.x <= a.x + a.width <= width and 0 <= a.y <= a.y + a.height <= height
            for b in leaves[:place]:
                assert a.x >= b.x + b.width or a.y >= b.y + b.height


def test_springs_take_the_room_that_the_words_do_not_need():
    name = Words("Ann", fit="cut")
    line = across(name, Icon("sword", size=10), None, Icon("flag", size=10), gap=5)
    assert [each.x for each in arranged(line, 200).leaves] == [0, name.natural_width() + 5, 190]


def test_words_that_are_cut_short_become_the_tooltip(qtbot):
    drawing = shown(qtbot, Drawing(Words(f"<b>{SENTENCE}", fit="cut")))
    drawing.grab()
    assert drawing.toolTip() == f'<p dir="ltr">&lt;b&gt;{SENTENCE}</p>'
    drawing.show_sketch(Words("Short", fit="cut"))
    assert drawing.toolTip() == ""


def test_a_screen_reader_is_told_every_word_and_die():
    drawing = Drawing(down(Words("<b>Ann</b>"), Box(across(Dice((3, 5)), None, Words("wins")))))
    assert isinstance(drawing, QLabel)
    assert drawing.text() == "<b>Ann</b>\nDice: 3, 5\nwins"


def test_a_sketch_follows_the_theme(qtbot):
    drawing = shown(qtbot, Drawing(Icon("square", "bad", size=100)), 100)
    for palette in (LIGHT, DARK):
        apply_theme(palette)
        picture = drawing.grab().toImage()
        assert picture.pixelColor(picture.rect().center()) == QColor(palette.bad)


def test_a_sketch_that_grew_while_hidden_is_shown_whole(qtbot):
    drawing, scroll = Drawing(), Scroll()
    scroll.fill(drawing)
    scroll.hide()
    window = shown(qtbot, frame(column(scroll, None)))
    drawing.show_sketch(Words(SENTENCE))
    scroll.show()
    hands.settle()
    assert window.isVisible() and drawing.height() >= drawing.heightForWidth(drawing.width()) > 0
