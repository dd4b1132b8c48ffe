"""The small pictures of a sketch: an icon, an emblem, dice, a table, a hex."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from forlorn.app.desktop.widgets.sketch import Leaf
from forlorn.app.desktop.widgets.theme import current_palette, tone_colour
from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.dice import draw_die
from forlorn.app.painting.figures import paint_figure
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.palette import Palette, faded, legible
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.display.figure import figure

Banners = Mapping[str, Banner]


class Mark(Leaf, frozen=True, kw_only=True):
    size: int = 18

    @property
    def gives(self) -> bool:
        return False

    def natural_width(self) -> int:
        return self.size

    def height(self, width: int) -> int:
        return self.size + 3

    def draw(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter, box: QRectF) -> None:
        ratio = painter.device().devicePixelRatio()
        sprite = _sprite(self, box.width(), box.height(), ratio, current_palette())
        painter.drawPixmap(box.topLeft(), sprite)


@lru_cache(maxsize=256)
def _sprite(mark: Mark, width: float, height: float, ratio: float, _: Palette) -> QPixmap:
    """Its outlines are filled once. A mark is a value, so this key is all that it depends on."""
    sprite = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
    sprite.setDevicePixelRatio(ratio)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        mark.draw(painter, QRectF(0, 0, width, height))
    return sprite


class Icon(Mark, frozen=True):
    name: str
    tone: str = ""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_icon(painter, self.name, box, tone_colour(self.tone))


class Emblem(Mark, frozen=True):
    banner: Banner

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_crest(painter, self.banner, box.adjusted(0.5, 0, -0.5, 0))


class Dice(Mark, frozen=True):
    faces: tuple[int, ...]

    def natural_width(self) -> int:
        return len(self.faces) * (self.size + 3)

    def words(self) -> Iterator[str]:
        yield f"Dice: {', '.join(map(str, self.faces))}"

    def draw(self, painter: QPainter, box: QRectF) -> None:
        palette, size = current_palette(), self.size
        for place, face in enumerate(self.faces):
            square = QRectF(box.x() + place * (size + 3), box.y() + 1, size, size)
            draw_die(painter, face, square, palette.text, palette.panel)


class Table(Leaf, frozen=True):
    diagram: Diagram

    def height(self, width: int) -> int:
        return math.ceil(figure(self.diagram, max(width, 200), 280).height)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        drawn = figure(self.diagram, max(box.width(), 200), 280)
        painter.save()
        painter.translate(box.center().x() - drawn.width / 2, box.top())
        paint_figure(painter, drawn, current_palette())
        painter.restore()


class Hex(Mark, frozen=True):
    """In its owner's colour, around an icon. Without one, it is their crest."""

    icon: str
    banner: Banner | None
    tone: str = ""

    def height(self, width: int) -> int:
        return round(self.size * 0.9)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        banner, size = self.banner, self.size
        if banner and not self.icon:
            draw_crest(painter, banner, box)
            return
        colour = QColor(tone_colour(self.tone or "muted"))
        if banner:
            colour = legible(banner.colour, current_palette())
        turns = (corner * math.pi / 3 for corner in range(6))
        reach = size / 2 - 1.5
        painter.setPen(QPen(colour, 1.8))
        painter.setBrush(faded(colour, 0.25))
        painter.drawPolygon(
            QPolygonF([box.center() + QPointF(math.cos(a), math.sin(a)) * reach for a in turns])
        )
        inner = QRectF(0, 0, size * 0.46, size * 0.46)
        inner.moveCenter(box.center())
        if self.icon:
            draw_icon(painter, self.icon, inner, tone_colour(self.tone))


def marks(banners: Banners, player: str, icon: str = "", tone: str = "") -> list[Mark]:
    """What goes before a line: its player's emblem and its icon, where it has them."""
    emblems: list[Mark] = [Emblem(banners[player])] if player in banners else []
    return [*emblems, Icon(icon, tone)] if icon else emblems
