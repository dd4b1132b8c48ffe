"""The page that chooses a map, and shows it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from forlorn.app.start.picture import MapPicture
from forlorn.app.start.places import documents_folder
from forlorn.app.start.wizard.page import Page, choice_tile
from forlorn.app.widgets.layout import Scroll, column, frame, row
from forlorn.app.widgets.text import button
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.files import MapError, read_map, shipped_maps
from forlorn.map.model import Map
from forlorn.rules import reports
from forlorn.rules.reports.board import Board


class MapPage(Page):
    step = "Map"
    icon = "earth"
    title = "Where is the war?"
    text = "The campaign keeps its own copy of the map."

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._maps: dict[str | Path, Map] = {name: read_map(name) for name in shipped_maps()}
        self._choices = Scroll()
        self._picture = MapPicture(corner=8)
        browse = button("Use a map file…", icon="folder-open")
        browse.clicked.connect(self._browse)
        side = frame(column(self._choices, browse))
        side.setFixedWidth(210)
        self.setLayout(row(side, self._picture, gap=16))
        self.set_rules(rules)

    def set_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        self._list(self._maps[rules.map])

    def check(self) -> None:
        self._trial().records()

    def _trial(self) -> Founding:
        """The smallest campaign that these rules could play on this map."""
        entrants = [Entrant(f"Player {seat + 1}") for seat in range(self._rules.fewest_players)]
        return Founding(name="Preview", rules=self._rules, map=self.map, entrants=entrants)

    def _list(self, chosen: Map) -> None:
        tiles = []
        for source, map in self._maps.items():
            file = [source.name] if isinstance(source, Path) else []
            tile = choice_tile(map.name, f"{len(map.territories):,} territories", *file)
            tile.toggled.connect(partial(self._choose, map))
            tiles.append((map, tile))
        self._choices.fill(*(tile for _, tile in tiles))
        current = [tile for map, tile in tiles if map is chosen][-1]
        current.setChecked(True)
        self.setFocusProxy(current)

    def _choose(self, map: Map, chosen: bool) -> None:
        if not chosen:
            return
        self.map = map
        self.edited.emit()
        try:
            board = reports.board(Campaign.found(self._trial()).view())
        except Refusal as refusal:
            board = Board()
            self.failed.emit(str(refusal))
        self._picture.show_map(map, board)

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, "Choose a map", str(documents_folder()), "Maps (*.toml);;All files (*)"
        )
        if not name:
            return
        try:
            self._maps[Path(name)] = map = read_map(Path(name))
        except MapError as error:
            self.failed.emit(str(error))
        else:
            self._list(map)
