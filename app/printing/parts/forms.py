"""Things to fill in with a pen: the order form, and the boxes of result entry."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.look.palette import PAPER
from forlorn.app.printing.kit.across import BOTTOM, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import outline, ruled, shade, underline
from forlorn.app.printing.kit.text import BODY, QUIET, STRONG, Text, optional
from forlorn.campaign.prompts import Field, fields
from forlorn.rules.reports.sheets import OrderLine

_MOST_LINES = 4  # to write on, however long an answer may be


def tick(label: str, side: float = 12) -> Block:
    def draw(painter: QPainter, rect: QRectF) -> None:
        outline(painter, QRectF(rect.left() + 0.5, rect.center().y() - side / 2, side, side))

    return Row([Cell(Drawing(max(side, BODY.leading), draw), side + 1), Text(label)], 5)


def box(width: float = 52, height: float = 22) -> Block:
    return Drawing(height, partial(outline, corner=3), width)


def writing_line() -> Block:
    return Drawing(22, partial(underline, colour=PAPER.muted))


def order_form(orders: Sequence[OrderLine]) -> Block:
    return Stack(Panel(_order(order), 0, 3) for order in orders)


def result_form(asked: Sequence[Field]) -> Block:
    groups = []
    for group, run in groupby(asked, key=lambda field: field.group):
        rows = Stack(ruled(_question(field, asked), 2.5) for field in run)
        heading = Panel(Text(group, STRONG), 5, 1.5, shade)
        groups.append(Panel(Headed(heading, rows), keep_up_to=150) if group else rows)
    return Columns(Stack(groups, 6))


def _order(order: OrderLine) -> Block:
    label = Stack([Text(order.label, STRONG), optional(order.hint, QUIET)])
    answer = Panel(_ticks(order.boxes), 0, 3) if order.boxes else writing_line()
    return Row([Cell(label, share=2), Cell(answer, share=3)], 16, MIDDLE if order.boxes else BOTTOM)


def _ticks(labels: Iterable[str], side: float = 12) -> Block:
    return Wrap(tick(label, side) for label in labels)


def _question(field: Field, asked: Sequence[Field]) -> Block:
    remarks = [_condition(field, asked), _limit(field)]
    label = Wrap([Text(field.label), optional("; ".join(filter(None, remarks)), QUIET)], 6, 0)
    match field:
        case fields.Toggle():
            return Row([label, snug(_ticks(("Yes", "No")))], align=MIDDLE)
        case fields.Select() | fields.Several():
            side = 18 if isinstance(field, fields.Several) and field.ranked else 12
            ticks = _ticks((choice.label for choice in field.choices if not choice.blocked), side)
            return Wrap([label, ticks])
        case fields.Text():
            return Stack([label, *(writing_line() for _ in range(min(field.lines, _MOST_LINES)))])
        case _:
            return Row([label, snug(box())], align=MIDDLE)


def _limit(field: Field) -> str:
    match field:
        case fields.Number():
            return f"{field.low:,} to {field.high:,} {field.unit}".strip()
        case fields.Several() if field.ranked:
            return "number them in order"
        case fields.Several():
            return "tick any" if field.most is None else f"tick up to {field.most}"
        case _:
            return ""


def _condition(field: Field, asked: Sequence[Field]) -> str:
    """A field's `when`, in the words that are printed for the field it depends on."""
    if field.when is None:
        return ""
    key, values = field.when
    other = next(each for each in asked if each.key == key)
    if isinstance(other, fields.Select):
        words = [choice.label for choice in other.choices if choice.id in values]
    elif isinstance(other, fields.Toggle):
        words = ["Yes" if value else "No" for value in values]
    else:
        words = [str(value) for value in values]
    return f"if “{other.label}” is {' or '.join(words)}"
