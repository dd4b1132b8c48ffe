"""Enter the faces of real dice."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from forlorn.app.desktop.panels.prompts.base import Alternative, PromptPanel, Unfinished
from forlorn.app.desktop.widgets.layout import column
from forlorn.app.desktop.widgets.text import label
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.dice import draw_die
from forlorn.campaign.prompts import RollDice

_MOST_FACES = 6  # a die with more is typed as a number
_PITCH = 38


class DieFaces(QWidget):
    """One die's faces in a row. Click one, or type its number to go on to the next die."""

    valueChanged = Signal(int)

    def __init__(self, sides: int) -> None:
        super().__init__()
        self._sides = sides
        self._value = 0
        self.setFixedSize(sides * _PITCH + 4, _PITCH + 4)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def value(self) -> int:
        return self._value

    def square(self, face: int) -> QRectF:
        return QRectF((face - 1) * _PITCH + 2, 2, _PITCH, _PITCH)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._set(int(event.position().x() - 2) // _PITCH + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and 1 <= int(event.text()) <= self._sides:
            self._set(int(event.text()))
            self.focusNextChild()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._set(self._value + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = current_palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for face in range(1, self._sides + 1):
                fill, ink = palette.line, palette.muted
                if face == self._value:
                    fill, ink = palette.accent, palette.on_accent
                draw_die(painter, face, self.square(face).adjusted(3, 3, -3, -3), fill, ink)
            if self.hasFocus():
                painter.setPen(QPen(QColor(palette.accent), 1))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)

    def _set(self, face: int) -> None:
        self._value = min(max(face, 1), self._sides)
        self.setAccessibleDescription(f"Shows {self._value}")
        self.update()
        self.valueChanged.emit(self._value)


class RollPanel(PromptPanel[RollDice]):
    def build(self) -> QLayout:
        sides, labels = self.prompt.sides, self.prompt.labels
        self.dice = [DieFaces(sides) if sides <= _MOST_FACES else _number(sides) for _ in labels]
        layout = column(gap=3)
        for number, (whose, die) in enumerate(zip(labels, self.dice, strict=True), 1):
            die.setAccessibleName(whose or f"Die {number}")
            die.valueChanged.connect(self.changed)
            if whose:
                layout.addWidget(label(whose, "strong"))
            layout.addWidget(die)
        return layout

    def draft(self) -> list[int]:
        faces = [die.value() for die in self.dice]
        if not all(faces):
            raise Unfinished("Click or type what each die shows.")
        return faces

    def alternatives(self) -> list[Alternative]:
        return [Alternative("Roll for me", None)]

    def first_stop(self) -> QWidget:
        return self.dice[0]


def _number(sides: int) -> QSpinBox:
    box = QSpinBox(minimum=0, maximum=sides)
    box.setSpecialValueText(f"1 to {sides}")
    return box
