"""A player's own parts of the map, enlarged, beside an inset of the whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from forlorn.app.painting.map_painter import MapPainter, fit
from forlorn.app.painting.map_parts.paths import grown
from forlorn.app.painting.map_parts.strokes import draw_patchwork, pen
from forlorn.app.painting.palette import PAPER, faded
from forlorn.app.printing.kit.across import Cell, Row
from forlorn.app.printing.kit.blocks import Block, Drawing, Stack
from forlorn.app.printing.kit.ink import outline
from forlorn.app.printing.kit.text import CENTRE, FINE, KICKER, Text
from forlorn.app.printing.parts.maps import Key, frame

# Page units to the map unit of a usual territory. Ids can be read from the first, and names from
# the second.
_LEAST, _NAMED, _MOST = 0.8, 1.35, 2
_MOST_PANELS = 3
_SIDE = 256  # the width of the inset and the key
_LEAST_INSET = 150
_GAP = 6


class Front(NamedTuple):
    area: QRectF  # of the map
    title: str


_Panels = list[tuple[Front, QRectF]]


class Fronts:
    def __init__(self, drawn: MapPainter) -> None:
        self._drawn = drawn
        # Places that border nothing make no front.
        self._fronts = _fronts(drawn)[:_MOST_PANELS] if drawn.chart.map.graph.size() else []

    def block(self, width: float, height: float, extra: Block) -> tuple[Block, bool]:
        """And whether there was room for something `extra` under the key."""
        drawn, room = self._drawn, QRectF(0, 0, width - _SIDE - 2 * _GAP, height)
        shape, panels = drawn.scene.height() / drawn.scene.width(), self._panels(room)
        key = Key(self._only([front.area for front, _ in panels]))
        spare = height - key.height(_SIDE) - _GAP
        least = min(_LEAST_INSET, _SIDE * shape) if panels else 0
        taken = extra.height(_SIDE) + _GAP
        unwrapped = extra.height(_SIDE) <= extra.height(width) + 2 * FINE.leading
        fits = unwrapped and spare - taken >= least
        picture, inset = Drawing(min(height, room.width() * shape), drawn.paint), None
        if panels:
            tall = min(_SIDE * shape + FINE.leading, max(least, spare - taken * fits))
            picture = Drawing(height, partial(self._draw_panels, panels))
            inset = Drawing(tall, partial(self._draw_inset, panels))
        side = Stack([inset, key, extra if fits else None], _GAP)
        return Row([picture, Cell(side, _SIDE)], 2 * _GAP), fits

    def _panels(self, room: QRectF) -> _Panels:
        """As many fronts as can be read there. None, if the whole map is about as large."""
        size, whole = self._drawn.chart.size, fit(self._drawn.scene, room).m11()
        for count in range(len(self._fronts), 0, -1):
            best = max(_packings(self._fronts[:count], room), key=_scale)
            if _scale(best) * size >= _LEAST or count == 1:
                most = _area(best[0][0].area) > 0.6 * _area(self._drawn.scene)
                if (most and whole * size >= _LEAST) or whole * size >= max(
                    _LEAST, min(0.85 * _scale(best) * size, _NAMED)
                ):
                    return []
                return [(_filling(front, panel, size), panel) for front, panel in best]
        return []

    def _only(self, areas: Sequence[QRectF]) -> MapPainter:
        """With just what is to be seen in some areas, for a key that explains no more."""
        drawn, board = self._drawn, self._drawn.board
        if not areas:
            return drawn
        chart = drawn.chart
        seen = {t for area in areas for t in chart.visible(area) if area.contains(chart.centre(t))}
        board = replace(
            board,
            features={t: each for t, each in board.features.items() if t in seen},
            marks={t: each for t, each in board.marks.items() if t in seen},
            counters=tuple(each for each in board.counters if each.territory in seen),
            clashes=tuple(each for each in board.clashes if each.territory in seen),
        )
        return MapPainter(chart.map, board, drawn.palette, viewer=drawn.pieces.viewer)

    def _draw_panels(self, panels: _Panels, painter: QPainter, rect: QRectF) -> None:
        painter.translate(rect.topLeft())
        for front, panel in panels:
            self._drawn.paint_close_up(painter, front.area, panel)
            if front.title:
                title = Text(front.title.upper(), KICKER, CENTRE)
                width = min(title.natural_width + 12, panel.width())
                tab = QRectF(panel.left(), panel.top(), width, title.height(width))
                painter.fillRect(tab, QColor(PAPER.background))
                title.paint(painter, tab)
                frame(painter, tab)
            frame(painter, panel)

    def _draw_inset(self, panels: _Panels, painter: QPainter, rect: QRectF) -> None:
        """Only who holds what, and where the panels lie: anything more would be a blot."""
        drawn, chart, board = self._drawn, self._drawn.chart, self._drawn.board
        camera = fit(drawn.scene, rect.adjusted(0, 0, 0, -FINE.leading / 2))
        hair, ink = 1 / camera.m11(), drawn.pieces.paper
        painter.save()
        painter.setWorldTransform(camera, True)
        for world in chart.worlds:
            if world.disc is not None:
                painter.setPen(pen(PAPER.line, 0.6 * hair))
                painter.drawEllipse(world.disc)
        for world in chart.worlds:
            draw_patchwork(painter, world.ground, drawn.scene, None, pen(PAPER.muted, 0.6 * hair))
        mine = {drawn.pieces.viewer, board.teams.get(drawn.pieces.viewer)}
        for banner in board.banners.values():
            if held := frozenset(t for t, owner in board.owners.items() if owner == banner.id):
                grey = faded(PAPER.text, 0.7 if banner.id in mine else 0.16)
                fill = grey if ink else QColor(banner.colour)
                draw_patchwork(painter, chart.merged(held, 0.5 * hair), drawn.scene, fill)
        painter.restore()
        for front, _ in panels:
            outline(painter, camera.mapRect(front.area) & rect, 1, 1.1, drawn.palette.battle)
        taken: list[QRectF] = []
        for world in (each for each in chart.worlds if not each.title.isEmpty()):
            name, under = Text(world.body.name, FINE, CENTRE), camera.mapRect(world.extent)
            box = QRectF(0, under.bottom(), name.natural_width, FINE.leading - 3)
            left = min(under.center().x() - box.width() / 2, rect.right() - box.width())
            box.moveLeft(max(rect.left(), left))
            if box.width() <= rect.width() and not any(map(box.intersects, taken)):
                taken.append(box)
                painter.fillRect(box, faded(PAPER.background, 0.8))
                name.paint(painter, box.translated(0, -2))


def _fronts(drawn: MapPainter) -> list[Front]:
    """Each cluster of the viewer's ground with all that borders it, the busiest first."""
    board, viewer, map = drawn.board, drawn.pieces.viewer, drawn.chart.map
    weights = Counter(
        [
            *(territory for territory, owner in board.owners.items() if owner == viewer),
            *[counter.territory for counter in board.counters if counter.owner == viewer] * 3,
            *[clash.territory for clash in board.clashes if viewer in clash.players] * 6,
        ]
    )
    import networkx as nx  # only now: with the rest of printing, it would hold up the window

    reach: nx.Graph[str] = nx.Graph()
    reach.add_nodes_from(weights)
    reach.add_edges_from(
        (a, b)
        for a, b in map.graph.edges(weights)
        if map.territories[a].body == map.territories[b].body
    )
    weighed: list[tuple[int, str, QRectF]] = []
    for cluster in nx.connected_components(reach):
        area, body = QRectF(), map.territories[min(cluster)].body
        for territory in cluster:
            area |= grown(drawn.chart.path(territory).boundingRect(), 4 * drawn.chart.size)
        weight = sum(weights[territory] for territory in cluster)
        for other in [each for each in weighed if each[1] == body and each[2].intersects(area)]:
            weighed.remove(other)
            weight, area = weight + other[0], area | other[2]
        weighed.append((weight, body, area))
    return [
        Front(area, map.bodies[body].name if len(map.bodies) > 1 else "")
        for _, body, area in sorted(weighed, key=lambda each: -each[0])
    ]


def _packings(fronts: Sequence[Front], room: QRectF) -> Iterator[_Panels]:
    """Ways to share out a rectangle, by cuts across it or down it."""
    if not fronts[1:]:
        yield [(fronts[0], room)]
    for cut in range(1, len(fronts)):
        sides = fronts[:cut], fronts[cut:]
        for share in (0.33, 0.42, 0.5, 0.58, 0.67):
            x, y = room.width() * share, room.height() * share
            for first, second in (
                (room.adjusted(0, 0, x - room.width(), 0), room.adjusted(x + _GAP, 0, 0, 0)),
                (room.adjusted(0, 0, 0, y - room.height()), room.adjusted(0, y + _GAP, 0, 0)),
            ):
                yield [
                    *max(_packings(sides[0], first), key=_scale),
                    *max(_packings(sides[1], second), key=_scale),
                ]


def _area(rect: QRectF) -> float:
    return rect.width() * rect.height()


def _scale(panels: _Panels) -> float:
    return min(
        min(panel.width() / front.area.width(), panel.height() / front.area.height())
        for front, panel in panels
    )


def _filling(front: Front, panel: QRectF, size: float) -> Front:
    """Widened to the panel's shape, and neither too small to read nor larger than is useful."""
    scale = min(max(_scale([(front, panel)]), _LEAST / size), _MOST / size)
    area = QRectF(QPointF(), panel.size() / scale)
    area.moveCenter(front.area.center())
    return Front(area, front.title)
