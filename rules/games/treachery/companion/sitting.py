"""A player's secret choices before the battle: all in one sitting, or each at its own step.

Whatever is given ahead is kept secret until its step comes, and that step then asks nothing.
"""

from collections.abc import Iterator
from typing import ClassVar, Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Several, Toggle
from forlorn.rules.games.treachery.battle import size_of
from forlorn.rules.games.treachery.battle_rules import by_id
from forlorn.rules.games.treachery.companion import reserves, roles, turn_order
from forlorn.rules.games.treachery.companion.secrets import keep, reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.words import listed

_BID_NOW: Final = Toggle(
    key="bid_now",
    label="Bid now",
    group="Turn order",
    default=True,
    help="Untick to see the others’ Agendas first. You will be called back.",
)
_RESERVES_NOW: Final = Toggle(
    key="reserves_now",
    label="Declare reserves now",
    group="Reserves",
    default=True,
    help="Untick to see the turn order and zones first. You will be called back.",
)


def _ahead(switch: Toggle, *fields: Field) -> Iterator[Field]:
    yield switch
    for field in fields:
        group = field.group or switch.group
        yield field.but(group=group, when=field.when or (switch.key, [True]))


class _Sitting(TableQuestion, frozen=True):
    private: ClassVar[bool] = True

    def _bid_onwards(self, play: TablePlay) -> list[Field]:
        later = [*reserves.fields(play, self.actor), *roles.role_field(play)]
        return [turn_order.bid_field(play, self.actor), *_ahead(_RESERVES_NOW, *later)]

    def _form(self, play: TablePlay, title: str, text: str, fields: list[Field]) -> Form:
        def preview(answer: Answer) -> Iterator[Note]:
            if "bid" in answer:
                yield turn_order.bid_note(play, self.actor, answer["bid"])
            if answer.get(_RESERVES_NOW.key):
                yield from reserves.notes(play, self.actor, answer)

        def fault(answer: Answer) -> str:
            now = answer.get(_RESERVES_NOW.key)
            return reserves.fault(play, self.actor, answer) if now else ""

        return Form(
            title=title,
            text=f"{text} Each choice stays secret until its step.",
            fields=fields,
            fault=fault,
            preview=preview,
            confirm="Seal them",
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        if chosen := answer.get("agendas"):
            titles = (by_id(play.rules.agendas.rows, id).title for id in chosen)
            keep(play, "agendas", self.actor, listed(titles), 0, *chosen)
        if "bid" in answer:
            keep(play, "bid", self.actor, f"{answer['bid']} CP", answer["bid"])
        if answer.get(_RESERVES_NOW.key):
            reserves.declare(play, self.actor, answer)
        if "role" in answer:
            keep(play, "role", self.actor, answer["role"])


class SelectAgendas(_Sitting, frozen=True, tag="treachery.agendas"):
    topic: ClassVar[str] = "Your sitting"

    def prompt(self, play: TablePlay) -> Form:
        number = size_of(play.view, play.battle).agendas
        choices = [Choice(row.id, row.title, row.text) for row in play.rules.agendas.rows]
        agendas = Several(
            key="agendas",
            label=f"Choose {number}. They earn your units experience (house rules).",
            group="Agendas",
            choices=choices,
            fewest=number,
            most=number,
        )
        fields = [agendas, *_ahead(_BID_NOW, *self._bid_onwards(play))]
        form = self._form(play, "your secret choices", "This is your one sitting.", fields)
        # The first few are those that any army can score.
        return form.but(suggested={"agendas": [choice.id for choice in choices[:number]]})


class Bid(_Sitting, frozen=True, tag="treachery.bid"):
    topic: ClassVar[str] = "Turn order"

    def prompt(self, play: TablePlay) -> Form:
        return self._form(play, "your bid", "Bid for the first turn.", self._bid_onwards(play))


def reveal_agendas(play: TablePlaying) -> None:
    chosen = reveal(play, "agendas")
    for player, secret in chosen.items():
        play.log(f"{play.view.name(player)} chose {secret.words}.", player)
    play.view.update(play.terms, agendas={player: each.choices for player, each in chosen.items()})
