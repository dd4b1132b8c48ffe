"""An army sheet: a card for each unit, with the parts that its rule set asks for."""

from collections.abc import Iterator
from functools import partial
from itertools import starmap

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import BOTTOM, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, outline, rule
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import (
    HEADLINE,
    KICKER,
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
from forlorn.app.printing.parts.forms import box, tick, writing_line
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import run_in, running_text, worth_printing
from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.units.army_sheet import ArmySheet, UnitCard

_BOX = 15
_LEVELS_ACROSS = 3


def army_pages(army: ArmySheet, paper: Paper, palette: Palette = PAPER) -> list[Page]:
    crest = marks.emblem(army.banner, palette, side=CREST)
    sheet = stationery(paper, army.heading, army.title, army.banner.name, crest)
    facts = (_beside(Text(name, LABEL), Text(value, HEADLINE)) for name, value in army.facts)
    cards = [*(card(Stack(_parts(army, unit), 4)) for unit in army.units), Drawing(0)]
    rows = Stack((Panel(Row(cards[n : n + 2], 12)) for n in range(0, len(army.units), 2)), 8)
    sections = (Panel(running_text(each)) for each in worth_printing(army.rules))
    rules = Columns(Stack(sections, SPACE))
    body = [Wrap(facts, 28), rows, Panel(rules) if army.track else rules]
    return sheet.pages(sheet.flow(Stack(body, SPACE - 5)))


def _parts(army: ArmySheet, unit: UnitCard) -> Iterator[Block | None]:
    name, detail, service = Text(unit.name, LEAD), optional(unit.detail, QUIET), unit.service
    if unit.points:
        yield Row([Wrap([name, detail], 8, 0), snug(Text(unit.points, MEDIUM, RIGHT))])
    else:
        yield name if unit.name else _blank("Unit")
    if army.keywords:
        sworn = [Text(service.keyword.upper(), KICKER)] if service.keyword else []
        yield Wrap([detail, *(sworn or map(tick, army.keywords))], 10, 1)
    if unit.figures:
        yield Row(starmap(_figure, unit.figures), 18)
    if army.track:  # its traits are explained at the foot of the sheet
        injury = Row([_box(service.injured), Text("Injured")], 5, MIDDLE)
        yield _track(*army.track, service.xp)
        yield optional(", ".join(service.titles), STRONG)
        yield Row([_blank("Notes"), snug(injury)], 12, BOTTOM)
    else:
        yield from (run_in(Note(h.title, h.text, label="Relic" * h.relic)) for h in service.honours)
    if army.during_battle:
        boxes = (_beside(Text(caption, QUIET), box(26, 18)) for caption in army.during_battle)
        yield rule(0.7, PAPER.line)
        yield Wrap([Text("This battle", LABEL), *boxes], 9)


def _beside(*blocks: Block) -> Block:
    return Row(map(snug, blocks), 6, MIDDLE)


def _figure(caption: str, value: str) -> Cell:
    return snug(Stack([Text(value, LEAD) if value else box(40, 20), Text(caption, QUIET)]))


def _track(step: int, most: int, xp: int) -> Block:
    levels = [_level(first, min(first + step - 1, most), xp) for first in range(1, most + 1, step)]
    rows = (Row(levels[n : n + _LEVELS_ACROSS], 10) for n in range(0, len(levels), _LEVELS_ACROSS))
    return Stack(rows, 4)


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
