"""Share items out among bins, by dragging or from the keyboard."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from forlorn.app.desktop.panels.prompts.wide_editors.bins import BinCard
from forlorn.app.desktop.panels.prompts.wide_editors.dialog import (
    Draft,
    WideDialog,
    WideEditor,
    fault_lines,
)
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import Item, column, refill, row, size_within_screen
from forlorn.app.desktop.widgets.text import Line, label, literal, tag
from forlorn.campaign.prompts import Allocation, Answer, Bin, Tally

Homes = Mapping[str, str]

_SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class AllocationEditor(WideEditor[Allocation]):
    icon = "view-column-outline"

    def build(self) -> QLayout:
        self._draft: Draft[Homes] = Draft(self.field.homes(self.field.default))
        self._draft.changed.connect(self.changed)
        return super().build()

    def value(self) -> dict[str, list[str]]:
        return self.field.placed(self._draft.value)

    def follow(self, answers: Mapping[str, Answer]) -> None:
        if answers != self.field.earlier:
            self.field = self.field.given(answers)
            self.sum_up()

    def summary(self) -> list[Item]:
        lines: list[Item] = []
        for id, tally in _tallies(self.field, self._draft.value).items():
            mark = ("alert-circle-outline", "bad") if tally.faults else ("check", "good")
            if id or "" in self._draft.value.values():
                glyph = icon_glyph(*(mark if id else ("minus", "muted")), 15)
                total = tag(tally.total, "small", "bad" if tally.faults else "")
                lines.append(row(glyph, Line(tally.title, "small"), None, total, gap=5))
        return lines

    def dialog(self) -> WideDialog:
        return BuilderDialog(self.field, self._draft, self)


class BuilderDialog(WideDialog):
    def __init__(self, field: Allocation, draft: Draft[Homes], parent: QWidget) -> None:
        super().__init__(field, parent)
        self._field, self._draft = field, draft
        self._moved: Collection[str] = ()
        unplaced = any("" in homes.values() for homes in (*draft.earlier, draft.value))
        pool = [Bin("", "")] if field.left_out or unplaced else []
        self.cards = [
            BinCard(bin, str(number) if number < 10 else "")
            for number, bin in enumerate([*pool, *field.bins], 0 if pool else 1)
        ]
        self._first_key = 0 if pool else 1
        board = row(*self.cards, gap=10)
        for card in self.cards:
            board.setStretchFactor(card, 1)
            card.wanted.connect(partial(self._move, card))
            card.move_here.clicked.connect(partial(self._bring, card))
            card.items.itemSelectionChanged.connect(partial(self._select_in, card))
            card.items.doubleClicked.connect(partial(self._pass_on, card))
            card.items.customContextMenuRequested.connect(partial(self._offer_bins, card))

        self._undo = self.tool("Undo", "undo", draft.undo, "Ctrl+Z")
        tools = [self._undo]
        if pool:
            clear = partial(self._move, self.cards[0], list(draft.value))
            tools.append(self.tool("Clear", "broom", clear))
        if field.suggest:
            tools.append(self.tool("Suggest", "auto-fix", self._suggest))
        self._faults = column(gap=2)
        self.arrange(
            tools,
            *([label(field.help, "muted")] if field.help else []),
            board,
            self._faults,
            hint="Drag a card, or select it and press a column’s number, or Shift with ← or →.",
        )
        draft.changed.connect(self._show)
        self._show()
        size_within_screen(self, max(720, 60 + 280 * len(self.cards)), 720)
        first = next((card for card in self.cards if card.items.count()), self.cards[0])
        first.items.setCurrentRow(0)
        first.items.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here = next((card for card in self.cards if card.items is self.focusWidget()), None)
        numbered = {str(key): card for key, card in enumerate(self.cards, self._first_key)}
        if here and event.text() in numbered:
            self._bring(numbered[event.text()], follow=False)
            # The next one is ready, so that a run of digits deals out a whole column.
            if entry := here.items.currentItem():
                entry.setSelected(True)
        elif here and event.key() in _SIDEWAYS:
            there = self._beside(here, _SIDEWAYS[event.key()])
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._bring(there)
            else:
                there.items.setFocus()
                there.items.setCurrentRow(max(0, there.items.currentRow()))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Level the tops of the lists, however the words above them wrap."""
        width = (self.width() - 26) // len(self.cards) - 36
        tallest = max(
            card.detail.heightForWidth(width) * bool(card.bin.detail) for card in self.cards
        )
        for card in self.cards:
            card.detail.setFixedHeight(tallest)

    def _beside(self, card: BinCard, way: int) -> BinCard:
        return self.cards[(self.cards.index(card) + way) % len(self.cards)]

    def _chosen(self) -> list[str]:
        return [id for card in self.cards for id in card.items.chosen()]

    def _bring(self, card: BinCard, *_: object, follow: bool = True) -> None:
        self._move(card, self._chosen(), follow=follow)

    def _pass_on(self, card: BinCard, *_: object) -> None:
        self._bring(self._beside(card, 1))

    def _move(self, card: BinCard, ids: Collection[str], *_: object, follow: bool = True) -> None:
        free = [item.id for item in self._field.items if item.id in ids and not item.fixed]
        self._moved = free if follow and len(free) < len(self._field.items) else ()
        self._draft.set({**self._draft.value, **dict.fromkeys(free, card.bin.id)})
        if self._moved:
            card.items.setFocus()
        self._moved = ()

    def _suggest(self) -> None:
        assert self._field.suggest
        suggested = self._field.homes(self._field.suggest(self._field.earlier))
        shown = {card.bin.id for card in self.cards}  # no item may go where it cannot be seen
        moves = {id: bin for id, bin in suggested.items() if bin in shown}
        self._draft.set({**self._draft.value, **moves})

    def _select_in(self, card: BinCard) -> None:
        """Only one column has a selection, and the others offer to take it."""
        for other in self.cards:
            if other is not card and card.items.selectedItems():
                other.items.clearSelection()
        movable = {item.id for item in self._field.items if not item.fixed} & set(self._chosen())
        for other in self.cards:
            other.move_here.setEnabled(bool(movable) and not other.items.selectedItems())

    def _offer_bins(self, card: BinCard, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for other in self.cards:
            if other is not card:
                text = literal(other.move_here.accessibleName())
                menu.addAction(text, other.move_here.click).setEnabled(other.move_here.isEnabled())
        menu.popup(card.items.viewport().mapToGlobal(at))

    def _show(self) -> None:
        field, homes = self._field, self._draft.value
        tallies, whole = _tallies(field, homes), field.tallies(field.placed(homes))[""]
        for card in self.cards:
            items = [item for item in field.items if homes[item.id] == card.bin.id]
            card.show_bin(items, tallies[card.bin.id], self._moved)
        self._select_in(self.cards[0])
        self.total.setText(whole.total)
        refill(self._faults, *fault_lines(whole.faults))
        self._undo.setEnabled(bool(self._draft.earlier))


def _tallies(field: Allocation, homes: Homes) -> dict[str, Tally]:
    """Each bin's, and under "" that of the items in none."""
    outside = Tally(field.total(homes, ""), title=field.left_out or "Still to place")
    return {**field.tallies(field.placed(homes)), "": outside}
