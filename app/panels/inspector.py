"""What there is to know about one territory, and about the seat."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from forlorn.app.widgets.glyphs import Banners, hex_glyph
from forlorn.app.widgets.layout import Part, column, frame, refill, row, rule
from forlorn.app.widgets.notes import note_layout
from forlorn.app.widgets.text import label
from forlorn.app.widgets.tiles import Tile
from forlorn.campaign.notes import Note, Section
from forlorn.rules.reports.board import Banner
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
        caption = (Part(rule), Part(label, "Territory", "caption"))
        if card is None:
            refill(self._items, *caption, label("Point at the map to see what is there.", "muted"))
            return
        head = Part(_head, card.title, card.subtitle, card.icon, banners.get(card.owner))
        refill(self._items, *caption, head, *(Part(_fact, note, banners) for note in card.notes))


def _head(title: str, subtitle: str, icon: str, owner: Banner | None) -> QWidget:
    names = column(None, label(title, "title"), label(subtitle, "small"), None, gap=0)
    return frame(row(hex_glyph(icon, owner, 60), names, gap=12))


def _fact(note: Note, banners: Banners) -> QWidget:
    return frame(note_layout(note, banners, margin=True))


def section_layouts(
    sections: Iterable[Section], banners: Banners, go_to: Callable[[str], None]
) -> list[Part]:
    """A note that is somewhere on the map can be clicked, to `go_to` its territory."""
    return [Part(_section, each, banners, go_to) for each in sections if each.notes or each.empty]


def _section(section: Section, banners: Banners, go_to: Callable[[str], None]) -> QWidget:
    def entry(note: Note) -> QWidget:
        content = note_layout(note, banners)
        content.setContentsMargins(0, 3, 0, 3)
        if not note.territory:
            return frame(content)
        tile = Tile(note.title, content, flat=True)
        tile.clicked.connect(lambda: go_to(note.territory))
        return tile

    heading = column(rule(), label(section.title, "caption"), gap=9)
    entries = [entry(note) for note in section.notes] or [label(section.empty, "muted")]
    return frame(column(heading, *entries, gap=4))
