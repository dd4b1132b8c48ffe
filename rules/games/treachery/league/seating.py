"""Seating the players who have come, and choosing the size of their battles."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import (
    Allocation,
    Answer,
    Bin,
    Choice,
    Field,
    Form,
    Item,
    Placed,
    Select,
    Tally,
)
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    FEWEST_AT_A_TABLE,
    MOST_AT_A_TABLE,
    WAY,
    TableTerms,
    seating_fault,
)
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.league.rotation import rotate
from forlorn.rules.games.treachery.wording import size_in_words
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import count, listed

_USUAL_SIZE: Final = "incursion"
_SAME: Final = "same"


class Byes(Record, frozen=True, kw_only=True, tag="treachery_byes"):
    """Its id is the player, who was there in these turns and had no seat."""

    turns: tuple[int, ...]


def _judge(placed: Placed, _: Mapping[str, Answer]) -> dict[str, Tally]:
    tallies = {}
    for table, players in placed.items():
        faults = (seating_fault(players),) if players and seating_fault(players) else ()
        tallies[table] = Tally(count(len(players), "player"), faults)
    return tallies


def _seats(view: View, players: Sequence[str]) -> Allocation:
    past = [table.sides for table in view.filed(Battle) if table.scores]
    rested = Counter({byes.id: len(byes.turns) for byes in view.all(Byes)})
    usual = {str(n): table for n, table in enumerate(rotate(players, past, rested), 1)}
    return Allocation(
        key="tables",
        label="Change the tables",
        items=[Item(player, view.name(player)) for player in players],
        bins=[Bin(str(n + 1), f"Table {n + 1}") for n in range(len(players) // FEWEST_AT_A_TABLE)],
        default=usual,
        left_out="Bye",
        judge=_judge,
        suggest=lambda _: usual,
    )


class SeatPlayers(Question, frozen=True, tag="treachery.seating"):
    def why_skipped(self, view: View) -> str:
        return f"Nobody plays this turn: a table needs {FEWEST_AT_A_TABLE} players."

    def ask(self, view: View) -> Form | None:
        players = present(view)
        if len(players) < FEWEST_AT_A_TABLE:
            return None

        def preview(answer: Answer) -> Iterator[Note]:
            seated = _seated(view, answer)
            for number, table in enumerate(seated.values(), 1):
                yield Note(f"Table {number}", listed(map(view.name, table)), icon="account-group")
            if resting := _resting(view, seated):
                yield Note("Bye", listed(map(view.name, resting)), icon="sleep")

        return Form(
            title="Seat the players" if players[MOST_AT_A_TABLE:] else "Select battle size",
            text="Three or four to a table. The sizes are house rules.",
            topic="Tables",
            fields=list(self._fields(view, players)),
            preview=preview,
        )

    def _fields(self, view: View, players: Sequence[str]) -> Iterator[Field]:
        sizes = [
            Choice(s.id, s.title, size_in_words(view, s)) for s in TREACHERY_RULES(view).sizes.rows
        ]
        latest = [table.id for table in view.filed(Battle, last=1)]
        last = [terms.size for terms in view.filed(TableTerms) if terms.id in latest]
        seats = _seats(view, players) if players[MOST_AT_A_TABLE:] else None
        if seats:
            yield seats
        yield Select(
            key="size", label="Battle size", choices=sizes, default=[*last, _USUAL_SIZE][0]
        )
        for table in seats.bins if seats and seats.bins[1:] else ():
            yield Select(
                key=f"size_{table.id}",
                label=table.label,
                group="Another size for one table",
                folded=True,
                choices=[Choice(_SAME, "The same"), *(Choice(s.id, s.label) for s in sizes)],
                default=_SAME,
            )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        seated = _seated(tx, answer)
        for number, (key, players) in enumerate(seated.items(), 1):
            size = answer.get(f"size_{key}", _SAME)
            size = answer["size"] if size == _SAME else size
            table = Battle(
                id="/".join([str(tx.turn), *players]),
                audience=EVERYONE,
                turn=tx.turn,
                number=number,
                kind=WAY,
                label=f"Table {number}",
                sides=tuple(players),
                way=WAY,
            )
            tx.put(table)
            tx.put(TableTerms(id=table.id, audience=EVERYONE, size=size))
        for player in _resting(tx, seated):
            earlier = byes.turns if (byes := tx.find(Byes, player)) else ()
            tx.put(Byes(id=player, audience=EVERYONE, turns=(*earlier, tx.turn)))
            text = f"{tx.name(player)} has a bye, since no table had a seat for them."
            tx.log(EVERYONE, text, player=player, headline=True)


def _seated(view: View, answer: Answer) -> dict[str, list[str]]:
    chosen = answer.get("tables", {"1": present(view)})
    return {key: players for key, players in chosen.items() if players}


def _resting(view: View, seated: Placed) -> list[str]:
    return [each for each in present(view) if not any(each in table for table in seated.values())]
