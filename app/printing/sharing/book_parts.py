"""What the chronicle's pages are made of."""

from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QLinearGradient, QPainter

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.palette import DARK, LIGHT
from forlorn.app.printing.kit.across import Cell, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import ruled
from forlorn.app.printing.kit.text import CENTRE, RIGHT, Style, Text, optional
from forlorn.app.printing.parts import marks
from forlorn.app.printing.sharing.pictures import Atlas, photo_within
from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.words import signed
from forlorn.rules.reports.chronicle import Chapter, Chronicle, Fight
from forlorn.rules.reports.story.rivalries import Rivalry

Banners = Mapping[str, Banner]

_BOLD = QFont.Weight.DemiBold
_PROSE = Style(16, 23, colour=LIGHT.text)
_PLAIN = Style(14, 19, colour=LIGHT.text)
_STRONG = replace(_PLAIN, weight=_BOLD)
_MUTED = replace(_PLAIN, colour=LIGHT.muted)
_SMALL = Style(12, 16, colour=LIGHT.muted)
_CAPTION = Style(12, 20, _BOLD, LIGHT.accent, tracking=1.4)
_CARD = "#F5F2EA"
_INSET = 12
_PHOTO_ROW = 300  # the tallest


def _serif(size: int, colour: str = LIGHT.text) -> Style:
    return Style(size, round(size * 1.2), _BOLD, colour, serif=True)


def caption(words: str) -> Block:
    return Text(words.upper(), _CAPTION)


def title(words: str) -> Block:
    return Text(words, _serif(17))


def heading(words: str) -> Block:
    return Text(words, _serif(28))


def headline(words: str) -> Block:
    return Text(words, _serif(38))


def prose(paragraphs: Iterable[str]) -> Block:
    return Stack((optional(each.strip(), _PROSE) for each in paragraphs), 10)


def card(inner: Block) -> Block:
    def ground(painter: QPainter, rect: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(_CARD))
        painter.drawRoundedRect(rect, 8, 8)

    return Panel(inner, _INSET, 10, ground, keep_up_to=560)


def cover(story: Chronicle, atlas: Atlas | None, size: QSizeF) -> list[tuple[Block, QRectF]]:
    """The name over the map as it stands, and under that everyone's crest."""
    whole, width = QRectF(QPointF(), size), size.width() - 120
    name = story.heading.campaign
    head = Stack(
        [
            Text("THE CHRONICLE OF", replace(_CAPTION, size=16, colour=DARK.accent), CENTRE),
            Text(name, _serif(66 if len(name) < 44 else 40, DARK.text), CENTRE),
            Text(story.state, _serif(26 if len(story.state) < 90 else 16, DARK.accent), CENTRE),
        ],
        12,
    )
    rows = story.standings.rows
    across = len(rows) if len(rows) <= 7 else 6 if len(rows) <= 12 else 10
    figures = "   ·   ".join(" ".join(each) for each in story.figures)
    cast = [
        _cast([row.banner for row in rows[n : n + across]], across, width)
        for n in range(0, len(rows), across)
    ]
    foot = Stack([*cast, Text(figures, replace(_PROSE, colour=DARK.muted), CENTRE)], 18)
    above, below = head.height(width), foot.height(width)
    top = 90 if atlas else max(60, (size.height() - above - below) / 2 - 80)
    bottom = size.height() - 60 - below if atlas else top + above + 70
    room = QRectF(0, top + above + 24, size.width(), bottom - top - above - 48)

    def ground(painter: QPainter, rect: QRectF) -> None:
        glow = QLinearGradient(0, 0, 0, 420)
        glow.setStops([(0, QColor("#22406B")), (1, QColor(DARK.background))])
        painter.fillRect(rect.adjusted(-9, -9, 9, 9), glow)
        if atlas and room.height() > 0:
            fitted = QSizeF(atlas.size).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            box = QRectF(QPointF(), fitted)
            box.moveCenter(room.center())
            painter.drawImage(box, atlas.whole())

    return [
        (Drawing(size.height(), ground), whole),
        (head, QRectF(60, top, width, above)),
        (foot, QRectF(60, bottom, width, below)),
    ]


def _cast(banners: list[Banner], across: int, width: float) -> Block:
    style = replace(_PLAIN if across < 10 else _SMALL, colour=DARK.text)
    each = min(130, width / across - 8)

    def figure(banner: Banner) -> Cell:
        person = optional(banner.person, replace(_SMALL, colour=DARK.muted), CENTRE)
        crest = Drawing(each / 2, lambda painter, rect: draw_crest(painter, banner, rect))
        return Cell(Stack([crest, Drawing(6), Text(banner.name, style, CENTRE), person]), each)

    return Row([Drawing(0), *map(figure, banners), Drawing(0)], 6)


def table(chapter: Chapter, measure: str) -> Block:
    lines: list[Block] = [Text(measure.upper(), _CAPTION, RIGHT)]
    for place in chapter.table:
        member = place.banner.id in chapter.board.teams
        gained = signed(place.gained) if place.gained else ""
        figures = [snug(Text(gained, _MUTED)), Cell(Text(f"{place.score:,}", _STRONG, RIGHT), 34)]
        cells = [
            Cell(Text("" if member else str(place.rank), _MUTED, RIGHT), 16),
            Cell(_arrow(0 if member else place.climbed), 22 if member else 12),
            *_named(place.banner, _PLAIN),
            *(() if member else figures),
        ]
        lines.append(ruled(Row(cells, 4)))
    return Stack(lines)


def standings(story: Chronicle) -> Block:
    columns = story.standings.columns

    def line(lead: Iterable[Cell | Block], figures: list[str], style: Style) -> Block:
        cells = (Cell(Text(each, style, RIGHT), 76) for each in figures)
        return ruled(Row([*lead, *cells], 6), 4)

    titles = [column.title for column in columns] + ["W–D–L"] * bool(story.records)
    lines = [line([Drawing(0)], titles, replace(_STRONG, colour=LIGHT.accent))]
    for row in story.standings.lines:
        member = row.kind == "member"
        rank = Cell(Text("" if member else str(row.rank), _MUTED, RIGHT), 34 if member else 18)
        values = zip(columns, row.values, strict=True)
        figures = ["" if member and c.of_team else f"{value:,}" for c, value in values]
        figures += [story.records.get(row.banner.id, "")] * bool(story.records)
        style = _STRONG if row.rank == 1 and not member else _PLAIN
        lines.append(line([rank, *_named(row.banner, style, row.remark)], figures, style))
    return Stack(lines)


def fight(fight: Fight) -> Block:
    disc = snug(marks.disc(fight.number, 19, LIGHT)) if fight.number else None
    sides = (
        Row([*_named(each.banner, style), snug(Text(each.score or "Won" * each.won, style))], 5)
        for each in fight.sides
        for style in [_STRONG if each.won else _MUTED]
    )
    name = Row([disc, Text(fight.title, _serif(16))], 6)
    return Stack([name, optional(fight.about, _SMALL), Drawing(3), *sides], 1)


def report(told: Fight, banners: Banners, width: float, side: int) -> Block:
    """A battle with its players' words beside it, and its photos below."""
    top = Row([Cell(fight(told), 240), prose(told.report.splitlines())], 26)
    many = len(told.photos)
    across = 2 if many <= 4 else 3
    rows = (
        _photos(
            [
                (photo_within(each.jpeg, side), banners[each.sender].called if each.sender else "")
                for each in told.photos[at : at + across]
            ],
            width - 2 * _INSET,
        )
        for at in range(0, many, across)
    )
    return card(Stack([top, *rows], 10))


def _photos(photos: list[tuple[QImage, str]], width: float) -> Block:
    """Side by side at one height, each with who sent it."""
    shapes = [image.width() / max(1, image.height()) for image, _ in photos]
    height = min(_PHOTO_ROW, (width - 8 * len(photos) - 8) / max(sum(shapes), 0.1))

    def figure(image: QImage, sender: str) -> Block:
        picture = Drawing(height, lambda painter, rect: painter.drawImage(rect, image))
        return Stack([picture, optional(sender and f"From {sender}", _SMALL)], 2)

    cells = (
        Cell(figure(*each), max(8, height * shape))
        for each, shape in zip(photos, shapes, strict=True)
    )
    return Panel(Row([Drawing(0), *cells, Drawing(0)], 8))


def note(note: Note, banners: Banners) -> Block:
    crest = snug(_crest(banners[note.player], 40)) if note.player in banners else None
    name = Row([title(note.title), snug(Text(note.aside, _MUTED)) if note.aside else None])
    words = [caption(note.label) if note.label else None, name, optional(note.text, _MUTED)]
    return Row([crest, Stack(words, 2)], 10)


def dispatch(note: Note, banners: Banners) -> Block:
    crest = _crest(banners[note.player], 15) if note.player in banners else Drawing(0)
    return Panel(Row([Cell(crest, 15), Text(note.title, _SMALL)], 5))


def rivalry(rivalry: Rivalry) -> Block:
    first, second = (
        Stack([Drawing(44, partial(_draw, each)), Text(each.name, _serif(16), CENTRE)], 4)
        for each in rivalry.sides
    )
    score = Text("–".join(map(str, rivalry.wins)), _serif(34, LIGHT.accent), CENTRE)
    return Stack([Row([first, snug(score), second]), Text(rivalry.text, _MUTED, CENTRE)], 8)


def _named(banner: Banner, style: Style, remark: str = "") -> list[Cell | Block]:
    name = f"{banner.name} ({remark})" if remark else banner.name
    return [snug(_crest(banner, 19)), Text(name, style)]


def _crest(banner: Banner, side: float) -> Block:
    return Drawing(side, partial(_draw, banner), side)


def _draw(banner: Banner, painter: QPainter, rect: QRectF) -> None:
    draw_crest(painter, banner, rect)


def _arrow(climbed: int) -> Block:
    icon, colour = ("menu-up", LIGHT.good) if climbed > 0 else ("menu-down", LIGHT.bad)

    def draw(painter: QPainter, rect: QRectF) -> None:
        draw_icon(painter, icon, rect.adjusted(-4, 0, 4, 0), colour)

    return Drawing(19, draw if climbed else None)
