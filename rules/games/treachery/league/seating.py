"""Seating the players who have come, and choosing the size of their battles."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import (
    Answer,
    Choice,
    Field,
    Form,
    Seating,
    Select,
)
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    FEWEST_AT_A_TABLE,
    MOST_AT_A_TABLE,
    WAY,
    TableTerms,
)
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.wording import size_in_words
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.league import pairing
from forlorn.rules.mechanics.league.limit import limit_in
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import listed

_USUAL_SIZE: Final = "incursion"
_SAME: Final = "same"
_SEATS: Final = range(FEWEST_AT_A_TABLE, MOST_AT_A_TABLE + 1)


class SeatPlayers(Question, frozen=True, tag="treachery.seating"):
    def why_skipped(self, view: View) -> str:
        return f"Nobody plays this turn: a table needs {FEWEST_AT_A_TABLE} players."

    def ask(self, view: View) -> Form | None:
        players = present(view)
        if len(players) < FEWEST_AT_A_TABLE:
            return None

        seats = pairing.seating_field(view, players, _SEATS) if players[MOST_AT_A_TABLE:] else None

        def preview(answer: Answer) -> Iterator[Note]:
            if seats:
                yield from pairing.foresee(view, players, answer[seats.key])
            else:
                yield Note("Table 1", listed(map(view.name, players)), icon="account-group")

        return Form(
            title="Seat the players" if seats else "Select battle size",
            text="Three or four to a table. The sizes are house rules.",
            topic="Tables",
            fields=list(self._fields(view, seats)),
            blind={seats.key: seats.example()} if seats else {},
            preview=preview,
        )

    def _fields(self, view: View, seats: Seating | None) -> Iterator[Field]:
        sizes = [
            Choice(s.id, s.title, size_in_words(view, s)) for s in TREACHERY_RULES(view).sizes.rows
        ]
        if seats:
            yield seats
        yield Select(key="size", label="Battle size", choices=sizes, default=_usual_size(view))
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
        pairing.give_byes(tx, present(tx), list(seated.values()))


def _seated(view: View, answer: Answer) -> dict[str, list[str]]:
    chosen = answer.get(pairing.TABLES, {"1": present(view)})
    return {key: players for key, players in chosen.items() if players}


def _usual_size(view: View) -> str:
    """The smallest that holds an army at the points limit or, with no limit, the last one used."""
    sizes = TREACHERY_RULES(view).sizes
    if limit := limit_in(view, view.turn):
        rising = sorted(sizes.rows, key=lambda size: size.power)
        return next((s for s in rising if s.power * sizes.points_per_power >= limit), rising[-1]).id
    latest = [table.id for table in view.filed(Battle, last=1)]
    return next((terms.size for terms in view.filed(TableTerms) if terms.id in latest), _USUAL_SIZE)
