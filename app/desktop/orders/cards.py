"""A plan as it is drawn: a card for each order, and its mark on the map."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from forlorn.app.desktop.widgets.lettering import role_font
from forlorn.app.desktop.widgets.marks import Mark
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across, down
from forlorn.app.desktop.widgets.theme import current_palette, tone_colour
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_parts.highlight import OrderMark
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.plan import Plan, PlannedOrder, Standing
from forlorn.campaign.prompts import PickPath, PickTerritory

DISC, GAP = 26, 10
_TITLE_LETTERS = 40
_LABEL, _LABEL_LETTERS = 70, 11  # a note with so short a title has its text beside it


class Disc(Mark, frozen=True):
    """An order's number, or else its icon. It is hollow until the order is given."""

    number: int
    icon: str
    filled: bool
    tone: str = "accent"

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colour = tone_colour(self.tone if self.filled else "muted")
        ink = current_palette().on_accent if self.filled else colour
        disc = QRectF(box.x() + 1, box.y() + 2, self.size - 2, self.size - 2)
        painter.setPen(QPen(QColor(colour), 1.2))
        painter.setBrush(QColor(colour) if self.filled else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(disc)
        if self.number:
            painter.setPen(QColor(ink))
            painter.setFont(role_font("strong"))
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(self.number))
        else:
            draw_icon(painter, self.icon, disc.adjusted(4, 4, -4, -4), ink)


def is_on_the_map(order: PlannedOrder) -> bool:
    return isinstance(order.prompt, PickPath | PickTerritory)


def numbers(plan: Plan) -> dict[str, int]:
    """By each order's word. Only those that are given on the map have one."""
    return {order.word: n for n, order in enumerate(filter(is_on_the_map, plan.orders), 1)}


def order_sketch(order: PlannedOrder, number: int, *, pills: bool) -> tuple[Sketch, Sketch]:
    """The card, and a last short line that shares a row with its pills."""
    disc = Disc(number, order.icon, order.given, "bad" if order.fault else "accent", size=DISC)
    if not order.given:
        usual = Words(order.proviso or order.summary, "small", fit="cut")
        return _card(disc, order.prompt.title, usual), Sketch()
    if order.fault:
        fault = Words(f"No longer fits. {order.fault}", "small", "bad")
        return _card(disc, order.summary, fault), Sketch()
    lines = [*map(_line, _foremost(order)), *_condition(order)]
    last = Sketch()
    if order.fallbacks:
        ends = (each[-1] if each and isinstance(each, list) else each for each in order.fallbacks)
        words = "Or else " + ", ".join(end or "nothing" for end in ends)
        last = Words(words, "small", "accent", "cut")
    if pills:
        return _card(disc, order.summary, *lines), last
    lines += [last] * bool(order.fallbacks)
    return _card(disc, order.summary, *lines or [Words("As ordered", "small")]), Sketch()


def standing_sketch(standing: Sequence[Standing]) -> Sketch:
    """Those that differ from the usual come first."""
    own = [each for each in standing if each.value != each.choices[0].id]
    if len(own) == len(standing) and len({each.value for each in own}) == 1:
        words = f"{own[0].label}, every time"
    elif own:
        words = " · ".join(f"{each.title}: {each.label}" for each in own)
    else:
        words = "The usual ones: " + " · ".join(each.label for each in standing)
    disc = Disc(0, "script-text-outline", bool(own), size=DISC)
    return _card(disc, "Standing orders", Words(words, "small", fit="cut"))


def order_marks(plan: Plan) -> Iterator[OrderMark]:
    for word, number in numbers(plan).items():
        order = plan.order(word)
        assert order
        if not (order.given and order.answer and order.territory):
            continue
        start = order.arrow[:1]
        for fallback in filter(None, order.fallbacks):
            way = (*start, *fallback) if isinstance(fallback, list) else (fallback,)
            yield OrderMark(number, way, faint=True)
        fights = any(note.tone == "battle" for note in order.preview)
        doubtful = bool(order.fault or order.proviso)
        yield OrderMark(number, order.arrow or (order.territory,), fights, doubtful)


def _card(disc: Disc, title: str, *lines: Sketch) -> Sketch:
    if len(title) > _TITLE_LETTERS and ": " in title:
        title, _, rest = title.partition(": ")
        lines = (Words(rest, "small", "plain"), *lines)
    words = down(Words(title, "strong"), *lines, gap=0)
    return across(Box(disc, (0, 4 if lines else 0, 0, 0)), words, gap=GAP, top=bool(lines))


def _foremost(order: PlannedOrder) -> list[Note]:
    """The first thing that it leads to, with the first good and the first bad."""
    notes = [note for note in order.preview if note.title not in order.summary]
    firsts = (next((n for n in notes if n.tone == tone), None) for tone in ("good", "bad"))
    wanted = [*notes[:1], *firsts]
    return [note for note in notes if note in wanted]


def _line(note: Note) -> Sketch:
    tone = note.tone if note.tone in ("good", "bad") else ""
    if note.text and len(note.title) <= _LABEL_LETTERS:
        label = Box(Words(note.title, "small", tone, "cut"), width=_LABEL)
        return across(
            label, Words(note.text, "small", "plain", "wrap" if tone else "cut"), gap=4, top=True
        )
    return Words(". ".join(filter(None, (note.title, note.text))), "small", tone, "cut")


def _condition(order: PlannedOrder) -> Iterator[Sketch]:
    if order.proviso and order.answer:
        yield Words(order.proviso, "small", "accent")
    for field in order.conditions:
        if (value := order.condition.get(field.key)) is not None:
            words = field.label if value is True else f"{field.label} {value:,}"
            yield Words(words, "small", "accent")
