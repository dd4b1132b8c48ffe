"""The note beside the territory under the pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPolygonF

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_parts.paths import grown
from forlorn.app.painting.map_parts.strokes import pen
from forlorn.app.painting.palette import Palette, faded, mixed
from forlorn.map.direction import isolated
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.stacks import Stack

_WIDEST = 240
_PADDING = 11
_POINTER = 8
_HEADING = 19
_ROW = 22
REACH = 2 * _WIDEST  # from its territory, at most: a long word is not wrapped
_WRAPPED = Qt.TextFlag.TextWordWrap


def draw_callout(
    painter: QPainter, heading: str, text: str, beside: QRectF, frame: QRectF, palette: Palette
) -> None:
    heading, text = isolated(heading), isolated(text)
    heading_font, text_font = sans(11, QFont.Weight.DemiBold), sans(14)
    heading_font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.9)
    metrics = QFontMetricsF(heading_font)
    heading = metrics.elidedText(heading.upper(), Qt.TextElideMode.ElideRight, _WIDEST)
    body = QFontMetricsF(text_font).boundingRect(QRectF(0, 0, _WIDEST, 0), _WRAPPED, text)
    width = max(body.width(), metrics.horizontalAdvance(heading)) + 1
    height = _HEADING + body.height() if text else _HEADING - 3
    box = QRectF(0, 0, width + 2 * _PADDING, height + 2 * _PADDING - 4)
    _draw_bubble(painter, box, beside, frame, palette)

    inside = box.adjusted(_PADDING, _PADDING - 2, -_PADDING, 0)
    painter.setFont(heading_font)
    painter.setPen(QColor(palette.muted))
    painter.drawText(inside, Qt.TextFlag.TextSingleLine, heading)
    painter.setFont(text_font)
    painter.setPen(QColor(palette.text))
    painter.drawText(inside.adjusted(0, _HEADING, 0, 0), _WRAPPED, text)


def force_rows(stacks: Sequence[Stack], most: int) -> list[tuple[Banner | str, str]]:
    """A crest or an icon, and its words: each side, over its forces if there is room for all."""
    rows: list[tuple[Banner | str, str]] = []
    for stack in stacks:
        rows.append((stack.banner, stack.banner.in_full or "The organiser"))
        rows += zip((each.symbol.icon for each in stack.counters), stack.listed, strict=True)
    if len(rows) > most:
        rows = [(s.banner, f"{s.banner.name or 'The organiser'}: {s.title}") for s in stacks]
    if len(rows) > most:
        rows[most - 1 :] = [("dots-horizontal", f"{len(rows) - most + 1} more")]
    return rows


def draw_forces(
    painter: QPainter, stacks: Sequence[Stack], beside: QRectF, frame: QRectF, palette: Palette
) -> None:
    """The counters opened."""
    rows = force_rows(stacks, max(2, int(frame.height() // _ROW) - 1))
    bold, plain = sans(14, QFont.Weight.DemiBold), sans(14)
    metrics = QFontMetricsF(bold)
    width = min(_WIDEST, max(metrics.horizontalAdvance(words) for _, words in rows) + 2)
    box = QRectF(0, 0, width + _ROW + 4 + 2 * _PADDING, len(rows) * _ROW + _PADDING)
    _draw_bubble(painter, box, beside, frame, palette)
    for number, (mark, words) in enumerate(rows):
        cell = QRectF(box.left() + _PADDING, box.top() + _PADDING / 2 + number * _ROW, _ROW, _ROW)
        if isinstance(mark, Banner):
            draw_crest(painter, mark, grown(cell, -1))
        else:
            draw_icon(painter, mark, grown(cell, -3), palette.muted)
        painter.setFont(bold if isinstance(mark, Banner) else plain)
        painter.setPen(QColor(palette.text))
        line = metrics.elidedText(isolated(words), Qt.TextElideMode.ElideRight, width)
        room = QRectF(cell.right() + 4, cell.top(), width, _ROW)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, line)


def _draw_bubble(
    painter: QPainter, box: QRectF, beside: QRectF, frame: QRectF, palette: Palette
) -> None:
    """It moves `box` to where it is drawn."""
    # Outwards from the middle of the map, where it hides least, if there is room that way.
    needed = box.width() + _POINTER
    fits_left = beside.left() - needed >= frame.left()
    fits_right = beside.right() + needed <= frame.right()
    on_left = fits_left and (beside.center().x() < frame.center().x() or not fits_right)
    box.moveCenter(beside.center())
    left = beside.left() - needed if on_left else beside.right() + _POINTER
    box.moveLeft(max(frame.left(), min(left, frame.right() - box.width())))
    box.moveTop(max(frame.top(), min(box.top(), frame.bottom() - box.height())))

    edge, out = (box.right() - 1, _POINTER) if on_left else (box.left() + 1, -_POINTER)
    y = max(box.top() + 14, min(beside.center().y(), box.bottom() - 14))
    bubble, pointer = QPainterPath(), QPainterPath()
    bubble.addRoundedRect(box, 7, 7)
    pointer.addPolygon(
        QPolygonF([QPointF(edge, y - 7), QPointF(edge + out, y), QPointF(edge, y + 7)])
    )
    bubble = bubble.united(pointer)
    painter.fillPath(bubble.translated(0, 3), faded("#000000", 0.22))
    painter.setPen(pen(mixed(palette.line, palette.muted, 0.4), 1))
    painter.setBrush(QColor(palette.card))
    painter.drawPath(bubble)
