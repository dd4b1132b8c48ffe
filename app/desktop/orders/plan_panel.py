"""The list of a player's orders, with the button that seals them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.orders.cards import DISC, GAP, numbers, order_sketch, standing_sketch
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Part, Reusable, Scroller, column, finish_layouts, row
from forlorn.app.desktop.widgets.marks import Hex
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import Line, button, tooltip
from forlorn.app.desktop.widgets.theme import ground, restyle
from forlorn.app.desktop.widgets.tiles import Pill, Tile
from forlorn.campaign.orders.plan import Plan, PlannedOrder
from forlorn.campaign.orders.planning import MOST_FALLBACKS
from forlorn.rules.mechanics.display.board import Banner

STANDING = " standing"  # the word of that card, which no order can have
FALLBACK, CONDITION = "+ Fallback", "Only if…"
_SIDE, _PILL_GAP = 16, 8
_MARGINS = (10, 4, 10, 6)  # of a card


class PlanPanel(QWidget):
    """Choosing a card changes no card's size, so none moves under the pointer."""

    chosen = Signal(str, str)  # an order's word, and the pill that was pressed or ""

    def __init__(self) -> None:
        super().__init__()
        ground(self, "panel")
        self.setAccessibleName("Your orders")
        self.cards: dict[str, Tile] = {}
        self._head = Drawing()
        self._list = Scroller(gap=5, margins=(_SIDE, 0, _SIDE, 0), steady=True, on="panel")
        self.undo = button("Undo", icon="undo")
        self.main_button = button("", "primary")
        self._remark = Line("", "small")
        self.leave = button("Leave", "link", "logout")
        self.leave.setToolTip("Drop the curtain. Your orders are kept")
        for each in (self.undo, self.main_button):
            each.setMinimumHeight(42)
        head = row(self._head, self.leave, margins=(_SIDE, 0, _SIDE, 0))
        head.setStretchFactor(self._head, 1)
        buttons = row(self.undo, self.main_button)
        buttons.setStretchFactor(self.main_button, 1)
        self._remark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        foot = column(buttons, self._remark, gap=5, margins=(_SIDE, 0, _SIDE, 0))
        layout = column(head, self._list, foot, margins=(0, 10, 0, 8))
        layout.setStretchFactor(self._list, 1)
        self.setLayout(layout)

    def show_plan(self, plan: Plan, banner: Banner, why_no_undo: str, news: Sketch | None) -> None:
        name = Words(f"{banner.name} · private", "caption", "accent", "cut")
        words = down(name, Words("Your orders", "title", fit="cut"), gap=0)
        self._head.show_sketch(across(Hex("", banner, size=48), words, gap=GAP))
        number = numbers(plan)
        parts = {}
        for order in plan.orders:
            pills = _pills(order) if plan.can_change else ()
            sketch, last = order_sketch(order, number.get(order.word, 0), pills=bool(pills))
            face = _Face(order.word, order.prompt.title, sketch, last, pills)
            parts[order.word] = Part(_Card, face, self.chosen)
        if plan.standing:
            face = _Face(STANDING, "Standing orders", standing_sketch(plan.standing))
            parts[STANDING] = Part(_Card, face, self.chosen)
        made = self._list.fill(*parts.values(), *[Part(Drawing, news, "notice")] if news else [])
        self.cards = {w: t for w, t in zip(parts, made, strict=False) if isinstance(t, Tile)}
        self.undo.setEnabled(not why_no_undo)
        self.undo.setToolTip(tooltip(why_no_undo or "Take back your last change"))
        action, remark = _ending(plan)
        self.main_button.setText(action)
        faults = sum(bool(order.fault) for order in plan.orders)
        self.say(f"Orders that no longer fit: {faults}." if faults else remark, bad=bool(faults))

    def say(self, remark: str, *, bad: bool) -> None:
        self._remark.setText(remark)
        restyle(self._remark, "tone", "bad" if bad else "")

    def mark(self, word: str) -> None:
        for each, card in self.cards.items():
            card.setChecked(each == word)

    def scroll_to(self, word: str) -> None:
        if card := self.cards.get(word):
            finish_layouts()  # the card before it has just grown
            self._list.ensureWidgetVisible(card, 0, 8)

    def clear(self) -> None:
        self.cards = {}
        self._list.fill()
        self._list.verticalScrollBar().setValue(0)
        self._head.show_sketch(Sketch())
        self.undo.setToolTip("")
        self.main_button.setText("")
        self.say("", bad=False)


class _Face(NamedTuple):
    word: str
    name: str
    sketch: Sketch
    last: Sketch = Sketch()  # a short line beside the pills
    pills: tuple[str, ...] = ()


class _Card(Tile, Reusable):
    def __init__(self, face: _Face, chosen: SignalInstance) -> None:
        super().__init__("", Sketch())
        self._chosen = chosen
        self._pills: dict[str, Pill] = {}
        self.setCheckable(True)
        self.clicked.connect(lambda: self._choose(""))
        self.reuse(face)

    def reuse(self, shown: _Face) -> None:
        self._word = shown.word
        self.setAccessibleName(shown.name)
        for text in shown.pills:
            if text not in self._pills:
                self._pills[text] = pill = Pill(text)
                pill.setParent(self)
                pill.clicked.connect(partial(self._choose, text))
        for text, pill in self._pills.items():
            pill.setVisible(text in shown.pills)
        self._shown = [self._pills[text] for text in shown.pills]
        lines = [shown.sketch]
        if self._shown:
            room = sum(pill.width() + _PILL_GAP for pill in self._shown)
            strut = Box(Sketch(), (0, self._shown[0].height(), 0, 0), width=1)
            beside = across(shown.last, strut, gap=0)
            lines.append(Box(beside, (DISC + GAP, 0, room, 0)))
        self.show_sketch(Box(down(*lines, gap=2), _MARGINS))
        self._place_pills()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_pills()

    def _place_pills(self) -> None:
        """By hand, as Qt would take the card's height from a layout and not from its sketch."""
        left, bottom = self.width() - _MARGINS[2], self.height() - _MARGINS[3]
        for pill in reversed(self._shown):
            left -= pill.width()
            pill.move(left, bottom - pill.height())
            left -= _PILL_GAP

    def _choose(self, pill: str) -> None:
        self._chosen.emit(self._word, pill)


def _pills(order: PlannedOrder) -> tuple[str, ...]:
    if not (order.takes_fallbacks and order.answer and order.territory) or order.fault:
        return ()
    room = len(order.fallbacks) < MOST_FALLBACKS
    return (*[CONDITION] * bool(order.conditions), *[FALLBACK] * room)


def _ending(plan: Plan) -> tuple[str, str]:
    """The main button, and the line under it."""
    if plan.can_unseal:
        return "Unseal my orders", "Sealed. Unseal them to make a change."
    if not plan.can_seal:
        waits = "Each is carried out when its moment comes."
        return "Done", waits if plan.can_change else "Only standing orders can be changed now."
    if len(plan.waiting) == 1:
        return "Seal my orders", "You are the last: sealing carries out everyone’s orders."
    return "Seal my orders", "You can change them until everyone has sealed."
