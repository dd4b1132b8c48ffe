"""What a phone's pages need drawn, as plain data that any thread may use."""

import hashlib
import math
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Final

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from forlorn.app.painting.crest_svg import CrestArt, crest_art
from forlorn.app.painting.icons import icon_letter
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import DARK
from forlorn.campaign.view import View
from forlorn.resources import icon_font_file
from forlorn.rules import reports
from forlorn.rules.mechanics.display.board import Board

_PIXELS_A_UNIT: Final = 3.5  # for a hex of the usual size, 60 units across
_MOST_PIXELS: Final = 10_000_000  # a phone has to hold it unpacked


@dataclass(frozen=True)
class PhoneArt:
    crests: CrestArt
    ground: bytes = b""  # a JPEG of the land as everyone knows it, with its names
    scene: tuple[float, float, float, float] = (0, 0, 1, 1)  # its left, top, width and height
    sizes: dict[str, float] = field(default_factory=dict)  # of what stands in each territory
    known: Board | None = None  # all of the board that the ground shows
    icon_font: Path = field(default_factory=icon_font_file)

    glyph = staticmethod(icon_letter)

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(self.ground).hexdigest()[:12]

    def following(self, public: View) -> "PhoneArt":
        """Itself, until exploring or building changes the land."""
        return phone_art(public) if self.known and _land(public) != self.known else self


def phone_art(public: View) -> PhoneArt:
    """The first must be made in Qt's thread, which loads the fonts."""
    if not public.map.territories:
        return PhoneArt(crest_art())
    bare = MapPainter(public.map, _land(public), DARK)
    scene = bare.scene
    largest = math.sqrt(_MOST_PIXELS / (scene.width() * scene.height()))
    size = (scene.size() * min(_PIXELS_A_UNIT / bare.chart.size, largest)).toSize()
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor(DARK.background))
    with QPainter(image) as painter:
        bare.paint(painter, QRectF(image.rect()))
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(85)
    writer.write(image)
    bounds = (scene.x(), scene.y(), scene.width(), scene.height())
    return PhoneArt(crest_art(), bytes(buffer.data().data()), bounds, bare.chart.sizes, bare.board)


def _land(public: View) -> Board:
    board = reports.board(public)
    return Board(terrain=board.terrain, lines=board.lines)
