"""Rows, columns and scrolling, with less ceremony than Qt asks for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import Any, ParamSpec, TypeVar

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from forlorn.app.desktop.widgets.theme import GROUNDS, ground

Item = QWidget | QLayout | None  # None is a spring
Margins = tuple[int, int, int, int]  # left, top, right, bottom
_Box = TypeVar("_Box", bound=QBoxLayout)

_P = ParamSpec("_P")

CARD: Margins = (13, 11, 13, 11)  # with the border
_ENDLESS, _HEM, _BAR = 4000, 28, 10  # pixels
_DEEPEST = 12  # layouts within layouts
_FLUSH: Margins = (0, 0, 0, 0)
_DECIDED = Qt.WidgetAttribute.WA_WState_ExplicitShowHide  # shown or hidden on purpose


class Reusable:
    """A widget that can show something else, as if it had been made with that first argument."""

    def reuse(self, shown: Any) -> None:
        raise NotImplementedError


class Part:
    """A widget for `refill` to make, unless it holds one that was made from the same arguments,
    or a `Reusable` one that differed only in the first.

    So `make` must depend on nothing else. Making and styling widgets is most of an answer's cost.
    """

    def __init__(self, make: Callable[_P, QWidget], *args: _P.args, **kwargs: _P.kwargs) -> None:
        self.make = partial(make, *args, **kwargs)
        self.shown, self.kind = args[:1], (make, args[1:], kwargs)


def column(
    *items: Item, gap: int = 8, margins: Margins = _FLUSH, grows: Item = None
) -> QVBoxLayout:
    """The item that `grows` takes the spare room."""
    return _filled(QVBoxLayout(), items, gap, margins, grows)


def row(*items: Item, gap: int = 8, margins: Margins = _FLUSH, grows: Item = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins, grows)


def grid(cells: Iterable[tuple[QWidget, int]], per_row: int, gap: int = 8) -> QGridLayout:
    """Widgets in reading order, each over as many equal columns as it asks for."""
    layout, place = QGridLayout(), 0
    layout.setContentsMargins(*_FLUSH)
    layout.setSpacing(gap)
    for widget, span in cells:
        if place % per_row + span > per_row:
            place += -place % per_row
        widget.setMinimumWidth(1)  # or one with wide contents would make its column unequal
        layout.addWidget(widget, *divmod(place, per_row), 1, span)
        place += span
    for each in range(per_row):
        layout.setColumnStretch(each, 1)
    return layout


def frame(layout: QLayout, role: str = "", width: int = 0) -> QWidget:
    styled = role not in ("", *GROUNDS)
    result = QFrame() if styled else QWidget()  # which the style sheet has no rules to try on
    if styled:
        result.setProperty("role", role)
    elif role:
        ground(result, role)
    if width:
        result.setFixedWidth(width)
    result.setLayout(layout)
    return result


def card(*items: Item, role: str = "card") -> QWidget:
    return frame(column(*items, margins=(12, 10, 12, 10)), role)


def rule(*, upright: bool = False) -> QFrame:
    result = QFrame()
    result.setProperty("role", "rule")
    (result.setFixedWidth if upright else result.setFixedHeight)(1)
    return result


def size_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() * 0.94))


def refill(layout: QBoxLayout, *items: Item | Part) -> tuple[Item, ...]:
    """Replace what a layout holds. Returns the items, with each part as its widget."""
    held: dict[QWidget, Part] = vars(layout).get("parts", {})
    new = _made(items, dict(held))
    parts = {w: p for w, p in zip(new, items, strict=True) if isinstance(p, Part)}
    vars(layout)["parts"] = parts
    if new == tuple(held) and len(new) == layout.count():
        return new
    for widget in [widget for widget in _take_all(layout) if widget not in new]:
        # Later, because it may be the very button whose click brought us here.
        widget.hide()
        widget.deleteLater()
    _add(layout, new)
    if parent := layout.parentWidget():
        _show_newcomers(parent)
    return new


@contextmanager
def laid_out_once(*parents: QWidget) -> Iterator[None]:
    """Qt lays out all that is round a widget as it is shown. This waits until the last one is."""
    layouts = [each for parent in parents if (each := parent.layout()) and each.isEnabled()]
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)
            layout.invalidate()


def finish_layouts() -> None:
    """A change of size climbs one layout in each pass, and Qt would paint after every pass."""
    for _ in range(_DEEPEST):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def tab_in_order(*parents: QWidget) -> None:
    """Qt tabs through widgets in the order they were made, which is wrong once some are remade."""
    for first, second in pairwise(stop for parent in parents for stop in tab_stops(parent)):
        QWidget.setTabOrder(first, second)


class Scroller(QScrollArea):
    """A column that scrolls in the room that it is given, so no change in it moves what is outside.

    A `steady` one has its bar in the right margin, so that nothing shifts when the bar comes, and
    its text is measured at one width. One that is `on` a ground paints that itself.
    """

    def __init__(
        self, *, gap: int = 8, margins: Margins = _FLUSH, steady: bool = False, on: str = ""
    ) -> None:
        super().__init__()
        left, top, right, bottom = margins
        if steady:
            right = max(0, right - _BAR)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            bar = self.verticalScrollBar()
            bar.hide()
            bar.rangeChanged.connect(self._show_bar)
        self._items = column(gap=gap)
        self.inner = _Page(column(self._items, None, gap=0, margins=(left, top, right, bottom)))
        self.setWidget(self.inner)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setProperty("role", "clear")
        if on:
            ground(self.inner, on)
        else:
            self.inner.setAutoFillBackground(False)

    def fill(self, *items: Item | Part) -> tuple[Item, ...]:
        return refill(self._items, *items)

    def _show_bar(self, _: int, most: int) -> None:
        self.verticalScrollBar().setVisible(most > 0)


class Scroll(Scroller):
    """It asks for the height that it needs. Squeezed, it keeps `keep` pixels if it has so many."""

    def __init__(self, *, keep: int = 0, **looks: Any) -> None:
        self._keep = keep
        super().__init__(**looks)

    def fill(self, *items: Item | Part) -> tuple[Item, ...]:
        made = super().fill(*items)
        self.updateGeometry()
        return made

    def sizeHint(self) -> QSize:
        # Allow for the scroll bar, or once it had come it would wrap the text and stay.
        height = self.inner.heightForWidth(self.viewport().width())
        return QSize(self.width(), height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._keep and min(self._keep, self.sizeHint().height()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Out of sight, a change asks for no layout.
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.updateGeometry()
        return super().eventFilter(watched, event)


class Leftover(QWidget):
    """Takes whatever height is left, and fades out what it has no room for. It never scrolls."""

    def __init__(self, layout: QLayout, margins: Margins) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._page = frame(column(layout, None, gap=0, margins=margins))
        self._page.setParent(self)
        self._hem = frame(column(), "hem")
        self._hem.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._page.resize(self.width(), _ENDLESS)
        self._hem.setGeometry(0, self.height() - _HEM, self.width(), _HEM)


class _Page(QWidget):
    """It is as wide as its scroll area, so its text is never measured at any other width."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._layout = layout
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)  # it is not repainted as it grows
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def heightForWidth(self, width: int) -> int:
        wraps = self._layout.hasHeightForWidth()
        return self._layout.heightForWidth(width) if wraps else self._layout.sizeHint().height()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._layout.minimumSize().height())

    def showEvent(self, event: QShowEvent) -> None:
        # Qt drops a resize that the scroll area makes just as the page is being shown.
        self._layout.setGeometry(self.contentsRect())


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() != Qt.FocusPolicy.NoFocus and widget.focusProxy() is None:
        yield widget
    # Not findChildren, which keeps a wrapper of each child that Qt made, even once it is gone.
    for child in widget.children():
        if isinstance(child, QWidget) and not (isinstance(child, QLabel) or child.isWindow()):
            yield from tab_stops(child)


def _filled(layout: _Box, items: tuple[Item, ...], gap: int, margins: Margins, grows: Item) -> _Box:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    _add(layout, items)
    if grows is not None:
        layout.setStretchFactor(grows, 1)
    return layout


def _add(layout: QBoxLayout, items: tuple[Item, ...]) -> None:
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def _take_all(layout: QLayout) -> Iterator[QWidget]:
    while item := layout.takeAt(0):
        if isinstance(item, QLayout):
            yield from _take_all(item)
            continue
        if widget := item.widget():
            yield widget
        shiboken6.delete(item)  # PySide never frees one that has been taken


def _made(items: tuple[Item | Part, ...], spare: dict[QWidget, Part]) -> tuple[Item, ...]:
    """The widgets that are right as they are go first, so that no other part reuses one."""

    def take(fits: Callable[[QWidget, Part], bool]) -> QWidget | None:
        widget = next((widget for widget, was in spare.items() if fits(widget, was)), None)
        if widget:
            del spare[widget]
        return widget

    def same(part: Part) -> QWidget | None:
        return take(lambda _, was: was.shown == part.shown and was.kind == part.kind)

    def other(part: Part) -> QWidget:
        widget = take(lambda each, was: isinstance(each, Reusable) and was.kind == part.kind)
        if not isinstance(widget, Reusable):
            return part.make()
        widget.reuse(*part.shown)
        return widget

    kept = [same(item) or item if isinstance(item, Part) else item for item in items]
    return tuple(other(item) if isinstance(item, Part) else item for item in kept)


def _show_newcomers(parent: QWidget) -> None:
    """Qt would show them a moment later: too late to be measured, or to take the keyboard."""
    widgets = (child for child in parent.children() if isinstance(child, QWidget))
    new = [w for w in widgets if w.isHidden() and not (w.testAttribute(_DECIDED) or w.isWindow())]
    if new:
        with laid_out_once(parent):
            for widget in new[:-1]:
                widget.show()
        new[-1].show()
