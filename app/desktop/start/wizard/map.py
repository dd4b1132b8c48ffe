"""The page that chooses a map, shows it, and says what it lacks."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from forlorn.app.desktop.editor.panels.problems import remark
from forlorn.app.desktop.map_dialogs.generating import ask_for_generated
from forlorn.app.desktop.map_dialogs.importing import choose_map_file, open_map_file
from forlorn.app.desktop.map_view.bare_board import bare_board
from forlorn.app.desktop.map_view.picture import MapPicture
from forlorn.app.desktop.start.wizard.page import Page, choice_tile
from forlorn.app.desktop.widgets.layout import Scroll, column, frame, row
from forlorn.app.desktop.widgets.text import button, label
from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.files import MapError, read_map, shipped_maps
from forlorn.map.model import Map
from forlorn.map.words import counted
from forlorn.rules.tools.map_checks.problems import lacks, needs, problems, seats

if TYPE_CHECKING:
    from forlorn.app.desktop.editor.window import MapEditor

_SHOWN_FOR = 5  # players


class MapPage(Page):
    step = "Map"
    icon = "earth"
    title = "Where is the war?"
    text = "The campaign keeps its own copy of the map."
    map: Map

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._brought: list[tuple[Map, str]] = []  # each with where it came from
        self._choices = Scroll()
        self._picture = MapPicture(corner=8)
        self._needs = label("", "muted")
        self._verdict = Scroll(gap=0)
        self._verdict.setMaximumHeight(130)
        browse = button("Use a map file…", icon="folder-open", does=self._browse)
        self._generator = button("Generate a map…", icon="dice-5", does=self._generate)
        edit = button("Open the editor…", icon="pencil", does=self._edit)
        side = frame(column(self._choices, browse, self._generator, edit, gap=6), width=210)
        shown = column(self._picture, self._needs, self._verdict, gap=6, grows=self._picture)
        self.setLayout(row(side, shown, gap=16))
        self.set_rules(rules)

    def set_rules(self, rules: RuleSet) -> None:
        """A map that the user brought stays chosen."""
        self._rules = rules
        self._needs.setText(needs(rules))
        self._generator.setHidden(rules.map_needs.fixed or rules.map not in shipped_maps())
        own = any(map is self.map for map, _ in self._brought)
        self._usual = rules.usual_map(_SHOWN_FOR)
        self._list(self.map if own else self._usual)

    def map_for(self, players: int) -> Map:
        """The rules' own may be made to suit the number of players."""
        return self._rules.usual_map(players) if self.map is self._usual else self.map

    @property
    def _suits_any_number(self) -> bool:
        return self.map is self._usual and self._rules.map not in shipped_maps()

    def most_players(self) -> int:
        rules = self._rules
        return rules.most_players if self._suits_any_number else seats(self.map, rules)

    def offer(self, map: Map, origin: str = "From the editor") -> None:
        """List a map of the user's own, and choose it."""
        self._brought = [*(each for each in self._brought if each[0] is not map), (map, origin)]
        self._list(map)

    def check(self) -> None:
        if lacks(self.map, self._rules, self._rules.fewest_players):
            raise Refusal(
                f"{self._rules.title} cannot be played on this map. "
                "Open the editor to mend what is listed, or choose another map."
            )

    def _list(self, chosen: Map) -> None:
        rules = self._rules
        shipped = [self._usual, *(read_map(name) for name in shipped_maps() if name != rules.map)]
        fitting = [(map, "") for map in shipped if not lacks(map, rules, rules.fewest_players)]
        tiles = []
        for map, origin in (*fitting, *self._brought):
            size = counted(len(map.territories), "territory", "territories")
            tile = choice_tile(map.name, size, *filter(None, [origin]))
            tile.toggled.connect(partial(self._choose, map))
            tiles.append((map, tile))
        self._choices.fill(*(tile for _, tile in tiles))
        current = [tile for map, tile in tiles if map.source == chosen.source][-1]
        current.setChecked(True)
        self.setFocusProxy(current)

    def _choose(self, map: Map, chosen: bool) -> None:
        if not chosen:
            return
        self.map, rules = map, self._rules
        self.edited.emit()
        self._picture.show_map(map, bare_board(map, rules))
        lines = [remark(each) for each in problems(map, rules, rules.fewest_players)]
        if self._suits_any_number:
            lines = [remark("These rules make their map to suit the number of players.")]
        elif most := self.most_players():
            lines.insert(0, remark(f"This map will do, for up to {most} players."))
        self._verdict.fill(*lines)

    def _browse(self) -> None:
        try:
            if (path := choose_map_file(self)) and (map := open_map_file(self, path)):
                self.offer(map, path.name)
        except MapError as error:
            self.failed.emit(str(error))

    def _generate(self) -> None:
        if map := ask_for_generated(self, self._rules):
            self.offer(map, "Generated")

    def _edit(self) -> None:
        from forlorn.app.desktop.editor.window import MapEditor  # only now: it brings printing too

        editor = MapEditor(self, self.map, self._rules, "Use this map")
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.setWindowModality(Qt.WindowModality.WindowModal)
        editor.map_ready.connect(partial(self._take_from, editor))
        editor.show()

    def _take_from(self, editor: "MapEditor", map: Map, _: RuleSet) -> None:
        if editor.close():  # which offers to save it: the wizard may yet be cancelled
            self.offer(map)
