"""What there is to know about one territory, and about the seat."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QLayout, QWidget

from forlorn.app.widgets.glyphs import Banners, hex_glyph
from forlorn.app.widgets.layout import column, frame, refill, row, rule
from forlorn.app.widgets.notes import note_layout
from forlorn.app.widgets.text import label
from forlorn.app.widgets.tiles import Tile
from forlorn.campaign.notes import Note, Section
from forlorn.rules.reports.sheets import TerritoryCard


class Inspector(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._items = column(gap=9)
        self._shown: tuple[TerritoryCard | None, Banners] | None = None
        self.setLayout(self._items)
        self.setAccessibleName("Territory")

    def show_card(self, card: TerritoryCard | None, banners: Banners) -> None:
        if self._shown == (card, banners):
            return
        self._shown = (card, banners)
        caption = (rule(), label("Territory", "caption"))
        if card is None:
            refill(self._items, *caption, label("Point at the map to see what is there.", "muted"))
            return
        names = column(None, label(card.title, "title"), label(card.subtitle, "small"), None, gap=0)
        head = frame(row(hex_glyph(card.icon, banners.get(card.owner), 60), names, gap=12))
        notes = (frame(note_layout(note, banners, margin=True)) for note in card.notes)
        refill(self._items, *caption, head, *notes)


def section_layouts(
    sections: Iterable[Section], banners: Banners, go_to: Callable[[str], None]
) -> list[QLayout]:
    """A note that is somewhere on the map can be clicked, to `go_to` its territory."""

    def entry(note: Note) -> QWidget:
        content = note_layout(note, banners)
        content.setContentsMargins(0, 3, 0, 3)
        if not note.territory:
            return frame(content)
        tile = Tile(note.title, content, flat=True)
        tile.clicked.connect(lambda: go_to(note.territory))
        return tile

    return [
        column(
            column(rule(), label(section.title, "caption"), gap=9),
            *[entry(note) for note in section.notes] or [label(section.empty, "muted")],
            gap=4,
        )
        for section in sections
        if section.notes or section.empty
    ]
