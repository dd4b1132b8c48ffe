"""The widget that shows a sketch."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from forlorn.app.desktop.widgets.layout import CARD, Reusable
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, arranged, down
from forlorn.app.desktop.widgets.text import tooltip

_NOTHING = Sketch()
_HINT = QSize(200, 0)  # the height comes from the width that it is given


class Drawing(QLabel, Reusable):
    """A label, so that a screen reader reads it out. `role` is a frame's, such as "card"."""

    def __init__(self, sketch: Sketch = _NOTHING, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._sketch, self._framed, self._cut = _NOTHING, bool(role), ""
        if role:
            self.setProperty("role", role)
        self.show_sketch(sketch)

    def show_sketch(self, sketch: Sketch) -> None:
        if sketch != self._sketch:
            self._sketch = sketch
            # Qt gives a label with no text no height, and a sketch may be keeping room.
            self.setText(spoken(sketch) or " ")
            self._offer("")
            self.updateGeometry()
            self.update()

    def reuse(self, shown: Sketch) -> None:
        self.show_sketch(shown)

    def heightForWidth(self, width: int) -> int:
        return arranged(self._sketch, width).height

    def sizeHint(self) -> QSize:
        return _HINT

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        at_top = bool(self.alignment() & Qt.AlignmentFlag.AlignTop)
        with QPainter(self) as painter:
            if self._framed:
                self.drawFrame(painter)
            self._offer(paint_sketch(painter, self._sketch, self.size(), event.rect(), at_top))

    def _offer(self, cut: str) -> None:
        if cut != self._cut:
            self._cut = cut
            self.setToolTip(tooltip(cut))


def paint_sketch(painter: QPainter, sketch: Sketch, size: QSize, part: QRect, at_top: bool) -> str:
    """That `part` of it. Returns the words that were cut short, for a tooltip."""
    height, leaves = arranged(sketch, size.width())
    lower = 0 if at_top else (size.height() - height) // 2
    top, bottom = part.top() - lower, part.bottom() - lower
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for each in leaves:
        if each.y <= bottom and each.y + each.height >= top:
            each.leaf.paint(painter, QRectF(each.x, each.y + lower, each.width, each.height))
    cut = (p.leaf.text for p in leaves if isinstance(p.leaf, Words) and p.leaf.is_cut(p.width))
    return " · ".join(cut)


def spoken(sketch: Sketch) -> str:
    return "\n".join(filter(None, sketch.words()))


def card_of(*items: Sketch) -> Sketch:
    """What a `Drawing` with a card's role shows."""
    return Box(down(*items), CARD)
