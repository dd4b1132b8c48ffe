"""The organiser's say in who plays whom, and the byes that follow."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Bin, Item, Placed, Seating, Tally
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Option
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.hooks import FIXTURES
from forlorn.rules.mechanics.league.history import Byes, byes_of, meetings
from forlorn.rules.mechanics.league.proposal import propose
from forlorn.rules.mechanics.league.standings import currency, points_of, unit, worth
from forlorn.rules.mechanics.league.swapping import Tables
from forlorn.rules.mechanics.words import count, listed

TABLES: Final = "tables"
SWISS, BY_HAND = "swiss", "by_hand"
_MOST_NAMED: Final = 4  # of those who would have a bye

PAIRING = Option(
    "pairing",
    "Who plays whom",
    "round_robin",
    {
        "round_robin": "Round robin: everyone meets everyone",
        SWISS: "Swiss: like scores meet",
        BY_HAND: "By hand",
    },
)

module = Module(options=[PAIRING])


def proposed(view: View, players: Sequence[str], seats: range) -> Tables:
    return propose(view, players, seats, swiss=PAIRING(view) == SWISS)


def seating_field(view: View, players: Sequence[str], seats: range) -> Seating:
    """It starts as the proposal or, by hand, empty."""
    proposal = {str(n): table for n, table in enumerate(proposed(view, players, seats), 1)}
    by_hand, points = PAIRING(view) == BY_HAND, unit(view)

    def judge(placed: Placed, _: Mapping[str, Answer]) -> dict[str, Tally]:
        tallies = {id: _judged(view, table, seats) for id, table in placed.items()}
        if by_hand and not any(placed.values()):
            tallies[""] = Tally(faults=("Nobody has a seat yet.",))
        return tallies

    return Seating(
        key=TABLES,
        label="Tables",
        items=[Item(p, view.name(p), f"{points_of(view, p)} {points}") for p in players],
        bins=[Bin(str(n + 1), f"Table {n + 1}") for n in range(len(players) // seats[0])],
        seats=seats,
        default={} if by_hand else proposal,
        left_out="No seat, and so a bye" if by_hand else "Bye",
        judge=judge,
        suggest=lambda _: proposal,
    )


def _judged(view: View, table: Sequence[str], seats: range) -> Tally:
    if table and len(table) not in seats:
        sizes = listed(map(str, seats), "or")
        return Tally(faults=(f"It seats {sizes} players, not {len(table)}.",))
    again = list(_rematches(view, table))
    if again and not table[2:]:
        return Tally(f"Met in {view.rules.turn_word} {again[0]}")
    return Tally(count(len(again), "rematch", "rematches") if again else "")


def _rematches(view: View, table: Sequence[str]) -> Iterator[int]:
    """For each two who have met, the last turn in which they did."""
    for first, second in combinations(table, 2):
        yield from meetings(view, first).get(second, ())[-1:]


def resting(players: Sequence[str], tables: Sequence[Sequence[str]]) -> list[str]:
    return [player for player in players if not any(player in table for table in tables)]


def foresee(view: View, players: Sequence[str], placed: Placed) -> Iterator[Note]:
    """What an organiser would want to know before fixing these tables."""
    tables = [table for table in placed.values() if table]
    if again := sum(len(list(_rematches(view, table))) for table in tables):
        yield Note(count(again, "rematch", "rematches"), icon="repeat")
    elif view.turn > 1:
        yield Note("Nobody meets a rival again", icon="check", tone="good")
    left = resting(players, tables)
    if left[_MOST_NAMED:]:
        yield Note(f"{len(left)} players have a bye", icon="sleep", tone="bad")
        return
    for player in left:
        turns = byes_of(view, player)
        text = f"They had one in {view.rules.turn_word} {turns[-1]}." if turns else ""
        title = f"{view.name(player)} has a bye"
        yield Note(title, text, player=player, tone="bad" if turns else "plain")


def give_byes(tx: Transaction, players: Sequence[str], tables: Sequence[Sequence[str]]) -> None:
    for player in resting(players, tables):
        tx.put(Byes(id=player, audience=EVERYONE, turns=(*byes_of(tx, player), tx.turn)))
        text = f"{tx.name(player)} has a bye, since no table had a seat for them."
        tx.log(EVERYONE, text, player=player, news_for=(player,), headline=True)
        tx.award(player, currency(tx), worth(tx, "bye"), "bye", "Had a bye")


@module.adds(FIXTURES)
def _byes(view: View) -> Iterator[Section]:
    players = [player for player in view.players if view.turn in byes_of(view, player.id)]
    if players and not view.clock.finished:
        yield Section("Bye", tuple(Note(player.name, player=player.id) for player in players))
