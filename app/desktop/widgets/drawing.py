"""The widget that shows a sketch."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from forlorn.app.desktop.widgets.layout import CARD
from forlorn.app.desktop.widgets.sketch import Box, Placed, Sketch, Words, arranged, down
from forlorn.app.desktop.widgets.text import tooltip

_NOTHING = Sketch()
_HINT = QSize(200, 0)  # the height comes from the width that it is given


class Drawing(QLabel):
    """A label, so that a screen reader reads it out. `role` is a frame's, such as "card"."""

    def __init__(self, sketch: Sketch = _NOTHING, role: str = "") -> None:
        super().__init__()
        self._sketch, self._framed = _NOTHING, bool(role)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        if role:
            self.setProperty("role", role)
        self.show_sketch(sketch)

    def show_sketch(self, sketch: Sketch) -> None:
        if sketch != self._sketch:
            self._sketch = sketch
            # Qt gives a label with no text no height, and a sketch may be keeping room.
            self.setText("\n".join(filter(None, sketch.words())) or " ")
            self.setToolTip("")
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return arranged(self._sketch, width).height

    def sizeHint(self) -> QSize:
        return _HINT

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        height, leaves = arranged(self._sketch, self.width())
        top, bottom, lower = event.rect().top(), event.rect().bottom(), self.height() - height
        if self.alignment() & Qt.AlignmentFlag.AlignTop:
            lower = 0
        with QPainter(self) as painter:
            if self._framed:
                self.drawFrame(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for leaf, x, y, width, tall in leaves:
                y += lower // 2
                if y <= bottom and y + tall >= top:
                    leaf.paint(painter, QRectF(x, y, width, tall))
        if (cut := tooltip(" · ".join(_cut_short(leaves)))) != self.toolTip():
            self.setToolTip(cut)


def card_of(*items: Sketch) -> Sketch:
    """What a `Drawing` with a card's role shows."""
    return Box(down(*items), CARD)


def _cut_short(leaves: Sequence[Placed]) -> list[str]:
    return [p.leaf.text for p in leaves if isinstance(p.leaf, Words) and p.leaf.is_cut(p.width)]
