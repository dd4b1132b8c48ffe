"""The sheet that two players take to the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.figures import paint_figure
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import GUTTER, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Scaled, Stack
from forlorn.app.printing.kit.ink import SPACE, card, rule, ruled, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import (
    CENTRE,
    FINE,
    LABEL,
    LEAD,
    MEDIUM,
    QUIET,
    SCALES,
    STRONG,
    Text,
    optional,
)
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import box, result_form
from forlorn.app.printing.parts.maps import close_up
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import (
    note_rows,
    note_table,
    run_in,
    running_text,
    tones,
    widest,
    worth_printing,
)
from forlorn.campaign.notes import Note
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.display.figure import figure
from forlorn.rules.mechanics.display.sheets import Army, BattleSheet, TableRoll


class _Fit(NamedTuple):
    scale: float  # of the type
    diagram_height: float
    with_place: bool = False
    tight: bool = False  # the steps and the result are packed closer


# From the handsomest sheet to the tightest.
_FITS = (
    _Fit(SCALES[0], 240, with_place=True),
    _Fit(SCALES[1], 170),
    _Fit(SCALES[2], 200, with_place=True),
    _Fit(SCALES[2], 135),
    _Fit(SCALES[2], 135, tight=True),
)
_MAP_HEIGHT = 150
_GAP = SPACE - 6


def battle_pages(
    battle: BattleSheet, map: Map, paper: Paper, palette: Palette = PAPER
) -> list[Page]:
    """On one page if it can be, and otherwise with only the result overleaf."""
    crest = marks.disc(battle.number, CREST, palette)
    kind, players = f"Battle {battle.number}", [army.banner.name for army in battle.armies]
    sheet = stationery(paper, battle.heading, kind, battle.title, crest, private_to=players)
    armies = [_army(army, palette) for army in battle.armies]
    rules, place = list(_rules(battle, 2)), _place(battle, map, palette)
    tried = []
    for scale, diagram_height, with_place, tight in _FITS:
        rules = list(_rules(battle, 0.75)) if tight else rules
        columns = 2 if scale == 1 else 3
        # A diagram for more sides has more measurements, which need a wider column.
        crowded = battle.diagram and len(armies) > 2
        across, tall = (2, 205 if tight else 240) if crowded else (columns, diagram_height)
        width = (sheet.width - GUTTER * scale * (across - 1)) / across
        # Pictures keep their size, as their lettering is the smallest that can be read.
        first, last = (
            each and Scaled(each, 1 / scale)
            for each in (_diagram(battle.diagram, width, tall), place if with_place else None)
        )
        ground = Columns(Stack([first, *rules, last], _GAP), across)
        play = Scaled(Stack([*_abreast(armies, sheet.width / scale), ground], _GAP), scale)
        result = _result(battle, columns, tight)
        body = Stack([play, result and Scaled(result, scale)], _GAP)
        if body.height(sheet.width) <= sheet.room:
            return sheet.pages([body])
        tried.append((body, play.height(sheet.width) > sheet.room))
    flowed = ((sheet.flow(body), spills) for body, spills in tried)
    return sheet.pages(min(flowed, key=lambda each: (len(each[0]), each[1]))[0])


def _abreast(armies: Sequence[Block], width: float) -> Iterator[Block]:
    """The side with more to say is given up to three times the other's width."""
    cells = [Cell(army, share=min(max(army.height(width / 2), 110), 330)) for army in armies]
    across = 3 if len(cells) in (5, 6, 9) else 4
    return (Row(cells[start : start + across], 12) for start in range(0, len(cells), across))


def _rules(battle: BattleSheet, padding: float) -> Iterator[Block]:
    yield from (running_text(section, 2) for section in worth_printing(battle.ground))
    if battle.rolls:
        steps = Stack(ruled(_roll(n, roll), padding) for n, roll in enumerate(battle.rolls, 1))
        yield titled("At the table", steps, "In this order")
    yield from (note_table(section, {}, dense=True) for section in worth_printing([battle.stakes]))


def _result(battle: BattleSheet, columns: int, tight: bool) -> Block | None:
    if not battle.result:
        return None
    hint = "Fill this in together and hand it to the organiser"
    form = Panel(result_form(battle.result, columns, tight=tight), 0, 3)
    return Panel(titled("Result", form, hint), keep_up_to=900)


def _place(battle: BattleSheet, map: Map, palette: Palette) -> Block | None:
    if battle.territory not in map.territories:
        return None
    picture = close_up(MapPainter(map, battle.board, palette), battle.territory, _MAP_HEIGHT)
    caption = optional(". ".join(filter(None, (battle.where, battle.scene))), FINE)
    return Panel(Stack([picture, caption], 3))


def _army(army: Army, palette: Palette) -> Block:
    name = Wrap([Text(army.banner.in_full, LEAD), Panel(Text(army.role, LABEL), 0, 2.5)], 10, 0)
    top = Row([snug(marks.emblem(army.banner, palette, side=22)), name], 8, MIDDLE)
    sections = [
        Headed(
            Stack([rule(0.7, PAPER.line), Drawing(3)]),
            Stack(map(Panel, note_rows(section.notes, tones(palette), run_in)), 1),
        )
        for section in worth_printing(army.sections)
    ]
    return card(Headed(Stack([top, Drawing(3)]), Stack(sections, 3)))


def _diagram(diagram: Diagram | None, width: float, height: float) -> Block | None:
    if not diagram:
        return None
    drawn = figure(diagram, width, height)

    def draw(painter: QPainter, rect: QRectF) -> None:
        painter.translate(rect.center().x() - drawn.width / 2, rect.top())
        paint_figure(painter, drawn, PAPER)

    return Panel(Stack([Drawing(drawn.height, draw), Text(diagram.caption, FINE, CENTRE)]))


def _roll(number: int, roll: TableRoll) -> Block:
    scores = [Text(score, MEDIUM) for score, _ in roll.rows]
    width = widest(scores, 90)
    table = [
        Row([Cell(score, width) if row[0] else None, Text(row[1])])
        for score, row in zip(scores, roll.rows, strict=True)
    ]
    words: list[Block | None] = [
        Wrap([Text(roll.title, STRONG), optional(roll.when, QUIET)], 8, 0),
        *table,
        optional(roll.rolled and f"Rolled: {roll.rolled}", STRONG),
    ]
    if len(roll.rows) == 1 and not (roll.when or roll.dice or roll.rows[0][0]):
        words = [run_in(Note(roll.title, roll.rows[0][1]))]
    to_roll = roll.dice and not roll.rolled
    die = Cell(Stack([box(34, 26), Text(roll.dice, QUIET, CENTRE)]), 34) if to_roll else None
    return Row([Cell(Text(f"{number}.", STRONG), 18), Stack(words), die], 4)
