"""Sections of notes, as tables or as running text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import Cell, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, band, ruled, titled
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
from forlorn.app.printing.parts.forms import split_blanks
from forlorn.app.printing.templates import render
from forlorn.campaign.notes import Note, Section

Emblems = Mapping[str, Block]  # by player
Wording = Callable[[Note], Block]

_TONES = {"good": "plus-circle", "bad": "minus-circle-outline", "battle": "sword-cross"}


def worth_printing(sections: Iterable[Section]) -> list[Section]:
    return [section for section in sections if section.notes or section.empty]


def widest(blocks: Iterable[Block | None], most: float) -> float:
    """The width of a column of these, or 0 if it would be empty."""
    return min(most, max((block.natural_width for block in blocks if block), default=0))


def wording(note: Note) -> Block:
    """A title is bold only when it has a sentence to stand out from."""
    title = Text(note.title, STRONG if note.text else BODY)
    says_more = not note.title.startswith(note.label)
    line = Wrap([title, Text(note.label, QUIET)], 6, 0) if says_more else title
    text, blanks = split_blanks(note.text)
    return Stack([_with_aside(line, note), optional(text), *blanks])


def run_in(note: Note) -> Block:
    """The same as one paragraph, for a page that is short of room."""
    text, blanks = split_blanks(note.text)
    if not text:
        return wording(note)
    return Stack([_with_aside(_prose([replace(note, text=text, aside="")]), note), *blanks])


def note_rows(notes: Sequence[Note], emblems: Emblems, words: Wording = wording) -> list[Block]:
    """A row for each note. Pictures have a column, and so do labels if every note has one."""
    labels: list[Block | None] = [None] * len(notes)
    if all(note.label for note in notes):
        labels = [Text(note.label, LABEL) for note in notes]
        notes = [replace(note, label="") for note in notes]
    pictures = _column([_picture(note, emblems) for note in notes], 20)
    cells = zip(pictures, _column(labels, 96), map(words, notes), strict=True)
    return [Row(each, 7) for each in cells]


def note_table(
    section: Section, emblems: Emblems, *captions: Cell | str, dense: bool = False
) -> Block:
    words, padding, kept_whole = (run_in, 1.5, 120) if dense else (wording, 3, 260)

    def rows(notes: Sequence[Note]) -> Block:
        return Stack(ruled(row, padding) for row in note_rows(notes, emblems, words))

    if not section.notes:
        return titled(section.title, Panel(Text(section.empty, QUIET), 0, 4))
    runs = [list(run) for _, run in groupby(section.notes, key=lambda note: note.label)]
    body = rows(section.notes)
    # A label that many notes share is said once, over them.
    if all(run[0].label for run in runs) and 2 * len(runs) <= len(section.notes):
        body = Stack(
            Headed(band(run[0].label), rows([replace(note, label="") for note in run]))
            for run in runs
        )
    return Panel(titled(section.title, body, *captions), keep_up_to=kept_whole)


def note_tables(sections: Iterable[Section], emblems: Emblems, *, dense: bool = False) -> Stack:
    tables = (note_table(section, emblems, dense=dense) for section in worth_printing(sections))
    return Stack(tables, SPACE)


def running_text(section: Section) -> Block:
    """For rules and missions, which may run to pages."""
    if not section.notes:
        return note_table(section, {})
    notes = [replace(n, label="") if n.label == section.title else n for n in section.notes]
    return titled(section.title, Panel(_prose(notes), 0, 3, keep_up_to=4 * BODY.leading))


def _prose(notes: Sequence[Note]) -> Block:
    return Prose(render("prose.html", notes=notes, muted=PAPER.muted))


def _with_aside(block: Block, note: Note) -> Block:
    return Row([block, snug(Text(note.aside, MEDIUM, RIGHT), 150)]) if note.aside else block


def _column(blocks: Sequence[Block | None], most: float) -> list[Cell | None]:
    width = widest(blocks, most)
    return [Cell(block or Drawing(0), width) if width else None for block in blocks]


def _picture(note: Note, emblems: Emblems) -> Block | None:
    # Paper has no green or red, so a sign says more than the note's own icon.
    if note.tone in ("good", "bad"):
        return marks.icon(_TONES[note.tone])
    if note.player in emblems:
        return emblems[note.player]
    name = note.icon or _TONES.get(note.tone)
    return marks.icon(name) if name else None
