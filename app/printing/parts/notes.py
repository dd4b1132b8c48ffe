"""Sections of notes, as tables or as running text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from forlorn.app.painting.palette import Palette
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
    Phrase,
    Span,
    Text,
    optional,
)
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import split_blanks
from forlorn.campaign.notes import Note, Section

Emblems = Mapping[str, Block]  # by player or tone
Wording = Callable[[Note], Block]

_LONGEST_ASIDE = 12  # letters: more would squeeze the words beside it in a narrow column
_TONES = {"good": "plus-circle", "bad": "minus-circle-outline", "battle": "sword-cross"}


def worth_printing(sections: Iterable[Section]) -> list[Section]:
    return [section for section in sections if section.notes]


def tones(palette: Palette) -> Emblems:
    """In place of the black signs, among a table's emblems."""
    colours = {"good": palette.good, "bad": palette.bad}
    return {tone: marks.icon(_TONES[tone], 16, colour) for tone, colour in colours.items()}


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
    spans = _spans(replace(note, text=" ".join(text.splitlines())))
    if text and len(note.aside) > _LONGEST_ASIDE:
        return Stack([Phrase([*spans, (f" ({note.aside})", MEDIUM)]), *blanks])
    return Stack([_with_aside(Phrase(spans), note), *blanks])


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


def running_text(section: Section, gap: float = 4) -> Block:
    """For rules and missions, which may run to pages."""
    paragraphs: list[Block] = []
    for note in section.notes:
        first, *rest = [*filter(None, note.text.splitlines())] or [""]
        label = "" if note.label == section.title else note.label
        spans = _spans(replace(note, text=first, label=label))
        paragraphs += [
            Phrase([*spans, (note.aside and f" ({note.aside})", BODY)]),
            *map(Text, rest),
        ]
    whole = Stack((Panel(each, keep_up_to=8 * BODY.leading) for each in paragraphs), gap)
    return titled(section.title, Panel(whole, 0, 2, keep_up_to=4 * BODY.leading))


def listed_text(section: Section, *, run_on: bool) -> Block:
    """Many short notes: a line each or, in the least room, a paragraph for each label."""
    lines: list[Block] = []
    for label, run in groupby(section.notes, key=lambda note: note.label):
        items = [_item(note) for note in run]
        if run_on:
            bulleted = [span for item in items for span in (("\N{NO-BREAK SPACE}• ", QUIET), *item)]
            lines.append(Phrase([(label and f"{label}  ", STRONG), *bulleted[1:]]))
        else:
            bullet = Cell(Text("•", QUIET), 6)
            rows = Stack(Panel(Row([bullet, Phrase(item)], 4)) for item in items)
            lines.append(Headed(Text(label, LABEL), rows) if label else rows)
    return titled(section.title, Panel(Stack(lines, 3), 0, 2, keep_up_to=6 * BODY.leading))


def _item(note: Note) -> list[Span]:
    details = " · ".join(filter(None, (note.aside, *note.text.splitlines())))
    return [(note.title, MEDIUM if note.text else BODY), (details and f" ({details})", BODY)]


def _spans(note: Note) -> Iterator[Span]:
    if not note.title.startswith(note.label):
        yield f"{note.label}  ", LABEL
    if note.text:
        yield note.title + ("" if note.title[-1:] in ".!?:" else "."), STRONG
    yield f" {note.text}" if note.text else note.title, BODY


def _with_aside(block: Block, note: Note) -> Block:
    return Row([block, snug(Text(note.aside, MEDIUM, RIGHT), 150)]) if note.aside else block


def _column(blocks: Sequence[Block | None], most: float) -> list[Cell | None]:
    width = widest(blocks, most)
    return [Cell(block or Drawing(0), width) if width else None for block in blocks]


def _picture(note: Note, emblems: Emblems) -> Block | None:
    # Ink has no green or red, so a sign says more than the note's own icon.
    if note.tone in ("good", "bad"):
        return emblems.get(note.tone) or marks.icon(_TONES[note.tone], 16)
    if note.player in emblems:
        return emblems[note.player]
    name = note.icon or _TONES.get(note.tone)
    return marks.icon(name, 16) if name else None
