import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from forlorn.app.desktop.widgets.layout import column, frame
from forlorn.app.desktop.widgets.number import NumberBox
from forlorn.app.desktop.widgets.sketch import Words, down
from forlorn.app.desktop.widgets.theme import apply_theme
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.app.painting.palette import DARK, LIGHT
from tests.app import hands

pytestmark = pytest.mark.usefixtures("themed")


def shown(qtbot, *widgets):
    qtbot.addWidget(window := frame(column(*widgets, None)))
    window.resize(160, 300)
    window.show()
    window.activateWindow()
    hands.settle()
    return window


def test_a_tile_is_clicked_only_by_the_left_button_let_go_on_it(qtbot):
    clicks, tile = [], Tile("Ann", Words("Ann"))
    tile.clicked.connect(lambda: clicks.append(1))
    _window = shown(qtbot, tile)
    QTest.mouseClick(tile, Qt.MouseButton.RightButton)
    QTest.mousePress(tile, hands.LEFT)
    QTest.mouseRelease(tile, hands.LEFT, pos=QPoint(5, 200))
    QTest.mouseRelease(tile, hands.LEFT)
    assert clicks == []
    hands.click(tile)
    assert clicks == [1]


def test_a_tile_wraps_its_words_and_tells_them_to_a_screen_reader(qtbot):
    long = "The defender may fall back to any territory that they hold."
    tile = Tile("Retreat", down(Words(long), Words(long.upper(), fit="cut")))
    _window = shown(qtbot, tile)
    tile.grab()
    assert tile.height() == tile.heightForWidth(160) > tile.heightForWidth(900)
    assert long in tile.accessibleDescription() and long.upper() in tile.toolTip()
    tile.show_sketch(Words("Hold"), "Stay put")
    assert hands.words(tile) == '<p dir="ltr">Stay put</p>\nRetreat\nHold'


def test_a_number_boxs_frame_follows_the_keyboard_and_the_theme(qtbot):
    boxes = [NumberBox(0, 5, 0), NumberBox(0, 5, 0)]
    _window = shown(qtbot, *boxes)
    boxes[0].setFocus()
    for palette in (LIGHT, DARK):
        apply_theme(palette)
        hands.settle()
        held, other = (box.grab().toImage() for box in boxes)
        assert held.pixelColor(80, 0) == QColor(palette.accent) != other.pixelColor(80, 0)
        assert other.pixelColor(80, 2) == QColor(palette.card)
