"""Labels and buttons in which a user's words stay just as they were typed."""

import html
import re
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from forlorn.app.desktop.widgets.lettering import role_font
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.icons import draw_icon
from forlorn.map.direction import isolated

_W = TypeVar("_W", bound=QWidget)


def label(text: str, role: str = "", tone: str = "") -> QLabel:
    """Plain text that wraps."""
    result = _Label(breakable(text))
    result.setWordWrap(True)
    _dress(result, role, tone)
    return result


def tag(text: str, role: str = "", tone: str = "") -> QLabel:
    """A word or two that stay on one line."""
    result = _Label(text)
    _dress(result, role, tone)
    return result


def button(text: str, role: str = "", icon: str = "", does: object = None) -> QPushButton:
    """A click calls `does`, or emits it if it is a signal."""
    result = _Button(text, role, icon)
    if does:
        result.clicked.connect(does)
    return result


def named(name: str, widget: _W) -> _W:
    """As a screen reader calls it."""
    widget.setAccessibleName(name)
    return widget


def secret_box(name: str) -> QLineEdit:
    return named(name, QLineEdit(placeholderText=name, echoMode=QLineEdit.EchoMode.Password))


def literal(text: str) -> str:
    """For a button or a menu, where a single & would make a shortcut."""
    return isolated(text).replace("&", "&&")


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so always make it so."""
    return f'<p dir="ltr">{html.escape(isolated(text))}</p>' if text else ""


def shortened(text: str, most: int = 28) -> str:
    """For a button, which cannot wrap."""
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def breakable(text: str) -> str:
    """A label wraps only between words, so give a very long one places to break."""
    return re.sub(r"\S{21,}", lambda word: "\N{ZERO WIDTH SPACE}".join(word[0]), text)


class _Label(QLabel):
    def __init__(self, text: str) -> None:
        super().__init__(isolated(text))

    def setText(self, text: str) -> None:
        super().setText(isolated(text))


class Line(_Label):
    """One line of plain text, cut short with an ellipsis where there is no room."""

    def __init__(self, text: str = "", role: str = "", tone: str = "") -> None:
        super().__init__(text)
        _dress(self, role, tone)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(24, self.sizeHint().width()), self.sizeHint().height())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text()
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)
        self.setToolTip(tooltip(text) if shown != text else "")


class _Button(QPushButton):
    def __init__(self, text: str, role: str, icon: str) -> None:
        super().__init__(literal(text))
        self._icon = icon
        self.setProperty("role", role)
        self.setAutoDefault(True)  # so that Enter presses it outside a dialog too
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._tint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        if not self._icon:
            return
        palette = current_palette()
        colours = {"primary": palette.on_accent, "link": palette.accent, "add": palette.accent}
        colour = colours.get(self.property("role"), palette.text)
        self.setIcon(_tinted(self._icon, colour, palette.muted))
        self.setIconSize(QSize(20, 16))


class Fold(_Button):
    """A heading that shows and hides a widget, which starts hidden."""

    def __init__(self, title: str, body: QWidget) -> None:
        super().__init__(title, "fold", "chevron-right")
        self._body = body
        self.setCheckable(True)
        self.toggled.connect(self._turn)
        body.hide()

    def _turn(self, open: bool) -> None:
        self._body.setVisible(open)
        self._icon = "chevron-down" if open else "chevron-right"
        self._tint()


@cache
def _tinted(icon: str, colour: str, disabled: str) -> QIcon:
    tinted = QIcon(_padded(icon, colour))
    tinted.addPixmap(_padded(icon, disabled), QIcon.Mode.Disabled)
    return tinted


def _padded(icon: str, colour: str) -> QPixmap:
    """A style sheet has no way to part an icon from its text."""
    pixmap = QPixmap(60, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_icon(painter, icon, QRect(0, 0, 48, 48), colour)
    return pixmap


def _dress(label: QLabel, role: str, tone: str) -> None:
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    label.setProperty("tone", tone)
    if role == "caption":
        label.setFont(role_font(role))  # a style sheet has no capitals
