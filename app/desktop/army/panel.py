"""An army, wide in the middle of the window: a card for each unit, and the story of one."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QWidget

from forlorn.app.desktop.army import changes
from forlorn.app.desktop.army.sketches import (
    battles_sketch,
    force_sketch,
    history_sketch,
    unit_sketch,
)
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import (
    Item,
    Scroll,
    column,
    frame,
    grid,
    refill,
    row,
    rule,
    tab_in_order,
)
from forlorn.app.desktop.widgets.marks import Hex
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.app.desktop.widgets.theme import ground
from forlorn.app.desktop.widgets.tiles import ENTER, Tile
from forlorn.campaign.errors import CampaignError
from forlorn.rules.reports.army import ArmyPage, ForcePage, UnitPage, army_page

Key = tuple[str, str]  # a force's id and one of its units', either of which may be empty

_RETIRED: Final = "retired"
_CARD, _STORY, _SIDE = 222, 310, 18  # pixels
_STEPS: Final = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class _Card(Tile):
    """The keyboard chooses it as it arrives, so the story follows the arrow keys."""

    reached = Signal()
    keyed = Signal(object)  # the scroll area would take the arrow keys

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.reached.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.keyed.emit(event)


class ArmyPanel(QFrame):
    closed = Signal()
    changed = Signal()
    failed = Signal(CampaignError)
    place_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        ground(self, "backdrop")
        self.setAccessibleName("Army")
        self._session, self.player = session, ""
        self._page: ArmyPage | None = None
        self._chosen: Key | None = None
        self._offers: set[str] = set()
        self._per_row = 3
        self.cards: dict[Key, Tile] = {}
        self._head, self.story = Drawing(), Drawing()
        self.players = named("Whose army", QComboBox(maxVisibleItems=16))
        self.players.setMaximumWidth(190)
        self.players.activated.connect(lambda: self.open(self.players.currentData()))
        self.naming = button("Name the forces…", icon="tag-outline")
        self.naming.clicked.connect(lambda: self._change(changes.NAME))
        shut = button("Close", icon="close", does=self.closed)
        shut.setToolTip("Esc")
        self._forces = Scroll(gap=8, margins=(_SIDE, 10, _SIDE, 16), steady=True)
        story = Scroll(margins=(16, 14, 16, 8), steady=True)
        story.fill(self.story)
        self._buttons = column(gap=6, margins=(16, 0, 16, 12))
        beside = frame(column(story, self._buttons, grows=story), "panel", _STORY)
        tools = self.naming, self.players, shut
        head = row(self._head, *tools, margins=(_SIDE, 8, 16, 8), grows=self._head)
        body = row(self._forces, rule(upright=True), beside, gap=0, grows=self._forces)
        self.setLayout(column(head, rule(), body, gap=0, grows=body))

    def open(self, player: str, force: str = "") -> None:
        self.player, self._chosen, self._page = player, (force, "") if force else None, None
        self._forces.verticalScrollBar().setValue(0)
        self.refresh()

    def clear(self) -> None:
        """Nothing of one seat's is left for the next."""
        self.player, self._page, self._chosen, self.cards = "", None, None, {}
        self._forces.fill()
        refill(self._buttons)
        self.story.show_sketch(Sketch())

    def refresh(self) -> None:
        view = self._session.view
        page, offers = army_page(view, self.player), changes.on_offer(self._session, self.player)
        if (page, offers) == (self._page, self._offers):
            return
        self._page, self._offers = page, offers
        self.players.clear()
        for each in view.players:
            self.players.addItem(each.name, each.id)
        self.players.setCurrentIndex(self.players.findData(self.player))
        words = down(
            Words(page.banner.name, "title", fit="cut"), Words(page.record, "muted"), gap=0
        )
        self._head.show_sketch(across(Hex("", page.banner, size=56), words, gap=12))
        self.naming.setVisible(changes.NAME in offers)
        self._deal()

    def take_focus(self) -> None:
        first = next(iter(self.cards.values()), self.players)
        (self.cards[self._chosen] if self._chosen else first).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        per_row = max(1, (self.width() - _STORY - 2 * _SIDE) // _CARD)
        if per_row != self._per_row:
            self._per_row = per_row
            self._deal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Escape:
            self.closed.emit()
        elif key == Qt.Key.Key_F2 and self._chosen:
            self._change(changes.RENAME if self._chosen[1] else changes.NAME)
        elif key in _STEPS and self._chosen:
            self._step(self.cards[self._chosen], *_STEPS[key])
        elif key not in ENTER:  # which must not confirm a question that is out of sight
            super().keyPressEvent(event)

    def _step(self, here: QWidget, right: int, lower: int) -> None:
        cards: list[QWidget] = [*self.cards.values()]
        ahead = cards[cards.index(here) :: right or lower][1:]
        if lower:
            rows = [each for each in ahead if each.y() != here.y()]
            ahead = [each for each in rows if each.y() == rows[0].y()]
            ahead.sort(key=lambda each: abs(each.x() - here.x()))
        if ahead:
            ahead[0].setFocus()

    def _deal(self) -> None:
        if not (page := self._page):
            return
        had_focus = self.focusWidget() in self.cards.values() and self.isVisible()
        chosen, self.cards = self._chosen, {}
        items = [item for force in page.forces for item in self._force(force, page)]
        if not page.forces:
            items.append(label(page.no_forces, "muted"))
        if page.retired:
            items.append(Drawing(Box(Words("Retired", "heading"), (4, 10, 0, 0))))
            units = (((_RETIRED, str(n)), each) for n, each in enumerate(page.retired))
            items.append(self._grid(list(units)))
        self._forces.fill(*items)
        self._choose(chosen if chosen in self.cards else None)
        if had_focus:
            self.take_focus()

    def _force(self, force: ForcePage, page: ArmyPage) -> Iterator[Item]:
        card = force.card
        sketch = Box(force_sketch(force, page.banner), (4, 5, 10, 5))
        yield self._card((card.id, ""), card.name, column(Drawing(sketch)), flat=True)
        if card.notes:
            yield note_card(card.notes, {})
        if force.units:
            yield self._grid([((card.id, each.card.id), each) for each in force.units])

    def _grid(self, units: Sequence[tuple[Key, UnitPage]]) -> Item:
        def card(key: Key, unit: UnitPage) -> Tile:
            content = column(Drawing(unit_sketch(unit)), None, gap=0, margins=(12, 9, 12, 9))
            return self._card(key, unit.card.name, content)

        return grid(((card(*each), 1) for each in units), self._per_row)

    def _card(self, key: Key, name: str, content: QLayout, *, flat: bool = False) -> Tile:
        card = self.cards[key] = _Card(name, content, flat=flat)
        card.setCheckable(True)
        card.reached.connect(partial(self._choose, key))
        card.keyed.connect(self.keyPressEvent)
        card.clicked.connect(lambda: self._choose(key))
        return card

    def _choose(self, key: Key | None) -> None:
        if not (page := self._page):
            return
        self._chosen = key
        for each, card in self.cards.items():
            card.setChecked(each == key)
            # One stop for Tab, which then goes on to the buttons.
            stop = each == (key or next(iter(self.cards)))
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus if stop else Qt.FocusPolicy.ClickFocus)
        force = next((each for each in page.forces if key and each.card.id == key[0]), None)
        unit = (
            next((u for u in force.units if key and u.card.id == key[1]), None) if force else None
        )
        if key and key[0] == _RETIRED:
            unit = page.retired[int(key[1])]
        if unit:
            self.story.show_sketch(history_sketch(unit))
        elif force and force.card.id:
            self.story.show_sketch(battles_sketch(force.card.name, force.battles))
        else:
            self.story.show_sketch(battles_sketch(page.banner.name, page.battles))
        refill(self._buttons, *(self._actions(force, unit) if force else ()))
        if key:
            self._forces.ensureWidgetVisible(self.cards[key], 0, 12)
        tab_in_order(self)

    def _actions(self, force: ForcePage, unit: UnitPage | None) -> Iterator[Item]:
        def offered(*actions: tuple[str, str]) -> list[QWidget]:
            return [
                button(text, "tight", does=lambda _=False, tag=tag: self._change(tag))
                for text, tag in actions
                if tag in self._offers
            ]

        correction = force.card.correction.partition("/")[0]
        if unit:
            edits = ("Rename…", changes.RENAME), ("Edit…", changes.EDIT)
            yield row(*offered(*edits, ("Retire…", changes.RETIRE)), gap=6)
            yield from offered(("Correct its experience…", correction))
        elif territory := force.card.territory:
            yield button("Show on the map", "tight", does=lambda: self.place_wanted.emit(territory))
            yield from offered(("Correct its strength…", correction))

    def _change(self, tag: str) -> None:
        force, unit = self._chosen or ("", "")
        if tag not in self._offers or (force == _RETIRED and tag != changes.NAME):
            return
        try:
            changes.change(self._session, tag, self.player, unit, self)
        except CampaignError as error:
            self.failed.emit(error)
        self.changed.emit()
