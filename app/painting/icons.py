"""Material Design icons as outlines, which stay vectors in SVG and PDF."""

from collections.abc import Callable
from functools import cache
from threading import local
from typing import cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QRawFont, QTransform

from forlorn.app.painting.terse import Terse, in_pdf, part
from forlorn.resources import icon_codes, icon_font_file

_EM = 512
_UNKNOWN = "help-circle-outline"  # organisers can edit the rule data that names icons
_this_thread = local()  # a raw font may be used only by the thread that made it


@cache
def icon_path(name: str) -> QPainterPath:
    """The icon in the unit square. The path is shared: copy it to change it."""
    font = _material_font()
    [glyph] = font.glyphIndexesForString(icon_letter(name))
    path = font.pathForGlyph(glyph).translated(0, font.ascent())
    return QTransform.fromScale(1 / _EM, 1 / _EM).map(path)


def draw_icon(painter: QPainter, name: str, rect: QRectF | QRect, colour: str | QColor) -> None:
    painter.save()
    if in_pdf(painter):
        middle, side = QRectF(rect).center(), min(rect.width(), rect.height())
        _terse(name, QColor(colour).rgba()).draw(painter, middle.x(), middle.y(), side)
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(fitted(icon_path(name), rect), QColor(colour))
    painter.restore()


def icon(name: str, colour: str | QColor) -> QIcon:
    return painted_icon(lambda painter, rect: draw_icon(painter, name, rect, colour))


def fitted(path: QPainterPath, rect: QRectF | QRect) -> QPainterPath:
    """A path in the unit square, moved to the largest square in the middle of a rectangle."""
    side = min(rect.width(), rect.height())
    middle = QRectF(rect).center()
    return QTransform(side, 0, 0, side, middle.x() - side / 2, middle.y() - side / 2).map(path)


def painted_icon(draw: Callable[[QPainter, QRectF], None]) -> QIcon:
    """An icon drawn afresh at each usual size, so that it is sharp on any screen."""
    result = QIcon()
    for side in (16, 20, 24, 32, 48, 64, 128):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw(painter, QRectF(pixmap.rect()))
        result.addPixmap(pixmap)
    return result


def icon_letter(name: str) -> str:
    codes = icon_codes()
    return chr(int(codes.get(name, codes[_UNKNOWN]), 16))


@cache
def _terse(name: str, rgba: int) -> Terse:
    return Terse([part(icon_path(name).translated(-0.5, -0.5), QColor.fromRgba(rgba))], _EM)


def _material_font() -> QRawFont:
    if not hasattr(_this_thread, "font"):
        _this_thread.font = QRawFont(str(icon_font_file()), _EM)
    return cast(QRawFont, _this_thread.font)
