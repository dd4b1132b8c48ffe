"""Where a design begins: a template, a file, or work that was never saved."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.designer.document import Document, unsaved_work
from forlorn.app.desktop.map_view.bare_board import bare_board
from forlorn.app.desktop.map_view.picture import MapPicture
from forlorn.app.desktop.widgets.layout import Item, Scroll, card, column, grid, row
from forlorn.app.desktop.widgets.text import button, label, tag
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.errors import Refusal
from forlorn.rules.catalogue import template_rules
from forlorn.rules.custom import template_files
from forlorn.rules.custom.drafting.offers import usual_players
from forlorn.rules.custom.files import definition_text, read_definition, template


class Gallery(Scroll):
    left = Signal()  # for the draft that is in hand

    def __init__(self, document: Document) -> None:
        super().__init__(gap=14, margins=(48, 22, 48, 22))
        self._document = document

    def list_all(self, *, may_go_back: bool) -> None:
        words = column(
            label("Design your club’s campaign", "title"),
            label(
                "Start from the nearest to what you have in mind, and change anything.",
                "muted",
            ),
            gap=2,
        )
        buttons = [button("Back to your design", does=self.left)] if may_go_back else []
        buttons.append(button("Open a file…", icon="folder-open", does=self._document.choose))
        files = template_files()
        simplest_first = sorted(files, key=lambda id: files[id].stat().st_size)
        tiles = grid(((self._tile(id), 1) for id in simplest_first), 3, gap=14)
        self.fill(row(words, *buttons, grows=words), *self._left_behind(), tiles)

    def _tile(self, id: str) -> QWidget:
        definition, rules, picture = template(id), template_rules(id), MapPicture(corner=6)
        map = rules.usual_map(usual_players(definition))
        picture.show_map(map, bare_board(map, rules))
        picture.setFixedHeight(170)
        players = tag(f"{rules.fewest_players} to {rules.most_players} players", "small")
        head = row(tag(rules.title, "heading"), None, players)
        content = column(picture, head, label(rules.summary, "muted"), None, gap=4)
        content.setContentsMargins(12, 12, 12, 10)
        tile, text = Tile(rules.title, content), definition_text(template_files()[id])
        tile.clicked.connect(lambda: self._document.begin(definition, text))
        return tile

    def _left_behind(self) -> list[Item]:
        cards: list[Item] = []
        for path in set(unsaved_work()) - {self._document.spare}:
            with suppress(Refusal):
                words = label(f"Your changes to “{read_definition(path).title}” were never saved.")
                go_on = button("Carry on with them", does=partial(self._document.open, path))
                cards.append(card(row(words, go_on, grows=words), role="notice"))
        return cards
