"""The key to a map: entries, and how they flow into lines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPolygonF

from forlorn.app.painting.fonts import sans
from forlorn.app.painting.map_parts.colours import GLOW
from forlorn.app.painting.map_parts.holdings import draw_border
from forlorn.app.painting.map_parts.passages import draw_line
from forlorn.app.painting.map_parts.paths import path_of
from forlorn.app.painting.map_parts.pieces import NEUTRAL, Pieces
from forlorn.app.painting.map_parts.strokes import Colour, pen, placed
from forlorn.app.painting.palette import PAPER, mixed
from forlorn.app.painting.patterns import draw_hatching
from forlorn.map.direction import isolated
from forlorn.map.hexes import Grid
from forlorn.rules.mechanics.display.board import Banner, Board, Symbol

# For text of 12 pixels.
TEXT = 12
LINE = 22
_GAP = 15
_SAMPLE_GAP = 5


class Entry(Struct, frozen=True):
    label: str
    draw: partial[None]  # takes a painter, and draws a sample about the origin
    width: float = 18  # of the sample
    zoom: float = 1


def feature_entries(board: Board, pieces: Pieces) -> list[Entry]:
    icon = partial(pieces.icon, x=0, y=0, side=16, colour=pieces.palette.text)
    features = [
        Entry(symbol.label, partial(icon, name=symbol.icon), 16)
        for symbol in _distinct(board.features.values())
    ]
    sample = [QPolygonF([QPointF(-8, 0), QPointF(8, 0)])]
    features += [
        Entry(label, partial(draw_line, parts=sample, style=style, pieces=pieces))
        for label, style in dict.fromkeys((line.label, line.style) for line in board.lines)
    ]
    return features + [
        Entry(symbol.label, partial(pieces.badge, icon=symbol.icon), 16, 1.3)
        for symbol in _distinct(board.marks.values())
    ]


def piece_entries(board: Board, pieces: Pieces) -> list[Entry]:
    """Holdings, battles and counters."""
    viewer = board.banners.get(pieces.viewer)
    entries = []
    if board.teams:
        sides = (board.banners[side] for side in dict.fromkeys(board.teams.values()))
        entries += [Entry(side.name, partial(pieces.flag, banner=side)) for side in sides]
    elif pieces.paper:
        if viewer:
            entries.append(Entry("Yours", partial(_hex, fill=PAPER.card, edge=PAPER.text, width=2)))
        held = partial(_hex, fill=PAPER.background, edge=PAPER.text, width=1.2)
        entries.append(Entry("Rival" if viewer else "Held", held))
        entries.append(Entry("Unclaimed", partial(held, edge=PAPER.line, width=0.8)))
    elif board.banners:
        sample = viewer or Banner("", "", NEUTRAL.colour, "shield")
        entries.append(Entry("Held", partial(pieces.flag, banner=sample)))

    due = [clash for clash in board.clashes if not clash.played]
    mine = [clash.number for clash in due if pieces.viewer in clash.players]
    others = [clash.number for clash in due if clash.number not in mine]
    if pieces.paper and mine:
        entries.append(Entry("Your battle", partial(pieces.battle, number=mine[0])))
    if battles := others if pieces.paper else mine + others:
        entries.append(Entry("Battle", partial(pieces.battle, number=battles[0], solid=not viewer)))
    if played := [clash.number for clash in board.clashes if clash.played]:
        entries.append(Entry("Played", partial(pieces.battle, number=played[0], played=True)))
    return entries + [
        Entry(symbol.label, partial(pieces.counter, banner=NEUTRAL, icon=symbol.icon), 21, 0.85)
        for symbol in dict.fromkeys(counter.symbol for counter in board.counters)
    ]


def player_entries(board: Board, pieces: Pieces) -> list[Entry]:
    flown = () if board.teams else board.banners.values()  # sides are listed with the pieces
    if pieces.paper:
        return [Entry(each.name, partial(_owner, banner=each, pieces=pieces), 44) for each in flown]
    return [Entry(each.name, partial(pieces.flag, banner=each)) for each in flown]


@cache
def lit_entry() -> Entry:
    fill = mixed("#B5C67C", GLOW, 0.4)
    return Entry("Can pick", partial(_hex, fill=fill, edge=mixed(fill, GLOW, 0.8), width=1.6))


def flow(entries: Sequence[Entry], width: float) -> Iterator[tuple[Entry, QRectF]]:
    """Each entry's box, wrapped to a width."""
    metrics = QFontMetricsF(sans(TEXT))
    x = y = 0.0
    for entry in entries:
        needed = min(width, entry.width + _SAMPLE_GAP + metrics.horizontalAdvance(entry.label) + 1)
        if x and x + needed > width:
            x, y = 0, y + LINE
        yield entry, QRectF(x, y, needed, LINE)
        x += needed + _GAP


def flow_height(entries: Sequence[Entry], width: float) -> float:
    return max((box.bottom() for _, box in flow(entries, width)), default=0)


def draw_entries(painter: QPainter, boxes: Iterable[tuple[Entry, QRectF]], ink: Colour) -> None:
    font = sans(TEXT)
    for entry, box in boxes:
        with placed(painter, QPointF(box.left() + entry.width / 2, box.center().y()), entry.zoom):
            entry.draw(painter)
        room = box.adjusted(entry.width + _SAMPLE_GAP, 0, 0, 0)
        label = QFontMetricsF(font).elidedText(
            isolated(entry.label), Qt.TextElideMode.ElideRight, room.width()
        )
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, label)


def _distinct(groups: Iterable[tuple[Symbol, ...]]) -> list[Symbol]:
    symbols = {symbol for group in groups for symbol in group}
    return sorted(symbols, key=lambda symbol: (symbol.label, symbol.icon))


def _owner(painter: QPainter, banner: Banner, pieces: Pieces) -> None:
    """Their crest, and a stretch of their border."""
    with placed(painter, QPointF(-15, 0)):
        pieces.flag(painter, banner)
    band, border = QPainterPath(), QPainterPath(QPointF(-6, -4))
    band.addRect(-6, -4, 27, 9)
    border.lineTo(21, -4)
    draw_hatching(painter, banner, band, 0.55, PAPER.text)
    draw_border(painter, [border], banner, pieces, 1.2)


def _hex(painter: QPainter, fill: Colour, edge: Colour, width: float) -> None:
    painter.setPen(pen(edge, width))
    painter.setBrush(QColor(fill))
    painter.drawPath(_hexagon())


@cache
def _hexagon() -> QPainterPath:
    return path_of(Grid(size=8.5).shapes([(0, 0)])[0])
