"""Words on the bulletin's picture. They are plain text, and never leave their box."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.palette import DARK
from forlorn.map.direction import isolated

LEFT, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
MIDDLE = Qt.AlignmentFlag.AlignHCenter
BOLD, SEMIBOLD = QFont.Weight.Bold, QFont.Weight.DemiBold


def line(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: str | QColor = DARK.text,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    cut = QFontMetricsF(font).elidedText(isolated(text), Qt.TextElideMode.ElideMiddle, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, cut)


def caption(painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag = LEFT) -> None:
    line(painter, box, text.upper(), spaced(15), DARK.accent, align)


def spaced(px: float) -> QFont:
    font = sans(px, BOLD)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, px / 12)
    return font


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(isolated(text))


class Block:
    """Text wrapped to a width. `leading` is from one line to the next, in the font's own size."""

    def __init__(self, text: str, font: QFont, width: float, leading: float = 1.38) -> None:
        self.text, self.height = text, 0.0
        self._layout = QTextLayout(isolated(text), font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        self._layout.setTextOption(option)
        self._layout.beginLayout()
        while text and (row := self._layout.createLine()).isValid():
            step = leading * font.pixelSize()
            row.setLineWidth(width)
            row.setPosition(QPointF(0, self.height + (step - row.height()) / 2))
            self.height += step
        self._layout.endLayout()

    def draw(self, painter: QPainter, x: float, y: float, colour: str) -> None:
        painter.setPen(QColor(colour))
        self._layout.draw(painter, QPointF(x, y))
