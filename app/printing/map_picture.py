"""The map as a picture file, with a title and a legend."""

import math
import re

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPaintDevice, QPainter

from forlorn.app.painting.fonts import font_faces, serif
from forlorn.app.painting.map_painter import SMOOTH, MapPainter
from forlorn.app.painting.palette import DARK
from forlorn.app.printing.png import png_bytes
from forlorn.map.direction import isolated
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.board import Board

WIDTHS = range(200, 16_001)
_USUAL = 1600

# The picture is laid out at this width, and scaled to the one asked for.
_WIDTH = 1100
_HEADER = 54
_MARGIN = 22


def map_picture(
    map: Map, board: Board, suffix: str, *, viewer: str = "", width: int = _USUAL, title: str = ""
) -> bytes:
    """The content of a ".png" or an ".svg". Qt's own file writers can fail in silence."""
    if width not in WIDTHS:
        raise ValueError(f"The width must be from {WIDTHS[0]} to {WIDTHS[-1]:,} pixels.")
    poster = _Poster(MapPainter(map, board, DARK, viewer=viewer), title or map.name, width)
    return _svg(poster) if suffix == ".svg" else png_bytes(_image(poster))


def map_image(map: Map, board: Board, title: str) -> QImage:
    return _image(_Poster(MapPainter(map, board, DARK), title, _USUAL))


class _Poster:
    def __init__(self, map_painter: MapPainter, title: str, width: int) -> None:
        self.title = title
        self._map = map_painter
        self._zoom = width / _WIDTH
        inner = _WIDTH - 2 * _MARGIN
        shape = min(1.2, map_painter.scene.height() / map_painter.scene.width())
        self._picture = QRectF(0, _HEADER, _WIDTH, _WIDTH * shape)
        legend = map_painter.legend_height(inner, players=True)
        self._legend = QRectF(_MARGIN, self._picture.bottom() + 10, inner, legend)
        self.size = QSize(width, math.ceil((self._legend.bottom() + 10) * self._zoom))

    def paint(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.fillRect(0, 0, self.size.width(), self.size.height(), QColor(DARK.panel))
            painter.setRenderHints(SMOOTH)
            painter.scale(self._zoom, self._zoom)
            self._map.paint(painter, self._picture)
            # The bands go on last, for the SVG viewers that ignore clipping.
            foot = QRectF(0, self._picture.bottom() - 1, _WIDTH, self.size.height() / self._zoom)
            for band in (QRectF(0, 0, _WIDTH, _HEADER + 1), foot):
                painter.fillRect(band, QColor(DARK.panel))
            self._map.draw_legend(painter, self._legend, players=True)
            header = QRectF(_MARGIN, 0, self._legend.width(), _HEADER)
            font = serif(24)
            title = QFontMetricsF(font).elidedText(
                isolated(self.title), Qt.TextElideMode.ElideRight, header.width()
            )
            painter.setFont(font)
            painter.setPen(QColor(DARK.text))
            painter.drawText(header, Qt.AlignmentFlag.AlignVCenter, title)


def _image(poster: _Poster) -> QImage:
    image = QImage(poster.size, QImage.Format.Format_RGB32)
    if image.isNull():
        raise ValueError("There is not enough memory for a picture that wide. Try a smaller one.")
    poster.paint(image)
    return image


def _svg(poster: _Poster) -> bytes:
    from PySide6.QtSvg import QSvgGenerator  # only now: a PNG need not wait for it

    from forlorn.app.printing.svg import shortened

    buffer = QBuffer()
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, Tiny, cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(poster.size)
    svg.setViewBox(QRect(0, 0, poster.size.width(), poster.size.height()))
    svg.setTitle(poster.title)
    svg.setDescription("A campaign map")
    poster.paint(svg)
    # Qt only names the fonts. Without them, a browser's wider stand-ins run into each other.
    style = f"<defs>\n<style>{font_faces()}</style>".encode()
    text = shortened(bytes(buffer.data().data()).decode()).encode().replace(b"<defs>", style, 1)
    # CSS needs quotes round a name that ends in a number.
    return re.sub(rb'font-family="(Source [^"]+)"', b"font-family=\"'\\1'\"", text)
