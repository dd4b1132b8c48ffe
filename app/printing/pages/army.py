"""An army sheet: a card for each unit, with a box for every point of experience."""

from functools import partial

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import BOTTOM, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, outline
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import (
    HEADLINE,
    LABEL,
    LEAD,
    MEDIUM,
    QUIET,
    RIGHT,
    STRONG,
    Text,
    optional,
)
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import writing_line
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import running_text
from forlorn.rules.mechanics.display.army_sheet import ArmySheet, UnitCard

_BOX = 15
_LEVELS_ACROSS = 3


def army_pages(army: ArmySheet, paper: Paper) -> list[Page]:
    crest = marks.emblem(army.banner, side=CREST)
    sheet = stationery(paper, army.heading, "Army sheet", army.banner.name, crest)
    facts = (
        Row([snug(Text(fact.title, LABEL)), snug(Text(fact.aside, HEADLINE))], align=MIDDLE)
        for fact in army.facts
    )
    cards = [*(_card(army, unit) for unit in army.units), Drawing(0)]
    rows = Stack((Panel(Row(cards[n : n + 2], 12)) for n in range(0, len(army.units), 2)), 8)
    rules = Panel(Columns(Stack((Panel(running_text(each)) for each in army.rules), SPACE)))
    return sheet.pages(sheet.flow(Stack([Wrap(facts, 28), rows, rules], SPACE - 5)))


def _card(army: ArmySheet, unit: UnitCard) -> Block:
    name = Wrap([Text(unit.name, LEAD), optional(unit.detail, QUIET)], 8, 0)
    top = Row([name, snug(Text(unit.points, MEDIUM, RIGHT))]) if unit.name else _blank("Unit")
    levels = [
        _level(first, min(first + army.level_xp - 1, army.most_xp), unit.xp)
        for first in range(1, army.most_xp + 1, army.level_xp)
    ]
    track = (Row(levels[n : n + _LEVELS_ACROSS], 10) for n in range(0, len(levels), _LEVELS_ACROSS))
    traits = optional(", ".join(unit.traits), STRONG)
    injury = Row([_box(unit.injured), Text("Injured")], 5, MIDDLE)
    foot = Row([_blank("Notes"), snug(injury)], 12, BOTTOM)
    return card(Stack([top, Stack(track, 4), traits, foot], 4))


def _blank(label: str) -> Block:
    return Row([snug(Text(label, QUIET)), writing_line()], 6, BOTTOM)


def _level(first: int, last: int, xp: int) -> Block:
    boxes = [_box(point <= xp) for point in range(first, last + 1)]
    return Row([*boxes, Text(str(last), QUIET)], 2, MIDDLE)


def _box(crossed: bool) -> Cell:
    return Cell(Drawing(_BOX, partial(_draw_box, crossed), _BOX), _BOX + 1)


def _draw_box(crossed: bool, painter: QPainter, rect: QRectF) -> None:
    outline(painter, rect)
    if crossed:
        inner = rect.adjusted(3.5, 3.5, -3.5, -3.5)
        painter.setPen(QPen(QColor(PAPER.text), 2))
        painter.drawLine(QLineF(inner.topLeft(), inner.bottomRight()))
        painter.drawLine(QLineF(inner.bottomLeft(), inner.topRight()))
