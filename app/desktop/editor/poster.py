"""Saves the bare map as a PDF of as many sheets as are wanted."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from forlorn.app.desktop.map_view.bare_board import bare_board
from forlorn.app.desktop.printing.dialog import paper_choice
from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.app.desktop.widgets.progress import working
from forlorn.app.desktop.widgets.text import button, label, named, tag
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.page import UNITS_PER_INCH, Paper
from forlorn.app.printing.output import pdf_bytes
from forlorn.app.printing.pages.wall import Tiling, is_legible, tilings, wall_pages
from forlorn.campaign.errors import CampaignError
from forlorn.map.model import Map
from forlorn.map.progress import Cancelled, tracked
from forlorn.map.words import counted
from forlorn.resources.disk import WriteError, write_file


def save_poster(parent: QWidget, map: Map, ask_path: Callable[[], Path | None]) -> Path | None:
    drawn = MapPainter(map, bare_board(map), PAPER)
    dialog = _PosterDialog(parent, drawn)
    accepted, paper, tiling = run(dialog), dialog.paper, dialog.tiling
    if not (accepted and (path := ask_path())):
        return None
    try:
        with working(parent):
            sheets = tracked(wall_pages(drawn, tiling, map.name), "Drawing the sheets…")
            pdf = pdf_bytes(sheets, paper, map.name, "Forlorn")
        write_file(path, pdf)
    except Cancelled:
        return None
    except (CampaignError, WriteError) as error:
        show_error(parent, "The poster was not saved", str(error))
        return None
    return path


class _PosterDialog(QDialog):
    def __init__(self, parent: QWidget, drawn: MapPainter) -> None:
        super().__init__(parent)
        self.setWindowTitle("Poster")
        self._drawn = drawn
        self._paper_sizes = paper_choice()
        self._sizes = named("Size", QComboBox(maxVisibleItems=16))
        self._paper_sizes.currentIndexChanged.connect(self._list_sizes)
        save = button("Save PDF…", "primary", does=self.accept)
        cancel = button("Cancel", does=self.reject)
        whole = column(
            label("Print the map as a poster", "heading"),
            label("The sheets overlap a little, for gluing. Print them one-sided.", "muted"),
            row(tag("Paper"), self._paper_sizes, tag("Size"), self._sizes),
            row(None, cancel, save),
            gap=12,
            margins=(20, 16, 20, 16),
        )
        self.setLayout(whole)
        save.setDefault(True)
        self._list_sizes()

    @property
    def paper(self) -> Paper:
        return Paper(self._paper_sizes.currentData())

    @property
    def tiling(self) -> Tiling:
        return self._tilings[self._sizes.currentIndex()]

    def _list_sizes(self) -> None:
        self._tilings = tilings(self._drawn, self.paper)
        legible = [is_legible(self._drawn, each) for each in self._tilings]
        self._sizes.clear()
        for tiling, clear in zip(self._tilings, legible, strict=True):
            size = tiling.whole.size() / UNITS_PER_INCH * 2.54
            words = f"{counted(tiling.count, 'sheet')}, {size.width():.0f} × {size.height():.0f} cm"
            self._sizes.addItem(words if clear else f"{words} (ids small or left out)")
        self._sizes.setCurrentIndex(legible.index(True) if any(legible) else len(legible) - 1)
