"""What the window shows until a campaign is open."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.map_view.picture import MapPicture
from forlorn.app.desktop.start.brand import TAGLINE, wordmark
from forlorn.app.desktop.start.demo import showpiece
from forlorn.app.desktop.widgets.glyphs import hex_glyph, icon_glyph
from forlorn.app.desktop.widgets.layout import Scroll, column, frame, row, rule
from forlorn.app.desktop.widgets.text import Line, button, label, tag
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.rules import reports

_MOST_RECENT: Final = 8


class Welcome(QWidget):
    new_requested = Signal()
    open_requested = Signal()
    one_off_requested = Signal()
    demo_requested = Signal()
    editor_requested = Signal()
    designer_requested = Signal()
    lab_requested = Signal()
    recent_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self._backdrop = MapPicture()
        self._has_backdrop = False
        self._recent = Scroll(gap=0)
        new = _way_in(
            self.new_requested, "plus", "New campaign", "Choose the rules and name your players"
        )
        ways = column(
            new,
            _way_in(
                self.open_requested,
                "folder-open",
                "Open a campaign",
                "Carry on where your club left off",
            ),
            _way_in(
                self.one_off_requested,
                "dice-multiple",
                "Play a one-off game",
                "One mission, with no campaign to set up",
            ),
            _way_in(
                self.demo_requested,
                "sword-cross",
                "Explore the demo",
                "Five players in mid-war, with battles waiting",
            ),
            gap=10,
        )
        editor = button("Map editor", "link", "map-plus", does=self.editor_requested)
        designer = button("Design a campaign", "link", "pencil-ruler", does=self.designer_requested)
        lab = button("Balance lab", "link", "scale-balance", does=self.lab_requested)
        saving = label("A campaign saves every answer as you give it.", "small")
        foot = column(row(designer, editor, lab, None, gap=12), saving, gap=4)
        side = frame(
            column(
                column(wordmark(46), label(TAGLINE, "name", "muted"), gap=6),
                ways,
                column(tag("Recent campaigns", "caption"), self._recent),
                None,
                foot,
                gap=22,
                margins=(40, 36, 40, 20),
            ),
            "panel",
            width=450,
        )
        self.setLayout(row(side, rule(upright=True), self._backdrop, gap=0))
        self.setFocusProxy(new)
        self.set_recent([])

    def set_recent(self, paths: Iterable[Path]) -> None:
        """Newest first."""
        tiles: list[QWidget] = [self._recent_tile(path) for path in list(paths)[:_MOST_RECENT]]
        self._recent.fill(
            *tiles or [label("Campaigns that you open will be listed here.", "muted")]
        )

    def showEvent(self, event: QShowEvent) -> None:
        if not self._has_backdrop:
            view = showpiece().view()
            self._backdrop.show_map(view.map, reports.board(view))
            self._has_backdrop = True
        super().showEvent(event)

    def _recent_tile(self, path: Path) -> Tile:
        words = column(Line(path.stem, "strong"), Line(str(path.parent), "small"), gap=0)
        content = row(icon_glyph("map-outline", "muted", 20), words, gap=12, margins=(12, 6, 12, 6))
        tile = Tile(path.stem, content, flat=True)
        tile.clicked.connect(lambda: self.recent_chosen.emit(path))
        return tile


def _way_in(signal: SignalInstance, icon: str, title: str, text: str) -> Tile:
    words = column(tag(title, "strong"), Line(text, "muted"), gap=1)
    content = row(hex_glyph(icon, None, 46, "accent"), words, gap=14, margins=(14, 12, 14, 12))
    tile = Tile(title, content)
    tile.setAccessibleDescription(text)
    tile.clicked.connect(signal)
    return tile
