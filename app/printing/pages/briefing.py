"""A player's briefing: one double-sided sheet, unless there is too much to say."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import GUTTER, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, card, rule, ruled, titled
from forlorn.app.printing.kit.page import OVERLEAF, Page, Paper, Stationery
from forlorn.app.printing.kit.text import HEADLINE, LEAD, MEDIUM, QUIET, RIGHT, Text, optional
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import order_form
from forlorn.app.printing.parts.maps import full_height, legend, own_map
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import (
    note_rows,
    note_table,
    note_tables,
    widest,
    wording,
    worth_printing,
)
from forlorn.app.printing.parts.scores import ledger_table, standings_table
from forlorn.campaign.notes import Section
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import BattleCard, Briefing

# The map gives up height to the tables under it: readily down to the first of these, and down to
# the second, where its ids can just be read, only if that saves a page.
_GOOD_MAP, _LEAST_MAP = 470, 385
_LONGEST_STANDINGS = 12  # beside the ledgers; any more get the page's whole width
_NARROW_STANDINGS = 3  # columns; any more leave no room for names beside two ledgers


def briefing_pages(briefing: Briefing, map: Map, paper: Paper, link: str = "") -> list[Page]:
    banner = briefing.banner
    crest = marks.emblem(banner, side=CREST)
    sheet = stationery(
        paper,
        briefing.heading,
        "Player briefing",
        banner.name,
        crest,
        private_to=[banner.name],
        link=link,
    )
    if not map.territories:
        return sheet.pages(min(_with_no_map(briefing, sheet), key=len))
    drawn = own_map(map, briefing.board, banner.id)
    tried = []
    for bodies in _arrangements(briefing, drawn, sheet):
        if len(bodies) <= 2:
            return sheet.pages(bodies, "Overleaf: your orders" if briefing.orders else OVERLEAF)
        tried.append(bodies)
    return sheet.pages(min(tried, key=len))


def _with_no_map(briefing: Briefing, sheet: Stationery) -> Iterator[list[Block]]:
    scores, crowd = _scores(briefing)
    for dense in (False, True):
        back = _back(briefing, crowd, _assets(briefing, dense), dense)
        yield sheet.flow(Stack([_battles(briefing), *scores, *back.blocks], SPACE))


def _arrangements(
    briefing: Briefing, drawn: MapPainter, sheet: Stationery
) -> Iterator[list[Block]]:
    """Ways to fill the pages, from the handsomest to the tightest."""
    battles, key = _battles(briefing), legend(drawn)
    scores, crowd = _scores(briefing)
    tallest = min(full_height(drawn, sheet.width), 0.7 * sheet.room)

    def front(map_height: float, under: Sequence[Block]) -> Block:
        picture = Panel(Stack([Drawing(3), Drawing(min(map_height, tallest), drawn.paint), key], 3))
        whose = "Where your side leads is" if briefing.board.teams else "Your holdings are"
        hint = f"{whose} shaded and heavily outlined"
        return Stack([battles, titled(drawn.chart.map.name, picture, hint), *under], SPACE - 2)

    def two_sides(under: Sequence[Block], back: Stack, least: float) -> Iterator[list[Block]]:
        spare = sheet.room - front(0, under).height(sheet.width) - 1
        if spare >= min(least, tallest):
            yield [front(spare, under), *(sheet.flow(back) if back.blocks else ())]

    for dense, brief in ((False, False), (True, False), (True, True)):
        assets = _assets(briefing, dense)
        back = _back(briefing, crowd, assets, dense, brief)
        if assets:
            news = _back(briefing, crowd, [], dense, brief)
            yield from two_sides([*scores, Row(assets, GUTTER)], news, _GOOD_MAP)
        yield from two_sides(scores, back, _LEAST_MAP)
        for height in (_GOOD_MAP, _LEAST_MAP) if dense else (_GOOD_MAP,):
            yield sheet.flow(Stack([front(height, scores), *back.blocks], SPACE))


def _battles(briefing: Briefing) -> Block:
    cards = [_battle_card(battle) for battle in briefing.battles]
    if not cards:
        return Text(briefing.no_battles.removesuffix("."), HEADLINE)
    across = 3 if len(cards) in (3, 5, 6) else 2
    rows = [Panel(Row(cards[n : n + across], 14)) for n in range(0, len(cards), across)]
    title = Text(f"Your battle{'s' * bool(cards[1:])} this {briefing.turn_word}", HEADLINE)
    hint = Text("Record each result on its battle sheet", QUIET, RIGHT)
    return Headed(Stack([Row([title, hint], align=MIDDLE), Drawing(7)]), Stack(rows, 10))


def _battle_card(battle: BattleCard) -> Block:
    against = (
        [Text("against"), marks.named(battle.opponent, hollow=True)] if battle.opponent else []
    )
    line = Wrap([*against, optional(battle.size, MEDIUM)], 8, 0)
    top = Row([snug(marks.disc(battle.number)), Stack([Text(battle.title, LEAD), line], 2)])
    return card(Stack([top, rule(0.7, PAPER.line), Stack(note_rows(battle.notes, {}), 2)], 6))


def _scores(briefing: Briefing) -> tuple[list[Block], Block | None]:
    """What always goes under the map, and the standings if they are too long for that."""
    standings = standings_table(briefing.standings, briefing.banner.id)
    cells = [Cell(ledger_table(ledger)) for ledger in briefing.ledgers]
    crowded = len(briefing.standings.rows) > _LONGEST_STANDINGS
    if not crowded:
        # Beside one ledger it takes half, to line up with the two columns below.
        cells.insert(0, Cell(standings, share=1.15 if cells[1:] else 1))
    across = 3 if len(briefing.standings.columns) <= _NARROW_STANDINGS else 2
    rows: list[Block] = [Row(cells[n : n + across], GUTTER) for n in range(0, len(cells), across)]
    return rows, Columns(standings, 3) if crowded else None


def _assets(briefing: Briefing, dense: bool) -> list[Block]:
    effects = worth_printing([briefing.effects])
    return [
        *(note_table(section, {}, "How long", dense=dense) for section in effects),
        *(_forces(section, briefing.banner) for section in worth_printing([briefing.forces])),
    ]


def _forces(forces: Section, banner: Banner) -> Block:
    notes = forces.notes
    if not notes:
        return note_table(forces, {})
    places = [Text("At", QUIET), *(Text(note.territory or "–", MEDIUM) for note in notes)]
    title, none = ("Points", "–") if any(note.aside for note in notes) else ("", "")
    points = [Text(title, QUIET, RIGHT), *(Text(n.aside or none, align=RIGHT) for n in notes)]
    place_width, points_width = widest(places, 70), widest(points, 80) + 6
    captions, *figures = (
        (Cell(place, place_width), Cell(size, points_width))
        for place, size in zip(places, points, strict=True)
    )
    rows = (
        [snug(marks.counter(banner, note.icon)), Cell(wording(replace(note, aside=""))), *cells]
        for note, cells in zip(notes, figures, strict=True)
    )
    return Panel(titled(forces.title, Stack(ruled(Row(r, align=MIDDLE)) for r in rows), *captions))


def _back(
    briefing: Briefing,
    crowd: Block | None,
    assets: Sequence[Block],
    dense: bool,
    brief: bool = False,
) -> Stack:
    emblems = {
        player: marks.emblem(banner, hollow=player != briefing.banner.id)
        for player, banner in briefing.board.banners.items()
    }
    tables = [*assets, *note_tables(briefing.sections, emblems, dense=dense).blocks]
    hint = "Hand this to the organiser"
    form = briefing.orders
    hint += ", or post the same words in a chat" if form and form.standing else ""
    orders = Panel(titled("Your orders", order_form(form, brief=brief), hint)) if form else None
    columns = Columns(Stack(tables, SPACE - 4 if dense else SPACE))
    return Stack([crowd, columns if tables else None, orders], SPACE)
