"""The map as a turn ended, with what changed hands marked on it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.fonts import sans, serif
from forlorn.app.painting.map_painter import SMOOTH, MapPainter, fit
from forlorn.app.painting.map_parts.colours import SOOT
from forlorn.app.painting.map_parts.highlight import draw_ring
from forlorn.app.painting.map_parts.paths import grown, square
from forlorn.app.painting.map_parts.strokes import draw_arrow, pen, placed, write
from forlorn.app.painting.palette import DARK, faded
from forlorn.app.printing.bulletin.lettering import BOLD, MIDDLE, line, spaced, width_of
from forlorn.map.model import Map
from forlorn.map.progress import report
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.reports.story.events import Story

_TAGS: Final = {  # each word's ground and ink
    "taken": (DARK.battle, "#FFFFFF"),
    "held": (DARK.accent, DARK.on_accent),
    "new": (DARK.panel, DARK.accent),
    "lost": (DARK.panel, DARK.bad),
}
_ROOMY: Final = 1.3  # pixels to a hex's unit: from here a tag fits inside it, over a crest
_CLOSE_UPS: Final = 4  # under a map that is smaller than that
_TINT: Final = 0.2
_STRIP, _MARGIN = 220, 18


class _Mark(NamedTuple):
    territory: str
    word: str
    banner: Banner | None
    origin: str = ""


def draw_changes(
    painter: QPainter, box: QRectF, map: Map, story: Story, shown: Collection[str]
) -> None:
    """`shown` are the territories to keep in the frame. With none, it is the whole map."""
    marks = list(_marks(story))
    crested = {mark.territory for mark in marks if mark.banner} - story.board.points.keys()
    features = {id: there for id, there in story.board.features.items() if id not in crested}
    board = replace(story.board, counters=(), clashes=(), marks={}, features=features)
    art = MapPainter(map, board, DARK, layers=frozenset())
    part = _framing(art, shown)
    if fit(part, box).m11() * art.chart.size >= _ROOMY:
        _draw_map(painter, art, fit(part, box), box)
        _draw_marks(painter, art, fit(part, box), marks, tagged=True)
        return
    camera = fit(part, box.adjusted(0, 0, 0, -_STRIP - _MARGIN))
    _draw_map(painter, art, camera, box)
    _draw_marks(painter, art, camera, marks, tagged=False)
    chosen = _closest(marks)
    width = (box.width() - _MARGIN) / _CLOSE_UPS
    left = box.center().x() - (width * len(chosen) - _MARGIN) / 2
    for n, mark in enumerate(chosen):
        card = QRectF(left + n * width, box.bottom() - _STRIP - _MARGIN, width - _MARGIN, _STRIP)
        _draw_close_up(painter, art, card, mark)
        centre = camera.map(art.chart.centre(mark.territory))
        _draw_number(painter, centre + QPointF(-17, -19), n + 1, mark)
        _draw_number(painter, card.bottomLeft() + QPointF(22, -19), n + 1, mark)


def _closest(marks: Sequence[_Mark]) -> list[_Mark]:
    """The fighting, and then each player's best new ground."""
    claims = {mark.banner: mark for mark in reversed(marks) if mark.word == "new"}
    fought = [mark for mark in marks if mark.word != "new"]
    return [*fought, *sorted(claims.values(), key=marks.index)][:_CLOSE_UPS]


def _draw_map(
    painter: QPainter, art: MapPainter, camera: QTransform, box: QRectF, *, named: bool = True
) -> None:
    """Holdings are tinted more deeply than in the window, to be seen in a chat's thumbnail."""
    area, scale = camera.inverted()[0].mapRect(box), camera.m11()
    with placed(painter, camera.map(QPointF()), scale):
        art.paint_backdrop(painter, area, scale)
        report()
        for territory in () if art.chart.pictured else art.chart.visible(area):
            if owner := art.board.owners.get(territory):
                tint = faded(art.board.banners[owner].colour, _TINT)
                painter.fillPath(art.chart.path(territory), tint)
        art.paint_ground(painter, area, scale)
        if named:
            art.paint_pieces(painter, area, scale)


def _framing(art: MapPainter, shown: Collection[str]) -> QRectF:
    """With the whole of any round world, and its name."""
    if not shown:
        return art.scene
    part, bodies = art.around(shown), {art.chart.map.territories[each].body for each in shown}
    for world in art.chart.worlds:
        if world.disc and world.body.id in bodies:
            part = part.united(world.disc).united(world.title)
    if not art.chart.in_space and part.width() > 0.7 * art.scene.width():  # not worth a cut coast
        return art.scene
    return grown(part.intersected(art.scene), 0.02 * part.width())


def _draw_close_up(painter: QPainter, art: MapPainter, card: QRectF, mark: _Mark) -> None:
    outline, window = QPainterPath(), card.adjusted(0, 0, 0, -38)
    outline.addRoundedRect(card, 10, 10)
    camera = fit(grown(art.chart.path(mark.territory).boundingRect(), 9 * art.chart.size), window)
    # Drawn apart and then cut to shape, as all drawing is slow within a rounded clip.
    picture = QImage(card.toAlignedRect().size(), QImage.Format.Format_RGB32)
    picture.fill(QColor(DARK.card))
    corner = card.toAlignedRect().topLeft()
    with QPainter(picture) as inner:
        inner.setRenderHints(SMOOTH)
        inner.translate(-corner)
        inner.setClipRect(window.toAlignedRect())
        _draw_map(inner, art, camera, window, named=False)  # the frame would slice the names
        _draw_marks(inner, art, camera, [mark], tagged=True, rise=-3)
    brush = QBrush(picture)
    brush.setTransform(QTransform.fromTranslate(corner.x(), corner.y()))
    painter.fillPath(outline, brush)
    painter.strokePath(outline, pen(DARK.line, 2.5))
    name = QRectF(card.x() + 42, window.bottom(), card.width() - 50, 38)
    line(painter, name, art.chart.map.called(mark.territory), serif(20))


def _draw_marks(
    painter: QPainter,
    art: MapPainter,
    camera: QTransform,
    marks: Sequence[_Mark],
    *,
    tagged: bool,
    rise: float = 6,
) -> None:
    """A crest stands `rise` above the middle, to clear the name."""
    chart = art.chart
    with placed(painter, camera.map(QPointF()), camera.m11()):
        for mark in marks:
            if mark.word != "held":
                draw_ring(painter, chart, mark.territory, max(1.3 * chart.size, 2 / camera.m11()))
        for mark in marks:
            if mark.banner and mark.origin in chart.map.neighbours(mark.territory):
                way = QLineF(chart.centre(mark.origin), chart.centre(mark.territory))
                way.translate(0, -rise * chart.size)
                clear = min(0.4, 19 * chart.size / way.length())
                ends = [way.pointAt(0.6 * clear), way.pointAt(1 - clear)]
                draw_arrow(painter, ends, 1.1 * chart.size, mark.banner.colour, SOOT)
    for mark in marks:
        zoom = camera.m11() * chart.sizes[mark.territory]
        centre, has_plaque = camera.map(chart.centre(mark.territory)), art.board.points
        crest = square(centre.x(), centre.y() - rise * zoom, max(14, 21 * zoom))
        if mark.banner and not has_plaque:
            draw_crest(painter, mark.banner, crest)
        if tagged:
            top = centre.y() - 34 * zoom if has_plaque else crest.top()
            _draw_tag(painter, QPointF(centre.x(), top - 11), mark.word)


def _draw_tag(painter: QPainter, at: QPointF, word: str) -> None:
    font, (fill, ink) = spaced(13), _TAGS[word]
    tag = QRectF(0, 0, width_of(word.upper(), font) + 18, 22)
    tag.moveCenter(at)
    painter.setPen(pen(SOOT, 1.5))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(tag, 5, 5)
    line(painter, tag, word.upper(), font, ink, MIDDLE)


def _draw_number(painter: QPainter, at: QPointF, number: int, mark: _Mark) -> None:
    fill, ink = _TAGS[mark.word]
    painter.setPen(pen(ink, 1.5))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(at, 12, 12)
    write(painter, str(number), at.x(), at.y(), sans(16, BOLD), ink)


def _marks(story: Story) -> Iterator[_Mark]:
    """The weightiest first."""
    moved = {territory: (former, owner) for territory, former, owner in story.handovers}
    banners, seen = story.board.banners, set()
    told = [(place, event) for event in story.events for place in event.places]
    for place, event in told:
        if place in seen:
            continue
        if place in moved and event.kind in ("taken", "claimed", "lost"):
            former, owner = moved[place]
            word = "lost" if not owner else "taken" if former or event.battle else "new"
            yield _Mark(place, word, banners.get(owner), event.origin)
            seen.add(place)
        elif place not in moved and event.kind == "held":
            yield _Mark(place, "held", event.players[0])
            seen.add(place)
