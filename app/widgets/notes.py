"""Lays out the notes in which the rules explain themselves."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from forlorn.app.widgets.glyphs import Banners, marks
from forlorn.app.widgets.layout import card, column, frame, row
from forlorn.app.widgets.text import label, tag
from forlorn.campaign.notes import Note

_MARGIN = 62


def note_layout(note: Note, banners: Banners, *, margin: bool = False) -> QBoxLayout:
    """With `margin` the note's label goes on its left."""
    tone = "" if note.tone == "plain" else note.tone
    title = label(note.title, "strong", tone)
    glyphs = marks(banners, note.player, note.icon, tone)
    # Beside a margin there is no room to indent the text under its title.
    head = row(*(glyphs if margin else ()), title, gap=7)
    head.setStretchFactor(title, 1)
    if note.aside:
        head.addWidget(aside_label(note.aside, tone or "muted"))
    body = column(align_top(head), gap=1)
    if note.text:
        body.addWidget(label(note.text, "muted"))
    if not margin:
        return align_top(row(*glyphs, body, gap=7))
    side = label(note.label, "small")
    side.setFixedWidth(_MARGIN)
    side.setContentsMargins(0, 2, 0, 0)
    side.setAlignment(Qt.AlignmentFlag.AlignTop)
    return row(side, body, gap=6)


def note_card(notes: Iterable[Note], banners: Banners, role: str = "card") -> QFrame:
    return card(*(frame(note_layout(note, banners)) for note in notes), role=role)


def aside_label(text: str, tone: str) -> QWidget:
    """A value at the right edge. A long one wraps rather than crowd out its title."""
    aside = tag(text, "", tone) if len(text) <= 14 else label(text, "", tone)
    aside.setAlignment(Qt.AlignmentFlag.AlignRight)
    aside.setContentsMargins(0, 1, 0, 0)
    return aside


def align_top(layout: QBoxLayout) -> QBoxLayout:
    """Keep glyphs beside the first line of text that wraps."""
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (widget := item.widget()) and not widget.hasHeightForWidth():
            item.setAlignment(Qt.AlignmentFlag.AlignTop)
    return layout
