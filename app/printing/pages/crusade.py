"""An Order of Battle, with a Crusade card for each unit."""

from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import BOTTOM, MIDDLE, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, rule
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import HEADLINE, KICKER, LABEL, LEAD, QUIET, Text, optional
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import box, tick, writing_line
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import run_in, running_text, worth_printing
from forlorn.rules.mechanics.display.crusade_sheet import CrusadeCard, CrusadeSheet


def crusade_pages(force: CrusadeSheet, paper: Paper) -> list[Page]:
    crest = marks.emblem(force.banner, side=CREST)
    sheet = stationery(paper, force.heading, "Crusade cards", force.banner.name, crest)
    facts = Wrap((_beside(Text(name, LABEL), Text(n, HEADLINE)) for name, n in force.facts), 28)
    cards = [_card(force, each) for each in force.cards]
    pairs = zip(cards[::2], [*cards[1::2], Drawing(0)], strict=False)
    rows = Stack((Panel(Row(pair, 12)) for pair in pairs), 8)
    rules = Columns(Stack((Panel(running_text(s)) for s in worth_printing(force.sections)), SPACE))
    return sheet.pages(sheet.flow(Stack([facts, rows, rules], SPACE - 5)))


def _beside(*blocks: Block) -> Block:
    return Row(map(snug, blocks), 6, MIDDLE)


def _card(force: CrusadeSheet, unit: CrusadeCard) -> Block:
    name = (
        Text(unit.name, LEAD)
        if unit.name
        else Row([snug(Text("Unit", QUIET)), writing_line()], 6, BOTTOM)
    )
    keywords = [Text(unit.keyword.upper(), KICKER)] if unit.keyword else map(tick, force.keywords)
    figures = (
        snug(Stack([Text(value, LEAD) if value else box(40, 20), Text(caption, QUIET)]))
        for caption, value in unit.figures
    )
    boxes = (_beside(Text(caption, QUIET), box(26, 18)) for caption in force.during_battle)
    parts = [
        name,
        Wrap([optional(unit.detail, QUIET), *keywords], 10, 1),
        Row(figures, 18),
        *map(run_in, unit.honours),
        rule(0.7, PAPER.line),
        Wrap([Text("This battle", LABEL), *boxes], 9),
    ]
    return card(Stack(parts, 4))
