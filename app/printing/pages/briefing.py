"""A player's briefing: one double-sided sheet, unless there is too much to say."""

from collections.abc import Iterator, Sequence

from forlorn.app.look.palette import PAPER
from forlorn.app.mapview.painter import MapPainter
from forlorn.app.printing.kit.across import GUTTER, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, rule, titled
from forlorn.app.printing.kit.page import Page, Paper, Stationery
from forlorn.app.printing.kit.text import HEADLINE, LEAD, MEDIUM, QUIET, RIGHT, Text, optional
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import order_form
from forlorn.app.printing.parts.maps import full_height, legend
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import (
    note_rows,
    note_table,
    note_tables,
    section_body,
    widest,
    wording,
    worth_printing,
)
from forlorn.app.printing.parts.scores import ledger_table, standings_table
from forlorn.map.model import Map
from forlorn.rules.reports.sheets import BattleCard, Briefing

# The map gives up height to the tables under it: readily down to the first of these, and down to
# the second, where its ids can just be read, only if that saves a page.
_GOOD_MAP, _LEAST_MAP = 470, 385
_LONGEST_STANDINGS = 12  # beside the ledgers; any more get the page's whole width


def briefing_pages(briefing: Briefing, map: Map, paper: Paper) -> list[Page]:
    banner = briefing.banner
    crest = marks.emblem(banner, side=CREST)
    sheet = stationery(paper, briefing.heading, "Player briefing", banner.name, crest)
    drawn = MapPainter(map, briefing.board, PAPER, viewer=banner.id)
    bodies = min(_arrangements(briefing, drawn, sheet), key=len)
    orders_next = briefing.orders and len(bodies) == 2
    return sheet.pages(bodies, "Overleaf: news and your orders" if orders_next else "More overleaf")


def _arrangements(
    briefing: Briefing, drawn: MapPainter, sheet: Stationery
) -> Iterator[list[Block]]:
    """Ways to share the tables between the front and the back, best first."""
    battles, key = _battles(briefing), legend(drawn)
    tables, back = list(_tables(briefing)), list(_back(briefing))
    tallest = min(full_height(drawn, sheet.width), 0.7 * sheet.room)

    def front(map_height: float, under: Sequence[Block]) -> Block:
        picture = Panel(Stack([Drawing(3), Drawing(map_height, drawn.paint), key], 3))
        hint = "Your holdings are shaded and heavily outlined"
        return Stack([battles, titled(drawn.chart.map.name, picture, hint), *under], SPACE - 2)

    def spare(count: int) -> float:
        return sheet.room - front(0, tables[:count]).height(sheet.width) - 1

    for least in (min(_GOOD_MAP, tallest), min(_LEAST_MAP, tallest)):
        for count in range(len(tables), 0, -1):
            if spare(count) >= least:
                rest = Stack([*tables[count:], *back], SPACE)
                first = front(min(tallest, spare(count)), tables[:count])
                yield [first, *(sheet.flow(rest) if rest.blocks else ())]
    for height in (_GOOD_MAP, _LEAST_MAP):
        yield sheet.flow(Stack([front(min(height, tallest), tables), *back], SPACE))


def _battles(briefing: Briefing) -> Block:
    cards = [_battle_card(battle) for battle in briefing.battles]
    if not cards:
        news = briefing.heading.outcome or "No battles for you"
        return Stack([Text(news, HEADLINE), optional(briefing.no_battles)], 2)
    across = 3 if len(cards) in (3, 5, 6) else 2
    rows = [Panel(Row(cards[n : n + across], 14)) for n in range(0, len(cards), across)]
    title = Text("Your battles this turn" if cards[1:] else "Your battle this turn", HEADLINE)
    hint = Text("Record each result on its battle sheet", QUIET, RIGHT)
    return Headed(Stack([Row([title, hint], align=MIDDLE), Drawing(7)]), Stack(rows, 10))


def _battle_card(battle: BattleCard) -> Block:
    against = (
        [Text("against"), marks.named(battle.opponent, hollow=True)] if battle.opponent else []
    )
    line = Wrap([*against, optional(battle.size, MEDIUM)], 8, 0)
    top = Row([snug(marks.disc(battle.number)), Stack([Text(battle.title, LEAD), line], 2)])
    return card(Stack([top, rule(0.7, PAPER.line), Stack(note_rows(battle.notes, {}), 2)], 6))


def _tables(briefing: Briefing) -> Iterator[Block]:
    """What goes under the map, in the order in which it is given room there."""
    standings = standings_table(briefing.standings, briefing.banner.id)
    ledgers = [ledger_table(ledger) for ledger in briefing.ledgers]
    crowded = len(briefing.standings.rows) > _LONGEST_STANDINGS
    scores = ledgers if crowded else [standings, *ledgers]
    for start in range(0, len(scores), 3):
        yield Row(scores[start : start + 3], GUTTER)

    effects = forces = None
    if worth_printing([briefing.effects]):
        effects = note_table(briefing.effects, {}, "Expires")
    if worth_printing([briefing.forces]):
        forces = _forces(briefing)
    if effects or forces:
        lopsided = abs(len(briefing.effects.notes) - len(briefing.forces.notes)) > 3
        both = [effects, forces]
        yield Columns(Stack(both[::-1], SPACE)) if lopsided else Row(both, GUTTER)
    if crowded:
        yield Columns(standings, 3)


def _forces(briefing: Briefing) -> Block:
    notes = briefing.forces.notes
    places = [Text("At", QUIET), *(Text(note.territory or "–", MEDIUM) for note in notes)]
    points = [Text("Points", QUIET, RIGHT), *(Text(n.aside or "–", align=RIGHT) for n in notes)]
    place_width, points_width = widest(places, 70), widest(points, 80)
    captions, *figures = (
        (Cell(place, place_width), Cell(size, points_width))
        for place, size in zip(places, points, strict=True)
    )
    rows = (
        Row([snug(marks.counter(briefing.banner, note.icon)), wording(note), *cells], align=MIDDLE)
        for note, cells in zip(notes, figures, strict=True)
    )
    body = section_body(briefing.forces, rows)
    return titled(briefing.forces.title, body, *(captions if notes else ()))


def _back(briefing: Briefing) -> Iterator[Block]:
    if worth_printing(briefing.sections):
        yield Columns(note_tables(briefing.sections, briefing.board.banners))
    if briefing.orders:
        hint = "Fill this in and hand it to the organiser"
        yield Panel(titled("Your orders", order_form(briefing.orders), hint))
