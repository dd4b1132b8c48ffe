"""The rules as one campaign plays them, on paper."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from forlorn.app.house.books import Grid, Paragraph, Passage, passages
from forlorn.app.printing.folder import deliver
from forlorn.app.printing.kit.across import Cell, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, ruled, shade, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import (
    BODY,
    HEADLINE,
    KICKER,
    LABEL,
    LEAD,
    MEDIUM,
    QUIET,
    RIGHT,
    STRONG,
    Prose,
    Text,
    optional,
)
from forlorn.app.printing.output import pdf_bytes
from forlorn.app.printing.pack import Document, Pack
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import widest
from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Section
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.house.figures import book_of, rewordings
from forlorn.rules.house.sheet import house_sheets, option_sheet


class RulesPack(Pack):
    title = "The rules"

    def __init__(self, campaign: Campaign) -> None:
        view = campaign.view()
        self.documents = [
            _document(view, "rules.pdf", "The whole rules, as we play them", view.rules.books),
            _document(view, "house-rules.pdf", "Only the options and house rules", ()),
        ]

    def save(self, folder: Path, files: Mapping[str, bytes]) -> list[Path]:
        return deliver(folder, files)


def _document(view: View, file_name: str, title: str, books: Sequence[str]) -> Document:
    pages = cache(partial(_pages, view, books))
    return Document(
        file_name,
        title,
        EVERYONE,
        lambda size: pdf_bytes(pages(size), size, title, "Forlorn"),
        pages,
    )


def _pages(view: View, books: Sequence[str], paper: Paper) -> list[Page]:
    crest = marks.icon("book-open-variant", CREST)
    sheet = stationery(paper, reports.heading(view), "Our rules", view.rules.title, crest)
    house = house_sheets(view)
    lead = "This campaign’s options and house rules. Where a rule book differs, these hold."
    hints = _hints(view, house)
    front = [
        Text(lead),
        titled("Options", _rows(option_sheet(view))),
        *(Panel(titled(x.title, _rows(x), hints[x.title]), keep_up_to=260) for x in house),
    ]
    # A book lists every value of each option. The first page has the ones that count.
    read = {
        book: [each for each in passages(book, rewordings(view, book)) if each.title != "Options"]
        for book in books
    }
    text = list(chain.from_iterable(read.values()))
    changed = [each for each in house if any(note.aside for note in each.notes)]
    places = [(_place_of(x, read.get(book_of(view.rules, x.title), text)), x) for x in changed]
    rest = [_passage(x, [each for place, each in places if place is x]) for x in text]
    return sheet.pages(sheet.flow(Stack([*front, *rest], SPACE)))


def _hints(view: View, house: Sequence[Section]) -> dict[str, str]:
    """Each names its book, since two books can both have "Agendas"."""
    books = {each.title: book_of(view.rules, each.title) for each in house}
    titles = {book: passages(book, {})[0].title for book in set(books.values()) if book}
    return {
        rule: f"House rule for {titles[book]}" if book else "House rule"
        for rule, book in books.items()
    }


def _rows(section: Section) -> Block:
    labels = [Text(note.label, LABEL) for note in section.notes]
    width = widest(labels, 280)

    def rows() -> Iterator[Block]:
        for label, note in zip(labels, section.notes, strict=True):
            words = Stack([Text(note.title), optional(note.text, QUIET)])
            mark = snug(Text(note.aside, STRONG, RIGHT)) if note.aside else None
            yield ruled(Row([Cell(label, width), words, mark], 14))

    return Stack(rows())


def _place_of(rule: Section, text: Sequence[Passage]) -> Passage | None:
    """Where the books give the usual form of a house rule."""
    name = re.split(" (?:for|and|from|of) ", rule.title.casefold())[0].rstrip("s")
    marked = [each for each in text if "house" in f"{each.title} {each.words}".casefold()]
    headed = (each for each in marked if each.title.casefold().startswith(name))
    mentions = (each for each in marked if name in each.words.casefold())
    lists = (each for each in text if any(_lists(rule, part) for part in each.parts))
    return next(chain(lists, headed, mentions), None)


def _lists(rule: Section, part: Paragraph | Grid) -> bool:
    """Whether this is a table of the rule's own entries."""
    if isinstance(part, Paragraph) or rule.notes[0].label == "Dice":
        return False
    names = {note.label.rpartition(": ")[2].casefold() for note in rule.notes}
    return 2 * sum(row[0].casefold() in names for row in part[1:]) >= len(part)


def _passage(passage: Passage, changed: Sequence[Section]) -> Block:
    parts = [
        _paragraph(part) if isinstance(part, Paragraph) else _table(_without(changed, part))
        for part in passage.parts
        if not (isinstance(part, list) and part[0][0] == "Option")
        and not any(_replaces(rule, passage, part) for rule in changed)
    ]
    for rule in changed:
        notes = tuple(replace(note, aside="") for note in rule.notes)
        kicker = Text(f"{rule.title}, as this campaign has changed it".upper(), KICKER)
        parts.append(card(Stack([kicker, _rows(replace(rule, notes=notes))], 3)))
    body = Stack(parts or [Drawing(0)], 6)
    if passage.level == 2:
        return titled(passage.title, body)
    title = Text(passage.title, HEADLINE if passage.level == 1 else LEAD)
    return Headed(
        Stack([Drawing(10 if passage.level == 1 else 0), title, Drawing(4)]), body, Drawing(0)
    )


def _replaces(rule: Section, passage: Passage, part: Paragraph | Grid) -> bool:
    """The book's own table is left out, so that nobody plays by it."""
    rolled = isinstance(part, list) and part[0][0].lstrip("0123456789").startswith("D")
    own = passage.title.casefold().startswith(rule.title.casefold())
    return (rolled and own and rule.notes[0].label == "Dice") or _lists(rule, part)


def _without(changed: Sequence[Section], grid: Grid) -> Grid:
    """One table can have a column for each of several rules: "Battle Honours for infantry"."""
    subjects = {rule.title.casefold().partition(" for ")[2] for rule in changed} - {""}
    kept = [place for place, head in enumerate(grid[0]) if head.casefold() not in subjects]
    return [[cells[place] for place in kept] for cells in grid]


def _paragraph(paragraph: Paragraph) -> Block:
    words = Prose(paragraph.html)
    if not paragraph.bullet:
        return words
    return Row([Cell(Text(paragraph.bullet, BODY, RIGHT), 16 * paragraph.depth), words], 6)


def _table(grid: Grid) -> Block:
    columns = list(zip(*grid, strict=True))
    if len(columns) == 1:  # only the dice are left
        return Drawing(0)
    needs = [widest((Text(cell, MEDIUM) for cell in column), 600) for column in columns]

    def line(cells: Sequence[str], heading: bool) -> Block:
        texts = (Text(cell or " ", MEDIUM if heading else BODY) for cell in cells)
        return Row(
            (
                Cell(text, need) if need < 130 else Cell(text, share=need)
                for text, need in zip(texts, needs, strict=True)
            ),
            14,
        )

    rows = Stack(ruled(Panel(line(cells, False), 5)) for cells in grid[1:])
    return Panel(Headed(Panel(line(grid[0], True), 5, 2, shade), rows), keep_up_to=200)
