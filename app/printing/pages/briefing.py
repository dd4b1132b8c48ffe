"""A player's sheet: the briefing in front, and secrets and the order form behind."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import GUTTER, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Scaled, Stack
from forlorn.app.printing.kit.ink import SPACE, card, rule, ruled, titled
from forlorn.app.printing.kit.page import OVERLEAF, Page, Paper, Stationery
from forlorn.app.printing.kit.text import (
    HEADING,
    HEADLINE,
    LEAD,
    MEDIUM,
    QUIET,
    RIGHT,
    SCALES,
    Text,
    optional,
)
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.forms import order_form
from forlorn.app.printing.parts.fronts import Fronts
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import (
    listed_text,
    note_rows,
    note_table,
    run_in,
    tones,
    widest,
    worth_printing,
)
from forlorn.app.printing.parts.scores import ledger_table, standings_table
from forlorn.campaign.notes import Section
from forlorn.map.model import Map
from forlorn.rules.mechanics.display.sheets import BattleCard, Briefing, Heading, Slip


class _Fit(NamedTuple):
    scale: float  # of the type
    map_height: float
    run_on: bool = False  # lists are set as paragraphs


# From the handsomest sheet to the tightest.
_FITS = (
    _Fit(SCALES[0], 500),
    _Fit(SCALES[1], 480),
    _Fit(SCALES[2], 460),
    _Fit(SCALES[2], 340, run_on=True),
)
_GAP = SPACE - 4
_HOW_TO_ORDER = (
    "Type these in at the laptop, or send them as a message. Dots stand for a place or a number, "
    "and “else” for a second choice."
)


def briefing_pages(
    briefing: Briefing,
    map: Map,
    paper: Paper,
    *,
    secrets: Sequence[Section] = (),
    link: str = "",
    palette: Palette = PAPER,
) -> list[Page]:
    """No secret is on the first page. What two cannot hold goes on to a third."""
    banner = briefing.banner
    crest = marks.emblem(banner, palette, side=CREST)
    sheet = _stationery(paper, briefing.heading, "Player briefing", banner.name, crest, link)
    parts = _Parts(briefing, map, secrets, palette)
    for fit in _FITS:
        bodies = parts.sides(sheet, fit)
        if len(bodies) <= 2:
            break
    if len(bodies) == 2 and not secrets and bodies[1].height(sheet.width) < sheet.room / 3:
        # Smaller type is better than a back that is nearly blank.
        bodies = min([bodies, *(parts.sides(sheet, fit) for fit in _FITS[1:-1])], key=len)
    behind = " and ".join(["secrets"] * bool(secrets) + ["orders"] * bool(briefing.orders))
    return sheet.pages(bodies, f"Overleaf: your {behind}" if behind else OVERLEAF)


def slip_pages(slip: Slip, paper: Paper, palette: Palette = PAPER) -> list[Page]:
    """The secrets alone, for a single game, which has no briefing."""
    crest = marks.emblem(slip.banner, palette, side=CREST)
    sheet = _stationery(paper, slip.heading, "Secrets", slip.banner.name, crest)
    tables = Stack((note_table(each, {}) for each in worth_printing(slip.sections)), SPACE)
    return sheet.pages(sheet.flow(Stack([_eyes_only(), tables], SPACE)))


def _stationery(
    paper: Paper, heading: Heading, kind: str, name: str, crest: Block, link: str = ""
) -> Stationery:
    return stationery(paper, heading, kind, name, crest, private_to=[name], link=link)


def _eyes_only() -> Block:
    warning = Text("For your eyes only", HEADLINE)
    return Row([snug(marks.icon("eye-off", 22)), warning], align=MIDDLE)


class _Parts:
    """All that the sheet says, made once and then tried at each size."""

    def __init__(
        self, briefing: Briefing, map: Map, secrets: Sequence[Section], palette: Palette
    ) -> None:
        self._briefing, self._palette, me = briefing, palette, briefing.banner.id
        self._emblems = {
            **tones(palette),
            **{
                player: marks.emblem(banner, palette, hollow=player != me)
                for player, banner in briefing.board.banners.items()
            },
        }
        self._fronts = None
        if map.territories:
            self._fronts = Fronts(MapPainter(map, briefing.board, palette, viewer=me))
        self._battles = self._battle_cards()
        self._standings = Panel(standings_table(briefing.standings, me, palette))
        self._secrets = worth_printing(secrets)
        self._tables: dict[bool, tuple[list[Block], Block]] = {}

    def sides(self, sheet: Stationery, fit: _Fit) -> list[Block]:
        """The tables start under the map, and end on the back."""
        if fit.run_on not in self._tables:
            self._tables[fit.run_on] = self._make_tables(fit.run_on)
        scale, map_height, (open_tables, secrets) = *fit[:2], self._tables[fit.run_on]
        width, columns = sheet.width, 2 if scale == 1 else 3
        battles, picture, placed = Scaled(self._battles, scale), None, False
        if self._fronts:
            picture, placed = self._fronts.block(width, map_height, Scaled(self._standings, scale))
        tables = Stack([None if placed else self._standings, *open_tables], _GAP)
        across = columns if placed or self._standings_fit(width / scale / 3 - GUTTER) else 2
        whole = Stack([battles, picture, Scaled(Columns(tables, across), scale)], _GAP)
        front, rest = whole.cut(width, sheet.room)
        assert front
        private = Stack([_eyes_only(), Columns(secrets, columns)], 6)
        for brief in (False, True):
            behind = [private if self._secrets else None, self._orders(columns, brief)]
            back = Stack([rest, *(Scaled(each, scale) for each in behind if each)], SPACE)
            if back.height(width) <= sheet.room:
                break
        one_side = Stack([front, *back.blocks], SPACE)
        if not self._secrets and one_side.height(width) <= sheet.room:
            return [one_side]
        return [front, *sheet.flow(back)]

    def _standings_fit(self, width: float) -> bool:
        """Many columns of figures leave the names no room."""
        return self._standings.height(width) < 1.3 * self._standings.height(3 * width)

    def _battle_cards(self) -> Block:
        cards = [self._battle_card(battle) for battle in self._briefing.battles]
        if not cards:
            return Text(self._briefing.no_battles.removesuffix("."), HEADLINE)
        across = 3 if len(cards) in (3, 5, 6) else 2
        rows = (Panel(Row(cards[n : n + across], 12)) for n in range(0, len(cards), across))
        title = f"Your battle{'s' * bool(cards[1:])} this {self._briefing.turn_word}"
        return Headed(Stack([Text(title, HEADING), Drawing(4)]), Stack(rows, 8))

    def _battle_card(self, battle: BattleCard) -> Block:
        rival = battle.opponent
        against = [Text("against"), marks.named(rival, self._palette)] if rival else []
        line = Wrap([*against, optional(battle.size, MEDIUM)], 8, 0)
        number = marks.disc(battle.number, palette=self._palette)
        top = Row([snug(number), Wrap([Text(battle.title, LEAD), Panel(line, 0, 2.5)], 12, 0)])
        rows = Stack(note_rows(battle.notes, {}), 1)
        alone = len(self._briefing.battles) == 1
        return card(Stack([top, rule(0.7, PAPER.line), Columns(rows) if alone else rows], 4))

    def _make_tables(self, run_on: bool) -> tuple[list[Block], Block]:
        """Those that may go in front, and the secret ones."""

        def table(section: Section) -> Block:
            if section.lists_units or not any(note.text for note in section.notes):
                return listed_text(section, run_on=run_on)
            return note_table(section, self._emblems, dense=True)

        briefing = self._briefing
        tables = [
            *map(self._forces, worth_printing([briefing.forces])),
            *(Panel(ledger_table(each)) for each in briefing.ledgers if each.lines),
            *map(table, worth_printing([briefing.effects, *briefing.sections])),
        ]
        return tables, Stack(map(table, self._secrets), _GAP)

    def _forces(self, forces: Section) -> Block:
        notes, banner = forces.notes, self._briefing.banner
        places = [Text("At", QUIET), *(Text(note.territory or "–", MEDIUM) for note in notes)]
        title, none = ("Points", "–") if any(note.aside for note in notes) else ("", "")
        points = [Text(title, QUIET, RIGHT), *(Text(n.aside or none, align=RIGHT) for n in notes)]
        place_width, points_width = widest(places, 70), widest(points, 80)
        captions, *figures = (
            (Cell(place, place_width), Cell(size, points_width))
            for place, size in zip(places, points, strict=True)
        )
        rows = (
            [snug(marks.counter(banner, n.icon, self._palette)), Cell(run_in(replace(n, aside="")))]
            for n in notes
        )
        lines = (ruled(Row([*row, *cells]), 1.5) for row, cells in zip(rows, figures, strict=True))
        return Panel(titled(forces.title, Stack(lines), *captions), keep_up_to=220)

    def _orders(self, columns: int, brief: bool) -> Block | None:
        if not (form := self._briefing.orders):
            return None
        body = Stack([Text(_HOW_TO_ORDER, QUIET), order_form(form, columns, brief=brief)], 3)
        return Panel(titled("Your orders", body, "Keep this sheet: it is for your eyes only"))
