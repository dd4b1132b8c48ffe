"""Sketches the notes in which the rules explain themselves."""

from collections.abc import Iterable

from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.marks import Banners, marks
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across, down
from forlorn.campaign.notes import Note

_MARGIN = 62
_ASIDE = 104


def note_sketch(note: Note, banners: Banners, *, margin: bool = False) -> Sketch:
    """With `margin` the note's label goes on its left."""
    tone = "" if note.tone == "plain" else note.tone
    pictures = marks(banners, note.player, note.icon, tone)
    head: list[Sketch] = [Words(note.title, "strong", tone)]
    if note.aside:
        head.append(aside(note.aside, tone or "muted"))
    text = [Words(note.text, "muted")] if note.text else []
    if not margin:
        body = down(across(*head, gap=7, top=True), *text, gap=1)
        return across(*pictures, body, gap=7, top=True)
    # Beside a margin there is no room to indent the text under its title.
    body = down(across(*pictures, *head, gap=7, top=True), *text, gap=1)
    return across(Box(Words(note.label, "small"), (0, 2, 0, 0), _MARGIN), body, gap=6, top=True)


def notes_sketch(notes: Iterable[Note], banners: Banners) -> Sketch:
    """For a card."""
    return card_of(*(note_sketch(note, banners) for note in notes))


def note_card(notes: Iterable[Note], banners: Banners, role: str = "card") -> Drawing:
    return Drawing(notes_sketch(notes, banners), role)


def aside(text: str, tone: str) -> Sketch:
    """A value at the right edge. A long one wraps rather than crowd out its title."""
    short = len(text) <= 14
    words = Words(text, "", tone, "tag" if short else "wrap", "right")
    return Box(words, (0, 1, 0, 0), 0 if short else _ASIDE)
