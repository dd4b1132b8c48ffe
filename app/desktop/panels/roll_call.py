"""Who has sealed their orders, which is all that is public of them."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from forlorn.app.desktop.widgets.layout import Scroll, column, frame, grid, row
from forlorn.app.desktop.widgets.marks import Banners, Emblem, Icon
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across
from forlorn.app.desktop.widgets.text import button
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner

PASTE = "Paste orders from a chat…"
GO_ON = "Go on without a latecomer…"
_FEW, _MOST_EMBLEMS = 8, 10


def seals(view: View) -> dict[str, bool]:
    """Whether each player has sealed, in their seats' order. Empty outside a turn's sitting."""
    sitting, waiting = open_sitting(view), yet_to_seal(view)
    due = (*sitting.sealed, *waiting) if sitting else ()
    return {player.id: player.id not in waiting for player in view.players if player.id in due}


def seals_sketch(view: View, banners: Banners) -> Sketch:
    def group(title: str, players: Sequence[str]) -> Sketch:
        few = 0 < len(players) <= _MOST_EMBLEMS
        emblems = [Emblem(banners[each], size=20) for each in players] if few else []
        words = Words(title if few else f"{title}: {len(players)}", "muted", fit="tag")
        return across(words, *emblems, gap=5)

    sealed = seals(view)
    groups = (
        group(title, [player for player in sealed if sealed[player] == state])
        for title, state in (("Sealed", True), ("Waiting", False))
    )
    return across(None, Words("Orders", "strong", "accent", "tag"), *groups, None, gap=22)


class RollCall(QWidget):
    """A click on a name drops the curtain for that player."""

    seat_wanted = Signal(str)
    go_on_wanted = Signal()
    posts_wanted = Signal()

    def __init__(self, per_row: int) -> None:
        super().__init__()
        self._per_row, self._tiles = per_row, Scroll()  # a club may have 32 players
        self._tiles.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._lines: dict[Banner, Tile] = {}
        posts = button(PASTE, "link", "content-paste", self.posts_wanted)
        go_on = button(GO_ON, "link", "run-fast", self.go_on_wanted)
        links = (
            column(posts, go_on, gap=0) if per_row == 1 else row(None, posts, go_on, None, gap=16)
        )
        self.setLayout(column(self._tiles, links, gap=6))

    def show_seals(self, view: View, banners: Banners) -> None:
        players = {banners[player]: sealed for player, sealed in seals(view).items()}
        if list(players) != list(self._lines):
            self._lines = {banner: self._line(banner) for banner in players}
            tiles = ((tile, 1) for tile in self._lines.values())
            per_row = self._per_row if len(players) > _FEW else min(self._per_row, 2)
            self._tiles.fill(frame(grid(tiles, per_row, 5)))
        for banner, sealed in players.items():
            self._mark(banner, sealed)
        self.setVisible(bool(players))

    def _line(self, banner: Banner) -> Tile:
        tile = Tile(banner.called, Sketch())
        tile.clicked.connect(lambda: self.seat_wanted.emit(banner.id))
        return tile

    def _mark(self, banner: Banner, sealed: bool) -> None:
        tile = self._lines[banner]
        state = "Sealed" if sealed else "Waiting"
        mark = (
            Icon("email-lock", "good", size=16) if sealed else Icon("timer-sand", "muted", size=16)
        )
        words = [Words(state, "small", "good" if sealed else "", "tag")] * (self._per_row == 1)
        line = across(Emblem(banner), Words(banner.called, fit="cut"), *words, mark, gap=5)
        tile.show_sketch(Box(line, (8, 5, 8, 5)))
        tile.setAccessibleDescription(state)
