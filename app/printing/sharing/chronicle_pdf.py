"""The chronicle as a PDF: a cover, a page or more for each turn, and the closing pages."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.chart import draw_progress
from forlorn.app.painting.palette import COLOUR_PAPER, DARK
from forlorn.app.printing.kit.across import GUTTER, Cell, Columns, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import rule, ruled
from forlorn.app.printing.kit.page import Page, Paper, Stationery
from forlorn.app.printing.kit.text import KICKER, QUIET, RIGHT, Text
from forlorn.app.printing.output import pdf_bytes
from forlorn.app.printing.parts.maps import legend
from forlorn.app.printing.sharing import book_parts as parts
from forlorn.app.printing.sharing.pictures import Atlas, photo_side
from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Section
from forlorn.map.progress import report, tracked
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.reports.chronicle import Chapter, Chronicle, chronicle

_GAP = 20
_MAP_SCALES = (1, 0.88, 0.76)
_TABLE = 250  # its width, beside a chapter's story


def chronicle_pdf(campaign: Campaign, paper: Paper) -> bytes:
    story, view = chronicle(campaign), campaign.view()
    name = story.heading.campaign

    def header(page: str) -> Block:
        return Stack([Row([Text(name.upper(), KICKER), snug(Text(page, QUIET, RIGHT))]), rule()], 4)

    sheet = Stationery(paper, header, "")
    report("Drawing the land…")
    maps = _Maps(Atlas(view.map, story.chapters, COLOUR_PAPER), sheet) if view.rules.map else None
    chapters = [
        _chapter_pages(story, each, maps, sheet)
        for each in tracked(story.told, "Laying out the chapters…")
    ]
    closing = sheet.flow(_closing(story, worded(view, "turn by turn")))
    text, starts = _bound([*chapters, closing], sheet)

    def opening(first: int) -> list[Block]:
        return sheet.flow(_opening(story, [first + each for each in starts], maps))

    # The contents take as many pages whatever numbers they hold.
    bodies = [*opening(len(opening(1)) + 1), *text]
    pages = sheet.pages(bodies)
    dark = Atlas(view.map, story.chapters, DARK) if view.rules.map else None
    cover = parts.cover(story, dark, pages[0].size)
    # A book has no footer to say that it goes on.
    every = [Page(pages[0].size, cover), *(Page(each.size, each.placed[:-1]) for each in pages)]
    return pdf_bytes(tracked(every, "Drawing the pages…"), paper, f"{name}: a chronicle", "Forlorn")


def _bound(pieces: Iterable[list[Block]], sheet: Stationery) -> tuple[list[Block], list[int]]:
    """The pages, and where each piece starts. A short one shares the page before."""
    pages, starts = list[Block](), []
    for first, *rest in pieces:
        shared = Stack([*pages[-1:], first], 2 * _GAP)
        if pages and shared.height(sheet.width) <= sheet.room:
            pages[-1] = shared
        else:
            pages.append(first)
        starts.append(len(pages) - 1)
        pages += rest
    return pages, starts


class _Maps:
    """A PDF stores a picture once, so the land costs no more for being under every turn."""

    def __init__(self, atlas: Atlas, sheet: Stationery) -> None:
        self.atlas, self._land = atlas, atlas.backdrop()
        self._height = sheet.width * atlas.size.height() / atlas.size.width()

    def of_turn(self, turn: int, scale: float) -> Block:
        def draw(painter: QPainter, rect: QRectF) -> None:
            margin = rect.width() * (1 - scale) / 2
            rect = rect.adjusted(margin, 0, -margin, 0)
            painter.drawImage(rect, self._land)
            painter.drawImage(rect, self.atlas.layer(turn))

        return Drawing(self._height * scale, draw)


def _opening(story: Chronicle, starts: Sequence[int], maps: _Maps | None) -> Block:
    """`starts` has the first page of each chapter, and then that of the closing pages."""
    lines = [(each.title, each.headline) for each in story.told]
    lines.append(("", story.table_title + " and awards" * bool(story.awards.notes)))
    contents = (
        ruled(
            Row([Cell(parts.caption(when), 110), parts.title(what), snug(parts.title(str(at)))]), 6
        )
        for (when, what), at in zip(lines, starts, strict=True)
    )
    words = Panel(parts.prose(story.introduction.splitlines()), 70, 0, keep_up_to=0)
    sections = [
        _part("Introduction", words) if story.introduction else None,
        _part("Contents", Stack(contents)),
        _part("Key to the map", legend(maps.atlas.last)) if maps else None,
    ]
    return Stack(sections, 2 * _GAP)


def _chapter_pages(
    story: Chronicle, chapter: Chapter, maps: _Maps | None, sheet: Stationery
) -> list[Block]:
    """The map is as large as it can be on the fewest pages. Dispatches fill what is left."""
    side, banners = photo_side(story.chapters), story.banners
    words, table = parts.prose(chapter.paragraphs), parts.table(chapter, story.race.title)
    head = Stack([Drawing(6), parts.caption(chapter.title), parts.headline(chapter.headline)], 2)
    text = Row([words, Cell(table, _TABLE)], GUTTER) if chapter.table else words
    brief = _grid((parts.card(parts.fight(f)) for f in chapter.fights if not f.is_told), 3)
    told = [parts.report(f, banners, sheet.width, side) for f in chapter.fights if f.is_told]

    def pages(scale: float) -> list[Block]:
        map = maps.of_turn(chapter.turn, scale) if maps else None
        return sheet.flow(Stack([head, text, map, brief, *told], _GAP))

    *full, last = min(map(pages, _MAP_SCALES), key=len)
    news = Stack((parts.dispatch(each, banners) for each in chapter.dispatches), 2)
    room = sheet.room - last.height(sheet.width) - _GAP
    shown = Headed(parts.caption("From the dispatches"), Columns(news)).cut(sheet.width, room).head
    return [*full, Stack([last, shown if chapter.dispatches else None], _GAP)]


def _closing(story: Chronicle, by_turn: str) -> Block:
    chart = Drawing(330, partial(draw_progress, progress=story.race, palette=COLOUR_PAPER))
    race = Stack([parts.caption(f"{story.race.title}, {by_turn}"), chart], 8)
    scores = Stack([race if story.has_scores else None, parts.standings(story)], _GAP)

    def cards(section: Section, across: int) -> Block | None:
        notes = (parts.card(parts.note(each, story.banners)) for each in section.notes)
        return _part(section.title, _grid(notes, across))

    rivals = _grid((parts.card(parts.rivalry(each)) for each in story.rivalries), 2)
    sections = [
        _part(story.table_title, scores),
        cards(story.turning_points, 1),
        _part("Rivalries", rivals),
        cards(story.units, 2),
        cards(story.awards, 3),
        *(cards(each, 2) for each in story.epilogue),
    ]
    return Stack(sections, 1.5 * _GAP)


def _part(title: str, body: Block | None) -> Block | None:
    return body and Headed(Stack([parts.heading(title), Drawing(10)]), body, Drawing(0))


def _grid(blocks: Iterable[Block], across: int) -> Block | None:
    cells = [*blocks]
    rows = (
        Panel(Row([*cells[at : at + across], *[Drawing(0)] * across][:across], 10))
        for at in range(0, len(cells), across)
    )
    return Stack(rows, 10) if cells else None
