from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from forlorn.app.desktop.map_view.callout import force_rows
from forlorn.app.desktop.map_view.keyboard import Navigator
from forlorn.app.desktop.map_view.view import Highlight, MapView
from forlorn.app.painting.map_painter import Layer, MapPainter
from forlorn.app.painting.map_parts.highlight import OrderMark
from forlorn.app.painting.palette import DARK
from forlorn.rules.mechanics.display.stacks import stacks
from tests.app.painting.boards import AWKWARD_NAME, BOARD, SYSTEM, banners, forces

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(qtbot):
    view = MapView()
    qtbot.addWidget(view)
    view.set_map(SYSTEM)
    view.set_board(BOARD, "p1")
    view.resize(780, 560)
    view.show()
    return view


@pytest.fixture
def heard(view):
    signals = []
    view.picked.connect(signals.append)
    view.dragged.connect(lambda *ends: signals.append(ends))
    return signals


def drag(qtbot, view, start, end):
    qtbot.mousePress(view, LEFT, pos=start)
    qtbot.mouseMove(view, (start + end) / 2)
    qtbot.mouseMove(view, end)
    qtbot.mouseRelease(view, LEFT, pos=end)


def button(view, name):
    return next(
        each for each in view.findChildren(QAbstractButton) if each.accessibleName() == name
    )


def span(view):
    return view.point_of("K12").x() - view.point_of("B1").x()


def test_a_click_picks_a_territory_but_not_the_void(qtbot, view, heard):
    for territory in SYSTEM.territories:
        qtbot.mouseClick(view, LEFT, pos=view.point_of(territory))
    qtbot.mouseClick(view, LEFT, pos=QPoint(390, 10))
    qtbot.mouseClick(view, Qt.MouseButton.RightButton, pos=view.point_of("F1"))
    assert heard == list(SYSTEM.territories)


def test_a_drag_from_the_origin_moves_and_any_other_pans(qtbot, view, heard):
    view.set_highlight(Highlight(origin="F2"))
    before = view.point_of("F2")
    drag(qtbot, view, before, view.point_of("F10"))
    assert view.point_of("F2") == before
    drag(qtbot, view, view.point_of("F3"), view.point_of("F3") + QPoint(60, -40))
    assert view.point_of("F2") == before + QPoint(60, -40)
    assert heard == [("F2", "F10")]


def is_as_if_fresh(view, picture):
    view.set_palette(DARK)  # which forgets every pixel
    fresh = view.grab().toImage()
    ours, theirs = (np.array(each.constBits(), int) for each in (picture, fresh))
    return (abs(ours - theirs) > 40).sum() < fresh.sizeInBytes() / 100_000


@pytest.fixture
def slow_machine(monkeypatch):
    """It has time for one tile in each frame."""
    monkeypatch.setattr("forlorn.app.desktop.map_view.easel._ALLOWANCE", 0)


@pytest.mark.parametrize("zooms", [False, True])
def test_a_moved_picture_comes_to_be_the_same_as_a_fresh_one(qtbot, view, slow_machine, zooms):
    view.zoom_in()
    view.set_palette(DARK)
    view.grab()
    if zooms:
        view.zoom_in()
    drag(qtbot, view, QPoint(300, 200), QPoint(440, 60))
    view.grab()
    assert not view.sharp
    qtbot.waitUntil(lambda: view.sharp, timeout=60_000)
    assert is_as_if_fresh(view, view.grab().toImage())


@pytest.mark.parametrize("mid_zoom", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        {"counters": BOARD.counters[1:]},
        {"owners": BOARD.owners | {"F14": "p1", "F3": "p3"}},
        {"marks": {}},
        {"features": {}},
        {"clashes": ()},
        {"yields": {}},
        {"supply_lines": ()},
        {"banners": BOARD.banners | {"p1": BOARD.banners["p3"]}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_nothing_of_the_last_board_outlasts_a_frame(view, slow_machine, change, mid_zoom):
    view.set_layers(frozenset(Layer))
    view.grab()
    if mid_zoom:
        view.zoom_in()
        view.grab()
    view.set_board(replace(BOARD, **change), "p1")
    assert is_as_if_fresh(view, view.grab().toImage())


def test_a_zoomed_picture_is_whole_at_once_after_any_resize(qtbot, view, slow_machine):
    view.zoom_in()
    view.zoom_in()
    for turn, size in enumerate([(600, 400), (1150, 560), (500, 400), (820, 730)]):
        view.resize(*size)
        if turn % 2:
            drag(qtbot, view, QPoint(300, 200), QPoint(120, 30))
            view.set_board(replace(BOARD, counters=BOARD.counters[turn:]), "p1")
        assert is_as_if_fresh(view, view.grab().toImage())


def test_nothing_of_the_last_choice_or_seat_outlasts_a_frame(view):
    generator, every = Random(1), list(SYSTEM.territories)
    for _ in range(12):
        view.grab()
        for _ in range(generator.randint(1, 2)):
            origin, selected, end = generator.choices([*every, *[""] * 40], k=3)
            lit = frozenset(generator.sample(every, generator.choice((0, 3, 3, 20))))
            view.set_highlight(Highlight(lit, selected, origin, (end,) if end else ()))
            owners = BOARD.owners | {generator.choice(every): "p2"}
            view.set_board(replace(BOARD, owners=owners), generator.choice(("", "p1", "p2")))
        assert is_as_if_fresh(view, view.grab().toImage())


def on_screen(view):
    QApplication.processEvents()
    QApplication.processEvents()
    return view.screen().grabWindow(view.winId()).toImage()


@pytest.mark.parametrize("zoomed", [False, True])
def test_the_screen_shows_every_change_though_only_parts_are_repainted(qtbot, view, zoomed):
    generator, every = Random(2), list(SYSTEM.territories)
    for _ in range(3 * zoomed):
        view.zoom_in()
    qtbot.waitUntil(lambda: bool(on_screen(view)) and view.sharp)
    lit, board = frozenset({"F2"}), BOARD
    for turn in range(24):
        a, b, c = generator.sample(every, 3)
        orders = [OrderMark(n, generator.choice(((a, b), (c,)))) for n in range(turn % 7)]
        change = generator.choice(("choice", "choice", "board", "pointer"))
        if change == "choice":
            lit, path = lit ^ {a}, generator.choice(((), (b, c)))
            view.set_highlight(Highlight(lit, "", a, path, orders=tuple(orders)))
        elif change == "board":
            counters = BOARD.counters[turn % 4 :]
            view.set_board(replace(board, counters=counters, owners=BOARD.owners | {a: "p2"}), "p1")
        else:
            qtbot.mouseMove(view, view.point_of(generator.choice((a, "F7", "F14"))))
            view.set_explainer(generator.choice((None, lambda id: (id, "Too far " * 9))))
        assert on_screen(view) == view.grab().toImage().convertToFormat(on_screen(view).format())


def test_the_legend_follows_the_seat_even_if_that_changes_out_of_sight(view):
    def legend(seat):
        view.hide()
        view.set_board(BOARD, seat)
        view.show()
        return button(view, "Show the full legend").parent().grab().toImage()

    assert legend("p1") == legend("p1") != legend("p2")


def test_the_ground_behind_a_panel_is_ready_when_it_closes(qtbot, view, monkeypatch):
    window = QWidget()
    qtbot.addWidget(window)
    window.resize(800, 600)
    view.setParent(window)
    window.show()
    on_screen(view)
    view.resize(300, 560)
    view.zoom_in()
    view.grab()
    view.zoom_in()
    qtbot.waitUntil(lambda: bool(view.grab()) and view.sharp)
    drawn = []
    monkeypatch.setattr(MapPainter, "paint_backdrop", lambda *how: drawn.append(how))
    view.resize(780, 560)
    view.grab()
    view.setParent(None)
    assert not drawn


def test_a_new_choice_draws_no_border_again(view, monkeypatch):
    before, drawn = view.grab().toImage(), []
    monkeypatch.setattr(MapPainter, "paint_holdings", lambda *how: drawn.append(how))
    view.set_highlight(Highlight(lit=frozenset({"F2", "F3"})))
    assert view.grab().toImage() != before and not drawn


def test_the_wheel_zooms_at_the_pointer(view):
    at, before = view.point_of("C9"), span(view)
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(QPointF(at), QPointF(at), QPoint(), QPoint(0, 240), *plain, False)
    QApplication.sendEvent(view, turn)
    assert span(view) > 1.5 * before
    assert (view.point_of("C9") - at).manhattanLength() <= 2


def test_a_click_on_a_world_s_name_zooms_to_it(qtbot, view, heard):
    below = view.point_of("C12") + QPoint(0, 36)
    qtbot.mouseClick(view, LEFT, pos=below)
    qtbot.waitUntil(lambda: not view.rect().contains(view.point_of("B1")))
    assert view.rect().contains(view.point_of("C10")) and heard == []


def test_it_stays_fitted_until_zoomed(qtbot, view):
    small = span(view)
    view.resize(1000, 800)
    fitted = span(view)
    qtbot.keyClicks(view, "+")
    zoomed = span(view)
    view.resize(780, 560)
    assert small < fitted < zoomed == pytest.approx(span(view), abs=1)
    qtbot.keyClicks(view, "0")
    assert span(view) == small


def test_the_buttons_zoom_and_cover_no_territory(qtbot, view):
    for territory in SYSTEM.territories:
        assert view.childAt(view.point_of(territory) + QPoint(0, 60)) is None
    fitted = span(view)
    qtbot.mouseClick(button(view, "Zoom in"), LEFT)
    assert span(view) > fitted
    qtbot.mouseClick(button(view, "Zoom out"), LEFT)
    assert span(view) == fitted


def test_the_full_legend_opens_and_takes_no_picks(qtbot, view, heard):
    qtbot.mouseClick(button(view, "Show the full legend"), LEFT)
    key = view.childAt(QPoint(600, 500))
    assert "Spaceport" in key.accessibleDescription()
    qtbot.mouseClick(key, LEFT, pos=QPoint(key.width() - 120, 2))
    assert heard == []


def test_typing_an_id_jumps_there_even_if_it_ends_in_zero(qtbot, view, heard):
    for _ in range(4):
        view.zoom_in()
    zoomed = span(view)
    for typed in ("f14", "k10", "A1"):
        qtbot.keyClicks(view, typed)
        qtbot.keyClick(view, Qt.Key.Key_Return)
        assert view.rect().contains(view.point_of(typed.upper()))
    assert heard == ["F14", "K10", "A1"]
    assert span(view) == pytest.approx(zoomed, abs=1)


def test_arrows_start_at_the_choice_in_hand(qtbot, view, heard):
    view.set_highlight(Highlight(lit=frozenset({"F7", "K1"})))
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.Key.Key_Space):
        qtbot.keyClick(view, key)
    assert heard == ["F7", "F6"]


def test_arrows_reach_every_territory():
    found = ["F1"]
    for territory in found:
        for direction in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (next_one := Navigator(SYSTEM).step(territory, *direction)) not in found:
                found.append(next_one)
    assert set(found) == set(SYSTEM.territories)


def test_the_cursor_is_announced_described_and_explained(qtbot, view):
    with qtbot.waitSignal(view.hovered) as hovered:
        qtbot.keyClicks(view, "f")
    assert hovered.args == ["F1"]
    qtbot.keyClicks(view, "7")
    assert f"Held by {AWKWARD_NAME}. Spaceport" in view.accessibleDescription()
    plain = view.grab().toImage()
    view.set_explainer(lambda territory: (territory, "Too far"))
    assert view.grab().toImage() != plain


@pytest.mark.parametrize(
    "highlight",
    [
        Highlight(lit=frozenset({"F6"})),
        Highlight(selected="F6"),
        Highlight(origin="F2", path=("F6", "F10")),
    ],
)
def test_a_highlight_shows_and_clears(view, highlight):
    plain = view.grab().toImage()
    view.set_highlight(highlight)
    assert view.grab().toImage() != plain
    view.set_highlight(Highlight())
    assert view.grab().toImage() == plain


def test_a_click_on_a_counter_names_its_force_unless_a_place_is_being_chosen(qtbot, view):
    clicked = []
    view.counter_clicked.connect(lambda *whose: clicked.append(whose))
    on_it = view.point_of("F14") - QPoint(0, 4)
    qtbot.mouseClick(view, LEFT, pos=on_it)
    qtbot.mouseClick(view, LEFT, pos=view.point_of("F14") + QPoint(0, 10))
    view.set_highlight(Highlight(lit=frozenset({"F14"})))
    qtbot.mouseClick(view, LEFT, pos=on_it)
    assert clicked == [("p2", "p2-0")]


def test_a_counter_opens_under_the_pointer(qtbot, view, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "forlorn.app.desktop.map_view.view.draw_forces",
        lambda _, stacks, *__: opened.extend(stacks),
    )
    for territory in ("F6", "F7"):
        qtbot.mouseMove(view, view.point_of(territory))
        view.grab()
    assert {len(each.listed) for each in opened} == {3}


def test_an_opened_crowd_still_lists_every_side():
    sides = banners(12)
    counters = tuple(each for side in sides for each in forces(side, "F7", "F7"))
    crowd = stacks(replace(BOARD, banners=sides, counters=counters))["F7"]
    assert len(force_rows(crowd, 36)) == 36
    rows = force_rows(crowd, 20)
    assert {mark for mark, _ in rows} == set(sides.values())
    assert (sides["p12"], "Player 12: 2 forces") in rows
