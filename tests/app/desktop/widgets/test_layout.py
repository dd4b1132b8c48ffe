import gc

import shiboken6
from PySide6.QtWidgets import QLabel, QLineEdit, QSpinBox, QWidgetItem

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import (
    Part,
    Scroll,
    Scroller,
    column,
    finish_layouts,
    frame,
    refill,
    row,
    tab_in_order,
)
from forlorn.app.desktop.widgets.sketch import Words
from forlorn.app.desktop.widgets.text import label
from tests.app.hands import settle


def test_a_refill_keeps_the_parts_that_are_the_same_and_no_others(qtbot):
    lines = column()
    qtbot.addWidget(panel := frame(lines))
    panel.show()
    ann, bob, _ = refill(lines, *(Part(label, name) for name in ("Ann", "Bob", "A secret")))
    after = refill(lines, *(Part(label, name) for name in ("Bob", "Cy", "Ann", "Bob")))
    assert after[0] is bob and after[2] is ann and after[3] is not bob
    assert all(each.isVisible() for each in after)
    settle()
    shown = sorted(panel.findChildren(QLabel), key=QLabel.y)
    assert [each.text() for each in shown] == ["Bob", "Cy", "Ann", "Bob"]


def test_nothing_is_left_of_what_a_refill_takes_away(qtbot):
    def wrappers():
        return sum(type(each) in (QLineEdit, QWidgetItem) for each in gc.get_objects())

    lines = column()
    qtbot.addWidget(panel := frame(lines))
    before = wrappers()
    for _ in range(3):
        refill(lines, row(QSpinBox(), None), QSpinBox())
        tab_in_order(panel)
    item = lines.itemAt(1)
    refill(lines)
    settle()
    assert not shiboken6.isValid(item)
    del item
    assert wrappers() <= before


def test_a_change_deep_in_a_window_is_laid_out_before_the_next_paint(qtbot):
    lines, under = column(), QLabel("Under it")
    scroll = Scroll()
    scroll.fill(frame(column(frame(lines))))
    qtbot.addWidget(panel := frame(column(frame(column(scroll, under, None)))))
    panel.resize(300, 600)
    panel.show()
    refill(lines, words := label("A line"))
    for _ in range(8):
        settle()
    before = under.y()
    words.setText("\n".join("ABCDEFGHIJKL"))
    finish_layouts()
    at_once = under.y()
    for _ in range(8):
        settle()
    assert before < at_once == under.y()


def test_a_part_takes_over_a_widget_that_differs_only_in_what_it_shows(qtbot):
    lines = column()
    qtbot.addWidget(panel := frame(lines))
    panel.show()
    ann, secret = refill(lines, Part(Drawing, Words("Ann")), Part(Drawing, Words("A secret")))
    after = refill(
        lines,
        Part(Drawing, Words("Card"), "card"),
        Part(Drawing, Words("Bob")),
        Part(Drawing, Words("Ann")),
    )
    assert after[1:] == (secret, ann)
    refill(lines, *(Part(Drawing, Words(name)) for name in ("A secret", "Ann")))
    settle()
    shown = sorted(panel.findChildren(QLabel), key=QLabel.y)
    assert [each.text() for each in shown] == ["A secret", "Ann"]


def test_nothing_shifts_when_a_steady_column_gets_its_bar(qtbot, themed):
    qtbot.addWidget(scroller := Scroller(margins=(16, 0, 16, 0), steady=True))
    scroller.resize(200, 100)
    scroller.show()
    for count in (1, 20, 1):
        [words] = scroller.fill(label("\n".join(["A line"] * count)))
        finish_layouts()
        settle()
        assert (words.x(), words.width()) == (16, 168)
        assert scroller.verticalScrollBar().isVisible() == (count == 20)


def test_a_scroll_that_was_refilled_out_of_sight_takes_its_new_height(qtbot):
    scroll, text = Scroll(), Drawing(Words("word " * 100))
    scroll.fill(column(text))
    qtbot.addWidget(page := frame(column(scroll, None), width=200))
    page.resize(200, 900)
    page.show()
    finish_layouts()
    tall = scroll.height()
    page.hide()
    text.show_sketch(Words("word"))
    finish_layouts()
    page.show()
    finish_layouts()
    assert scroll.height() < tall / 4
