"""A player's crest, wherever it is painted."""

from functools import cache, lru_cache
from typing import Final

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QIcon,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)

from forlorn.app.painting.emblems import emblem_path
from forlorn.app.painting.icons import fitted, painted_icon
from forlorn.app.painting.palette import DARK, PAPER, ink_on, mixed
from forlorn.app.painting.terse import Terse, in_pdf, part
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.rules.mechanics.display.board import Banner

# A crest is drawn about the origin, in a square of this side.
SIDE: Final = 200
PICTURE: Final = QRectF(-80, -94, 160, 188)
HALO: Final = 16  # the width of the line round an emblem that lies on two colours

_RIM, _FIELD, _INSIDE = 1.0, 0.89, 0.75  # the sizes of a shield's outlines
# Half of each outline, from the top middle down. Two points together are a curve's pull and end.
_SHAPES: Final = {
    "heater": "0,-100 84,-100 84,10 84,68;0,100",
    "banner": "0,-100 80,-100 80,100 0,72",
    "kite": "0,-100 88,-100;88,-28 88,40;0,100",
    "tablet": "0,-100 52,-100 84,-68 84,68 52,100 0,100",
}
_DIVISIONS: Final = {
    "pale": "0,-100 100,-100 100,100 0,100",
    "bend": "-100,-100 100,100 -100,100",
    "chevron": "-100,70 0,-30 100,70 100,100 -100,100",
    "fess": "-100,-8 100,-8 100,100 -100,100",
    "quarters": "0,-100 100,-100 100,-8 -100,-8 -100,100 0,100",
    "chief": "-100,-100 100,-100 100,-48 -100,-48",
}

Layer = tuple[str, str, str]  # the name of an outline, its colour, and that of any halo


def draw_crest(
    painter: QPainter,
    banner: Banner,
    rect: QRectF | QRect,
    *,
    ink: bool = False,
    solid: bool = False,
) -> None:
    """As large as fits. `ink` is for a black-and-white printer, where a `solid` one stands out."""
    box = QRectF(rect)
    scale, middle = min(box.width(), box.height()) / SIDE, box.center()
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setWorldTransform(QTransform(scale, 0, 0, scale, middle.x(), middle.y()), True)
    if in_pdf(painter):
        _terse(banner, ink, solid).draw(painter)
    else:
        for path, brush, halo in _painted(banner, ink, solid):
            if halo:
                painter.strokePath(path, halo)
            painter.fillPath(path, brush)
    if banner.picture:
        painter.drawImage(PICTURE, _cut_out(banner.picture, banner.crest.shape, ink))
    painter.restore()


@lru_cache(maxsize=MAX_PLAYERS)
def crest_icon(banner: Banner) -> QIcon:
    return painted_icon(lambda painter, rect: draw_crest(painter, banner, rect))


def layers(banner: Banner, *, ink: bool = False, solid: bool = False) -> list[Layer]:
    """From the back. A picture goes over them all."""
    crest, rim, field = banner.crest, DARK.background, banner.colour
    second = crest.second or _shade(field)
    if ink:
        dark = solid and not banner.picture
        rim, (field, second) = (
            PAPER.text,
            ("#000000", "#505050") if dark else ("#FFFFFF", "#D0D0D0"),
        )
    drawn = [(f"{crest.shape}/rim", rim, ""), (f"{crest.shape}/field", field, "")]
    if banner.picture:
        return drawn
    charge, halo = PAPER.text if ink and not solid else _ink_on(field), ""
    if crest.division != "plain":
        drawn.append((f"{crest.shape}/{crest.division}", second, ""))
        if crest.second and not ink and _ink_on(second) != charge:
            charge, halo = "#FFFFFF", rim
    return [*drawn, (banner.emblem, charge, halo)] if banner.emblem else drawn


@cache
def outline(name: str) -> QPainterPath:
    """An emblem's; or "shape/part", where the part is rim, field, inside or a division."""
    shape, _, part = name.partition("/")
    if not part:
        return fitted(emblem_path(name), QRectF(-54, -64, 108, 108))
    if size := {"rim": _RIM, "field": _FIELD, "inside": _INSIDE}.get(part):
        return QTransform.fromScale(size, size).map(_shield(shape))
    field = outline(f"{shape}/field")
    if part == "border":
        return field.subtracted(outline(f"{shape}/inside"))
    cut = QPainterPath()
    cut.addPolygon(QPolygonF([_point(each) for each in _DIVISIONS[part].split()]))
    return field.intersected(cut)


def _ink_on(colour: str) -> str:
    """An emblem is bolder than type, so white suits it on a brighter ground."""
    return ink_on(mixed(colour, "black", 0.25))


def _shade(colour: str) -> str:
    """Near enough for the crest to read as one colour, and for its emblem to show on both."""
    return mixed(colour, "black", 0.3 if _ink_on(colour) == "#FFFFFF" else 0.17).name()


def _shield(shape: str) -> QPainterPath:
    path = QPainterPath()
    if shape == "round":
        path.addEllipse(QPointF(), 94, 94)
        return path
    start, *steps = _SHAPES[shape].split()
    path.moveTo(_point(start))
    for step in steps:
        *pull, end = map(_point, step.split(";"))
        if pull:
            path.quadTo(pull[0], end)
        else:
            path.lineTo(end)
    path.connectPath(QTransform.fromScale(-1, 1).map(path).toReversed())
    path.closeSubpath()
    return path


def _point(text: str) -> QPointF:
    x, y = text.split(",")
    return QPointF(float(x), float(y))


@lru_cache(maxsize=256)
def _painted(
    banner: Banner, ink: bool, solid: bool
) -> list[tuple[QPainterPath, QBrush, QPen | None]]:
    def halo(colour: str) -> QPen:
        return QPen(QColor(colour), HALO, j=Qt.PenJoinStyle.RoundJoin)

    return [
        (outline(name), QBrush(QColor(colour)), halo(edge) if edge else None)
        for name, colour, edge in layers(banner, ink=ink, solid=solid)
    ]


@lru_cache(maxsize=256)
def _terse(banner: Banner, ink: bool, solid: bool) -> Terse:
    parts = []
    for path, brush, halo in _painted(banner, ink, solid):
        parts += [part(path, None, halo)] if halo else []
        parts.append(part(path, brush.color()))
    return Terse(parts, 4)


@lru_cache(maxsize=64)
def _cut_out(png: bytes, shape: str, grey: bool) -> QImage:
    """Cut to the shield beforehand, because a clip is jagged on screen and lost in an SVG."""
    picture = QImage.fromData(png)
    cut = QImage(PICTURE.size().toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    cut.fill(Qt.GlobalColor.transparent)
    with QPainter(cut) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inside = outline(f"{shape}/inside").translated(-PICTURE.topLeft())
        painter.fillPath(inside, QColor("black"))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.drawImage(cut.rect(), picture)
        if grey:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.drawImage(cut.rect(), picture.convertToFormat(QImage.Format.Format_Grayscale8))
    return cut
