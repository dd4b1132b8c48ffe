"""A late joiner and a forgotten PIN, and all that is offered about people."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.errands import ERRANDS
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Form, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections import hooks
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.calendar import ranking
from forlorn.rules.mechanics.words import listed
from forlorn.rules.tools.desk.styling import (
    MENU,
    Restyle,
    RestyleOwn,
    banner_fault,
    banner_fields,
    colour_warnings,
    seated,
)

_NOT_A_SCORE: Final = "rp"

module = Module()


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
            preview=lambda answer: [*colour_warnings(view, answer, None), *hooks.JOIN_NOTES(view)],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, scores = seated(tx, answer, None), _last_scores(tx)
        tx.put(replace(player, holder=player.name))
        tx.clear_pin(player.id)  # of someone whose joining was rewound
        tx.log(EVERYONE, f"{player.name} joined the campaign.", player=player.id, headline=True)
        for currency, amount in scores.items() if answer.get("last_score") else ():
            tx.award(player.id, currency, amount, "joined", "Joined with the last player’s score")
        hooks.JOINED(tx, player.id, answer)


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


@module.adds(ERRANDS)
def _own_crest(view: View, player: str) -> Iterator[RestyleOwn]:
    if not view.get(Player, player).gone:
        yield RestyleOwn(player)
