"""The two sides, and who fights for each."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Several, Text
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.locations.places import LOCATION_RULES
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.words import listed

FIRST, SECOND = "first", "second"


class Side(Record, frozen=True, kw_only=True, tag="locations.side"):
    """Its id is `FIRST` or `SECOND`."""

    name: str
    players: tuple[str, ...]


def sides(view: View) -> Sequence[Side]:
    """Both, or none until they are chosen."""
    return view.all(Side)


def side_of(view: View, player: str) -> Side | None:
    """None until the sides are chosen."""
    return next((side for side in sides(view) if player in side.players), None)


def enlist(tx: Transaction, player: str, side: Side) -> None:
    tx.update(side, players=(*side.players, player))
    tx.log(EVERYONE, f"{tx.name(player)} joined {side.name}.", player=player, headline=True)


def sides_form(view: View) -> Form:
    def preview(answer: Answer) -> Iterator[Note]:
        for side in chosen_sides(view, answer):
            yield Note(side.name, listed(map(view.name, side.players)), icon="flag-variant")

    players = [Choice(player.id, player.name, player=player.id) for player in view.players]
    return Form(
        title="Choose sides",
        text="Two sides contest the five locations. They need not be the same size.",
        topic="Sides",
        fields=[
            *(
                Text(key=f"{each.id}_name", label=f"The {each.id} side", default=each.name)
                for each in LOCATION_RULES(view).sides
            ),
            Several(
                key=FIRST,
                label="Who is on the first side?",
                help="Everyone else is on the second.",
                choices=players,
                default=remaining(view)[::2],
            ),
        ],
        fault=lambda answer: _fault(view, chosen_sides(view, answer)),
        preview=preview,
    )


def line_up(view: View, side: Side) -> str:
    return f"{side.name}: {listed(map(view.name, side.players))}."


class ChooseSides(Question, frozen=True, tag="locations.sides"):
    def ask(self, view: View) -> Form:
        return sides_form(view)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for side in chosen_sides(tx, answer):
            tx.put(side)
            tx.log(EVERYONE, line_up(tx, side), headline=True)


def chosen_sides(view: View, answer: Answer) -> list[Side]:
    return [
        Side(
            id=id,
            audience=EVERYONE,
            name=answer[f"{id}_name"],
            players=tuple(p.id for p in view.players if (p.id in answer[FIRST]) == (id == FIRST)),
        )
        for id in (FIRST, SECOND)
    ]


def _fault(view: View, chosen: Sequence[Side]) -> str:
    if len({side.name.casefold() for side in chosen if side.name}) < len(chosen):
        return "Give each side a name of its own."
    manned = all(set(side.players) & set(remaining(view)) for side in chosen)
    return "" if manned else "Each side needs at least one player."
