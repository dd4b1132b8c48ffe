"""The page on show. It is made afresh after each choice, and keeps its place."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from forlorn.app.desktop.drafting.controls import path_of
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, frame, tab_in_order
from forlorn.rules.custom.checks.problem import Path

_HEAD = 60  # pixels: a card's heading, and the top of its first box


class Sheet(Scroll):
    def __init__(self, items: Callable[[], Iterable[Item]]) -> None:
        super().__init__(margins=(22, 16, 20, 40), steady=True)
        self._make = items
        self._form: QWidget = self

    def remake(self, focus: Path | None) -> None:
        """With no `focus`, it is a new page, and starts from the top."""
        place = 0 if focus is None else self.verticalScrollBar().value()
        if (had := QApplication.focusWidget()) and self.isAncestorOf(had):
            had.clearFocus()  # or Qt would pass the keyboard on, as Tab does
        self._form = frame(column(*self._make(), gap=10))
        self.fill(self._form)
        tab_in_order(self._form)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.verticalScrollBar().setValue(place)
        if focus and (control := self._control_at(focus)):
            control.setFocus(Qt.FocusReason.OtherFocusReason)
            if isinstance(control, QLineEdit):
                control.selectAll()
            QTimer.singleShot(0, control, lambda: self._bring_into_view(control))

    def _bring_into_view(self, control: QWidget) -> None:
        """From the top of a card, with as much of the card as there is room for."""
        card = control.parentWidget()
        while card and card.property("role") != "sheet":
            card = card.parentWidget()
        if card and control.mapTo(card, QPoint()).y() < _HEAD:
            bar, top = self.verticalScrollBar(), card.mapTo(self._form, QPoint()).y()
            bottom = top + card.height() + _HEAD - self.viewport().height()
            bar.setValue(min(top, max(bar.value(), bottom)))
        else:
            self.ensureWidgetVisible(control, 0, _HEAD)

    def _control_at(self, path: Path) -> QWidget | None:
        """Or the first inside it, or else the nearest around it."""
        controls = {path_of(each): each for each in self._form.findChildren(QWidget)}
        for length in range(len(path), 0, -1):
            near = path[:length]
            inside = (each for at, each in controls.items() if at[:length] == near)
            if found := controls.get(near) or next(inside, None):
                return found
        return None
