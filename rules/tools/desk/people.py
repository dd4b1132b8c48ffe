"""A late joiner, a new name or colour, and a forgotten PIN."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import MAX_NAME, Entrant, Player, new_player
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Text, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections import hooks
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.calendar import ranking
from forlorn.rules.mechanics.words import listed

MENU: Final = "People"
_NOT_A_SCORE: Final = "rp"
_OWN: Final = "own"
_COLOUR_NAMES: Final = (
    *("Sky blue", "Orange", "Yellow", "Pink", "Sea green", "Amber", "Royal blue"),
    *("White", "Red", "Lime", "Violet", "Brown", "Aqua"),
)

module = Module()


def banner_fields(
    view: View, player: Player | None, when: tuple[str, list[str]] | None = None
) -> list[Field]:
    """A name, colour and emblem: that player's, or else ones that nobody has."""
    colour, emblem = (player.colour, player.emblem) if player else _rarest_banner(view)
    names = {colour: "Their own", **dict(zip(COLOURS, _COLOUR_NAMES, strict=True))}
    colour_choices = [Choice(id, name) for id, name in names.items()]
    return [
        Text(
            key="name",
            label="Name",
            longest=MAX_NAME,
            default=player.name if player and not when else "",
            sample=f"Newcomer {player.id if player else len(view.players) + 1}",
            when=when,
        ),
        Select(
            key="colour",
            label="Colour",
            choices=[*colour_choices, Choice(_OWN, "Another")],
            default=colour,
            when=when,
        ),
        Text(
            key="own_colour",
            label="That colour",
            longest=7,
            default=colour,
            pattern="#[0-9A-Fa-f]{6}",
            help="Write it like #56B4E9.",
            when=("colour", [_OWN]),
        ),
        Select(
            key="emblem",
            label="Emblem",
            choices=[Choice(each, each.capitalize()) for each in EMBLEMS],
            default=emblem,
            when=when,
        ),
    ]


def _rarest_banner(view: View) -> tuple[str, str]:
    taken = [(player.colour.upper(), player.emblem) for player in view.players]
    uses = Counter(chain.from_iterable(taken))
    free = (banner for banner in product(COLOURS, EMBLEMS) if banner not in taken)
    return min(free, key=lambda banner: uses[banner[0]] + uses[banner[1]])


def seated(view: View, answer: Answer, player: Player | None) -> Player:
    """The player whom those fields describe, in a new seat or in that player's."""
    colour = answer.get("own_colour", answer["colour"])
    entrant = Entrant(answer["name"], colour, answer["emblem"])
    others = [other for other in view.players if other != player]
    return new_player(entrant, others, player.seat if player else None)


def banner_fault(view: View, player: Player | None) -> Callable[[Answer], str]:
    def fault(answer: Answer) -> str:
        try:
            if "name" in answer:
                seated(view, answer, player)
        except Refusal as refusal:
            return str(refusal)
        return ""

    return fault


def _last_scores(view: View) -> dict[str, int]:
    """Those of the player in last place, among those who are still in."""
    last = [player for player in ranking(view) if player in remaining(view)][-1]
    unmatched = {_NOT_A_SCORE, *hooks.DERIVED_TOTALS(view)}
    return {each: view.total(last, each) for each in view.rules.currencies if each not in unmatched}


class Join(Act, frozen=True, tag="desk.join"):
    def listing(self, view: View) -> Note:
        return Note("Add a player", label=MENU)

    def ask(self, view: View) -> Form:
        fields = [*banner_fields(view, None), *hooks.JOIN_FIELDS(view)]
        if scores := _last_scores(view):
            amounts = listed(f"{amount:,} {each.upper()}" for each, amount in scores.items())
            label = f"Start with the last player’s score: {amounts}"
            fields.append(Toggle(key="last_score", label=label))
        return Form(
            title="Add a player",
            text="They can set a PIN once they have taken their seat.",
            fields=fields,
            fault=banner_fault(view, None),
            confirm="Add them",
            preview=lambda _: hooks.JOIN_NOTES(view),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, scores = seated(tx, answer, None), _last_scores(tx)
        tx.put(replace(player, holder=player.name))
        tx.clear_pin(player.id)  # of someone whose joining was rewound
        tx.log(EVERYONE, f"{player.name} joined the campaign.", player=player.id, headline=True)
        for currency, amount in scores.items() if answer.get("last_score") else ():
            tx.award(player.id, currency, amount, "joined", "Joined with the last player’s score")
        hooks.JOINED(tx, player.id, answer)


class Restyle(Act, frozen=True, tag="desk.restyle"):
    player: str

    def listing(self, view: View) -> Note:
        label = f"{MENU} › Rename or recolour"
        return Note(view.name(self.player), label=label, player=self.player)

    def ask(self, view: View) -> Form:
        player = view.get(Player, self.player)
        return Form(
            title=f"Rename or recolour {player.name}",
            text="Old lines of the log keep the name that they were written with.",
            fields=banner_fields(view, player),
            fault=banner_fault(view, player),
            confirm="Change",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        old = tx.get(Player, self.player)
        new = seated(tx, answer, old)
        tx.update(old, name=new.name, colour=new.colour, emblem=new.emblem)
        if new.name != old.name:
            tx.log(EVERYONE, f"{old.name} is now called {new.name}.", player=old.id, headline=True)
        if (new.colour, new.emblem) != (old.colour, old.emblem):
            tx.log(EVERYONE, f"{new.name} changed their colours.", player=old.id)


class ResetPin(Act, frozen=True, tag="desk.reset_pin"):
    player: str

    def listing(self, view: View) -> Note:
        return Note(view.name(self.player), label=f"{MENU} › Reset a PIN", player=self.player)

    def ask(self, view: View) -> Form:
        return Form(
            title=f"Reset the PIN of {view.name(self.player)}",
            text="Their curtain will lift without one until they set another. The log will say so.",
            confirm="Reset it",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        tx.clear_pin(self.player)
        tx.give_notice(f"The organiser reset the PIN of {tx.name(self.player)}.")


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished and len(view.players) < view.rules.most_players:
        yield Join(ORGANISER)
    yield from (Restyle(ORGANISER, player.id) for player in view.players)
    yield from (ResetPin(ORGANISER, player.id) for player in view.players)
