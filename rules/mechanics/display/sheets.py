"""What the window's side panels and the printed pages say. The app only lays it out."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.order_text.paper import OrderLine
from forlorn.campaign.prompts import Field
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.diagram import Diagram


class Heading(Struct, frozen=True):
    campaign: str
    rules: str  # the rule set's title
    turn: str  # "Set-up", "Turn 3 of 6" or "Campaign over"
    phase: str  # its title
    outcome: str = ""  # once it is over: "Iron Wardens win"


class Column(Struct, frozen=True):
    title: str  # "VP", "Flags"
    currency: str = ""  # set if the number has a ledger
    of_team: bool = False  # the same for all of a side, so said only once


class Standing(Struct, frozen=True):
    rank: int  # shared by players who tie
    banner: Banner
    values: tuple[int, ...]  # one for each column
    remark: str = ""  # "Absent"
    kind: Literal["player", "team", "member"] = "player"


class TeamStanding(Struct, frozen=True):
    """A side, where players win or lose together."""

    banner: Banner
    players: tuple[str, ...]
    values: tuple[int, ...]  # one for each column of the standings
    holds: tuple[str, ...]  # the territories that wear its colour
    points: dict[str, int]  # by territory


class Standings(Struct, frozen=True):
    columns: tuple[Column, ...]  # the one that wins the campaign comes first
    rows: tuple[Standing, ...]  # one for each player
    teams: tuple[TeamStanding, ...] = ()

    @property
    def lines(self) -> list[Standing]:
        """The rows as they are shown: each side over its players, then anyone who has none."""
        lines = []
        for team in sorted(self.teams, key=lambda team: team.values, reverse=True):
            rank = 1 + sum(other.values > team.values for other in self.teams)
            members = [replace(r, kind="member") for r in self.rows if r.banner.id in team.players]
            members.sort(key=lambda row: row.values, reverse=True)
            lines += [Standing(rank, team.banner, team.values, kind="team"), *members]
        listed = {line.banner.id for line in lines}
        return [*lines, *(row for row in self.rows if row.banner.id not in listed)]


class Ledger(Struct, frozen=True):
    """A total, itemised. A line's label is its turn, its title the reason, its aside the sum."""

    title: str  # "Victory points"
    unit: str  # "VP"
    period: str  # "Since turn 2"
    brought_forward: int
    lines: tuple[Note, ...]
    total: int


class TerritoryCard(Struct, frozen=True):
    id: str
    title: str  # "Dunmere (F14)"
    subtitle: str  # "Forlorn, western continent"
    owner: str  # a player, or ""
    icon: str  # of its first feature, or ""
    notes: tuple[Note, ...]  # each labelled: Owner, Feature, Planet, Yield, Forces, Battle


class BattleCard(Struct, frozen=True):
    """A battle in a few lines, from one player's side."""

    number: int
    title: str  # "Raid: attack F14, Forlorn"
    opponent: Banner | None
    size: str  # "your 750 pts to their 700"
    notes: tuple[Note, ...]  # each a label and a title: Edge, Ground, Win, Lose


class OrderForm(Struct, frozen=True):
    turns: dict[str, tuple[OrderLine, ...]]  # by the turn's name
    standing: tuple[OrderLine, ...] = ()
    standing_in_brief: tuple[OrderLine, ...] = ()  # a word for each choice, for a full page


class Briefing(Struct, frozen=True):
    heading: Heading
    banner: Banner
    battles: tuple[BattleCard, ...]
    no_battles: str  # said in their place when there are none
    turn_word: str
    board: Board
    standings: Standings
    ledgers: tuple[Ledger, ...]
    effects: Section  # benefits (tone good) and penalties (bad); the aside is the expiry
    forces: Section  # icon, name, kind and supply as text, territory, points as the aside
    sections: tuple[Section, ...]  # for the back: what changed, scouted, legal targets
    orders: OrderForm | None


class Slip(Struct, frozen=True):
    """A player's secrets, which go on the back of their sheet and never on its front."""

    heading: Heading
    banner: Banner
    sections: tuple[Section, ...]


class Army(Struct, frozen=True):
    """One side of a battle sheet."""

    banner: Banner
    role: str  # "Attacker"
    sections: tuple[Section, ...]  # what they field; their bonuses and penalties


class TableRoll(Struct, frozen=True):
    """A roll that the players make at the table."""

    when: str
    title: str
    dice: str  # "D6", or "" for a step with no roll
    rows: tuple[tuple[str, str], ...]  # ("3–5", what happens)
    rolled: str = ""  # the outcome, if it was rolled in the app


class BattleSheet(Struct, frozen=True):
    """Only what both players may know."""

    heading: Heading
    number: int
    title: str  # "Invasion of F14"
    where: str  # "Forlorn, western continent"
    territory: str
    board: Board  # the public one, for a small map of the place
    armies: tuple[Army, ...]
    ground: tuple[Section, ...]  # the mission; planet and territory rules
    rolls: tuple[TableRoll, ...]  # in the order they are made
    stakes: Section  # what a win, draw or loss will do
    result: Sequence[Field]  # everything that result entry will ask
    scene: str = ""  # what the place is like
    diagram: Diagram | None = None


class OwnRules(Struct, frozen=True, kw_only=True):
    """What a game that is not the campaign's usual one says on a sheet, and on a card."""

    title: str
    armies: tuple[Army, ...]
    ground: tuple[Section, ...]
    rolls: tuple[TableRoll, ...] = ()
    stakes: tuple[Note, ...]
    result: Sequence[Field]
    card_title: str
    size: str
    card_notes: tuple[Note, ...]
    diagram: Diagram | None = None  # unless the companion's script has it


class Progress(Struct, frozen=True):
    """The race for the standings' first column."""

    title: str  # "VP"
    lines: tuple[tuple[Banner, tuple[int, ...]], ...]  # a score for the set-up, then each turn
    turn_word: str = "turn"

    @property
    def is_a_race(self) -> bool:
        """One turn makes no chart."""
        return len(self.lines[0][1]) > 2


class Ending(Struct, frozen=True):
    heading: Heading
    winners: tuple[str, ...]
    standings: Standings
    progress: Progress
    sections: tuple[Section, ...]

    @property
    def banners(self) -> dict[str, Banner]:
        return {
            line.banner.id: line.banner for line in (*self.standings.rows, *self.standings.lines)
        }


SEIZE_ORDER = 50  # where the roll to seize the initiative comes among a battle's rolls


def table_roll(table: Table) -> TableRoll:
    title = f"{table.title} (house rule)" if table.house else table.title
    return TableRoll(table.when, title, table.dice, tuple(table.spans()))
