"""The sheet that two players take to the table."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.figures import paint_figure
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import GUTTER, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, rule, ruled, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import (
    CENTRE,
    KICKER,
    LEAD,
    MEDIUM,
    QUIET,
    STRONG,
    Text,
    optional,
)
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import box, result_form
from forlorn.app.printing.parts.maps import close_up
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import (
    Wording,
    note_rows,
    note_table,
    run_in,
    running_text,
    widest,
    wording,
    worth_printing,
)
from forlorn.campaign.notes import Note
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.display.figure import figure
from forlorn.rules.mechanics.display.sheets import Army, BattleSheet, TableRoll

_MAP_WIDTH, _MAP_HEIGHT = 210, 196
_DIAGRAM_WIDTH, _DIAGRAM_HEIGHT = 380, 256
_CARD = 400  # about half the page's width


def battle_pages(battle: BattleSheet, map: Map, paper: Paper) -> list[Page]:
    crest = marks.disc(battle.number, CREST)
    kind, players = f"Battle {battle.number}", [army.banner.name for army in battle.armies]
    sheet = stationery(paper, battle.heading, kind, battle.title, crest, private_to=players)
    bodies = sheet.flow(Stack(_parts(battle, map, dense=False), SPACE))
    if len(bodies) > 1:
        dense = sheet.flow(Stack(_parts(battle, map, dense=True), SPACE - 6))
        bodies = min(bodies, dense, key=len)
    return sheet.pages(bodies)


def _parts(battle: BattleSheet, map: Map, dense: bool) -> Iterator[Block]:
    armies = [_army(army, run_in if dense else wording) for army in battle.armies]
    # When room is short, the side with more to say is given up to twice the other's width.
    shares = [min(max(army.height(_CARD), 200), 400) if dense else 1 for army in armies]
    cells = [Cell(army, share=share) for army, share in zip(armies, shares, strict=True)]
    abreast = 4 if dense else 2
    for start in range(0, len(cells), abreast):
        yield Row(cells[start : start + abreast], 14)

    rules = [running_text(section) for section in worth_printing(battle.ground)]
    stakes = [note_table(section, {}, dense=dense) for section in worth_printing([battle.stakes])]
    diagram = battle.diagram
    ground = Stack([*rules, *stakes], 4 if dense and diagram else SPACE - 5)
    if battle.territory in map.territories:
        picture = close_up(map, battle.board, battle.territory, _MAP_HEIGHT - 40 * dense)
        captions = [optional(words, QUIET, CENTRE) for words in (battle.where, battle.scene)]
        table = _diagram(diagram, _MAP_WIDTH).block if diagram else None
        place = Stack([picture, *captions, table], 3)
        yield Row([Cell(place, _MAP_WIDTH), ground], GUTTER)
    elif diagram:
        # The mission and what follows it stand beside the diagram.
        small = dense and len(armies) == 2  # theirs have few measurements
        drawn = _diagram(diagram, _MAP_WIDTH if small else _DIAGRAM_WIDTH)
        yield Row([Stack(rules[:2], ground.gap), drawn], GUTTER)
        yield Stack(ground.blocks[2:], ground.gap)
    else:
        yield ground
    if battle.rolls:
        yield titled("At the table", _rolls(battle.rolls, dense), "In this order")
    if battle.result:
        hint = "Fill this in together and hand it to the organiser"
        yield Panel(titled("Result", Panel(result_form(battle.result), 0, 3), hint), keep_up_to=900)


def _army(army: Army, words: Wording) -> Block:
    name = Stack([Text(army.role.upper(), KICKER), Text(army.banner.in_full, LEAD)])
    top = Row([snug(marks.emblem(army.banner, side=26)), name], 10, MIDDLE)
    sections = [
        Headed(
            Stack([rule(0.7, PAPER.line), Panel(Text(section.title, QUIET), 0, 2)], 1),
            Stack(map(Panel, note_rows(section.notes, {}, words) or [Text(section.empty)]), 2),
        )
        for section in worth_printing(army.sections)
    ]
    return card(Headed(Stack([top, Drawing(6)]), Stack(sections, 5)))


def _diagram(diagram: Diagram, widest: float) -> Cell:
    drawn = figure(diagram, widest, _DIAGRAM_HEIGHT)

    def draw(painter: QPainter, rect: QRectF) -> None:
        painter.translate(rect.center().x() - drawn.width / 2, rect.top())
        paint_figure(painter, drawn, PAPER)

    parts = [Drawing(drawn.height, draw), Text(diagram.caption, QUIET, CENTRE)]
    return Cell(Panel(Stack(parts)), min(widest, max(drawn.width, 300)))


def _rolls(rolls: Sequence[TableRoll], dense: bool) -> Block:
    steps = Stack(ruled(_roll(n, roll, dense), 4 - 2 * dense) for n, roll in enumerate(rolls, 1))
    return Columns(steps, min(2, len(rolls)))


def _roll(number: int, roll: TableRoll, dense: bool) -> Block:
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
    if dense and len(roll.rows) == 1 and not (roll.when or roll.dice or roll.rows[0][0]):
        words = [run_in(Note(roll.title, roll.rows[0][1]))]
    to_roll = roll.dice and not roll.rolled
    die = Cell(Stack([box(34, 26), Text(roll.dice, QUIET, CENTRE)]), 34) if to_roll else None
    return Row([Cell(Text(f"{number}.", STRONG), 18), Stack(words), die], 4)
