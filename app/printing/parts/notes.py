"""Sections of notes, as tables or as running text."""

from collections.abc import Iterable, Mapping, Sequence

from forlorn.app.look.palette import PAPER
from forlorn.app.printing.kit.across import Cell, Row
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, ruled, titled
from forlorn.app.printing.kit.text import (
    BODY,
    LABEL,
    MEDIUM,
    QUIET,
    RIGHT,
    STRONG,
    Prose,
    Text,
    optional,
)
from forlorn.app.printing.parts import marks
from forlorn.app.printing.templates import render
from forlorn.campaign.notes import Note, Section
from forlorn.rules.reports.board import Banner

Banners = Mapping[str, Banner]

_SHORT_TABLE = 190  # not worth cutting to fill a column
_TONES = {"good": "plus-circle", "bad": "minus-circle-outline", "battle": "sword-cross"}


def worth_printing(sections: Iterable[Section]) -> list[Section]:
    return [section for section in sections if section.notes or section.empty]


def widest(blocks: Iterable[Block | None], most: float) -> float:
    """The width of a column of these, or 0 if it would be empty."""
    return min(most, max((block.natural_width for block in blocks if block), default=0))


def wording(note: Note) -> Block:
    """A title is bold only when it has a sentence to stand out from."""
    return Stack([Text(note.title, STRONG if note.text else BODY), optional(note.text)])


def note_rows(notes: Sequence[Note], banners: Banners) -> list[Block]:
    """A row for each note. Their pictures, labels and asides line up in columns."""
    pictures = [_picture(note, banners) for note in notes]
    labels = [optional(note.label, LABEL) for note in notes]
    asides = [optional(note.aside, MEDIUM, RIGHT) for note in notes]
    columns = zip(
        _column(pictures, 20), _column(labels, 96), map(wording, notes), _column(asides, 112),
        strict=True,
    )  # fmt: skip
    return [Row(cells) for cells in columns]


def section_body(section: Section, rows: Iterable[Block]) -> Block:
    if not section.notes:
        return Panel(Text(section.empty, QUIET), 0, 4)
    return Stack(map(ruled, rows))


def note_table(section: Section, banners: Banners, *captions: str) -> Block:
    body = section_body(section, note_rows(section.notes, banners))
    return titled(section.title, body, *(captions if section.notes else ()))


def note_tables(sections: Iterable[Section], banners: Banners) -> Stack:
    tables = (note_table(section, banners) for section in worth_printing(sections))
    return Stack((Panel(table, keep_up_to=_SHORT_TABLE) for table in tables), SPACE)


def running_text(section: Section) -> Block:
    """For rules and missions, which may run to pages."""
    if not section.notes:
        return note_table(section, {})
    prose = Prose(render("prose.html", notes=section.notes, muted=PAPER.muted))
    return titled(section.title, Panel(prose, 0, 3, keep_up_to=4 * BODY.leading))


def _column(blocks: Sequence[Block | None], most: float) -> list[Cell | None]:
    width = widest(blocks, most)
    return [Cell(block or Drawing(0), width) if width else None for block in blocks]


def _picture(note: Note, banners: Banners) -> Block | None:
    # Paper has no green or red, so a sign says more than the note's own icon.
    if note.tone in ("good", "bad"):
        return marks.icon(_TONES[note.tone])
    if note.player in banners:
        return marks.emblem(banners[note.player])
    name = note.icon or _TONES.get(note.tone)
    return marks.icon(name) if name else None
