"""The rules as one campaign plays them, on paper."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from forlorn.app.printing.kit.across import Cell, Row, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, ruled, shade, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import (
    BODY,
    HEADLINE,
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
from forlorn.app.printing.rule_book.parts import Grid, Paragraph, Passage, passages
from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Section
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.view import View
from forlorn.resources.disk import write_files
from forlorn.rules import reports
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import in_force
from forlorn.rules.tools.house_rules.sheet import house_sheets, is_changed, option_sheet


class RulesPack(Pack):
    title = "The rules"

    def __init__(self, campaign: Campaign, *, whole_only: bool = False) -> None:
        view = campaign.view()
        self.documents = [
            _document(view, "rules.pdf", "The whole rules, as we play them", view.rules.books),
            _document(view, "house-rules.pdf", "Only the options and house rules", ()),
        ][: 1 if whole_only else None]

    def folder_in(self, parent: Path) -> Path:
        return parent

    def place_of(self, document: Document) -> str:
        return document.file_name

    def save(self, folder: Path, files: Mapping[str, bytes]) -> list[Path]:
        return write_files(folder, files)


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
    # The books hold every house rule, so before them go only those that a reader may not expect.
    house = [each for each in house_sheets(view) if is_changed(each) or not books]
    front = [
        titled("Options", _rows(option_sheet(view))),
        *(Panel(titled(each.title, _rows(each), "House rule"), keep_up_to=260) for each in house),
    ]
    edition = Edition(view.rules, in_force(view))
    rest = [_passage(each) for book in books for each in passages(edition.book(book))]
    return sheet.pages(sheet.flow(Stack([*front, *rest], SPACE)))


def _rows(section: Section) -> Block:
    labels = [Text(note.label, LABEL) for note in section.notes]
    width = widest(labels, 280)

    def rows() -> Iterator[Block]:
        for label, note in zip(labels, section.notes, strict=True):
            words = Stack([Text(note.title), optional(note.text, QUIET)])
            mark = snug(Text(note.aside, STRONG, RIGHT)) if note.aside else None
            yield ruled(Row([Cell(label, width), words, mark], 14))

    return Stack(rows())


def _passage(passage: Passage) -> Block:
    parts = [_paragraph(x) if isinstance(x, Paragraph) else _table(x) for x in passage.parts]
    body = Stack(parts or [Drawing(0)], 6)
    if passage.level == 2:
        return titled(passage.title, body)
    title = Text(passage.title, HEADLINE if passage.level == 1 else LEAD)
    return Headed(
        Stack([Drawing(10 if passage.level == 1 else 0), title, Drawing(4)]), body, Drawing(0)
    )


def _paragraph(paragraph: Paragraph) -> Block:
    words = Prose(paragraph.html)
    if not paragraph.bullet:
        return words
    return Row([Cell(Text(paragraph.bullet, BODY, RIGHT), 16 * paragraph.depth), words], 6)


def _table(grid: Grid) -> Block:
    columns = list(zip(*grid, strict=True))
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
