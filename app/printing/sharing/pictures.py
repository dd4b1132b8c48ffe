"""The chronicle's pictures, as addresses and paths that need no other file."""

import math
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from forlorn.app.painting.map_painter import SMOOTH, MapPainter, fit
from forlorn.app.painting.palette import DARK
from forlorn.campaign.errors import CampaignError
from forlorn.map.model import Map
from forlorn.map.progress import tracked
from forlorn.rules.mechanics.display.board import Board

_WIDTH = 1700
_SHARP_TURNS = 16  # a longer campaign shares as many pixels among all its turns
_NARROWEST = 700
_LEGEND_WIDTH = 820


@dataclass(frozen=True)
class Atlas:
    """The sky and the land seldom change, so they are stored once, under a layer for each turn."""

    size: QSize
    backdrop: str
    layers: list[str]
    legend: str


def atlas(map: Map, boards: Sequence[Board]) -> Atlas:
    painters = [MapPainter(map, board, DARK) for board in boards]
    last, scene = painters[-1], painters[-1].scene
    width = max(_NARROWEST, round(_WIDTH * min(1, math.sqrt(_SHARP_TURNS / len(boards)))))
    size = QSize(width, round(width * min(0.7, max(0.5, scene.height() / scene.width()))))
    whole = QRectF(0, 0, size.width(), size.height())
    camera = fit(scene, whole)

    def layer(paint: Callable[[QPainter, QRectF, float], None], under: QColor) -> str:
        def draw(painter: QPainter) -> None:
            painter.setWorldTransform(camera)
            paint(painter, camera.inverted()[0].mapRect(whole), camera.m11())

        return _picture(size, under, draw)

    clear = QColor(Qt.GlobalColor.transparent)
    return Atlas(
        size,
        layer(last.paint_backdrop, QColor(DARK.background)),
        [
            layer(each.paint_play if each.backdrop_unlike(last) == [] else each.paint_all, clear)
            for each in tracked(painters, "Drawing each turn…")
        ],
        _legend(last),
    )


def _legend(map_painter: MapPainter) -> str:
    box = QRectF(0, 0, _LEGEND_WIDTH, max(1, map_painter.legend_height(_LEGEND_WIDTH)))

    def draw(painter: QPainter) -> None:
        painter.scale(2, 2)
        map_painter.draw_legend(painter, box)

    return _picture((box.size() * 2).toSize(), QColor(DARK.panel), draw)


def _picture(size: QSize, under: QColor, draw: Callable[[QPainter], None]) -> str:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(under)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        draw(painter)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"webp")
    writer.setQuality(80)
    if not writer.write(image):
        raise CampaignError(f"The map’s picture could not be made: {writer.errorString()}.")
    return f"data:image/webp;base64,{b64encode(buffer.data().data()).decode()}"
