"""What there is to know about one territory, and about the seat."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Part, Reusable
from forlorn.app.desktop.widgets.marks import Banners, Hex
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.sketch import Box, Rule, Sketch, Words, across, down
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.notes import Note, Section
from forlorn.rules.mechanics.display.sheets import TerritoryCard


class Inspector(Drawing):
    _shown: object = None

    def show_card(self, card: TerritoryCard | None, banners: Banners) -> None:
        if self._shown == (card, banners):
            return
        self._shown = card, banners
        items: list[Sketch] = [Rule(), Words("On the map", "caption")]
        if card is None:
            items.append(Words("Point at the map to see what is there.", "muted"))
        else:
            names = down(Words(card.title, "title"), Words(card.subtitle, "small"), gap=0)
            items.append(across(Hex(card.icon, banners.get(card.owner), size=60), names, gap=12))
            items += [note_sketch(note, banners, margin=True) for note in card.notes]
        self.show_sketch(down(*items, gap=9))


def section_parts(
    sections: Iterable[Section], banners: Banners, go_to: Callable[[Note], None]
) -> Iterator[Part]:
    """A note that is somewhere on the map can be clicked, to `go_to` it."""
    lines = [line for section in sections for line in _lines(section, banners)]
    for clickable, run in groupby(lines, lambda line: bool(line[1] and line[1].territory)):
        if clickable:
            yield from (Part(_PlaceTile, (sketch, note), go_to) for sketch, note in run if note)
        else:
            yield Part(Drawing, down(*(sketch for sketch, _ in run), gap=0))


def _lines(section: Section, banners: Banners) -> Iterator[tuple[Sketch, Note | None]]:
    if section.notes or section.empty:
        yield Box(down(Rule(), Words(section.title, "caption"), gap=9), (0, 10, 0, 2)), None
    if section.empty and not section.notes:
        yield Box(Words(section.empty, "muted"), (0, 2, 0, 2)), None
    for note in section.notes:
        yield Box(note_sketch(note, banners), (0, 5, 0, 5)), note


class _PlaceTile(Tile, Reusable):
    def __init__(self, line: tuple[Sketch, Note], go_to: Callable[[Note], None]) -> None:
        super().__init__("", Sketch(), flat=True)
        self.clicked.connect(lambda: go_to(self._note))
        self.reuse(line)

    def reuse(self, shown: tuple[Sketch, Note]) -> None:
        sketch, self._note = shown
        self.setAccessibleName(self._note.title)
        self.show_sketch(sketch)
