"""What every force has, be it a detachment or a club's army: a name, and the battles it fought."""

import re
from collections.abc import Iterator
from typing import Final

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.errands import ERRANDS, Errand
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.order_text.words import key_of
from forlorn.campaign.prompts import Answer, Form, Text
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.units.army_sheet import ForceName
from forlorn.rules.mechanics.units.hooks import FORCE_NAMED, FORCE_NAMES

LONGEST: Final = 40

module = Module()


class ForceHistory(Record, frozen=True, kw_only=True, tag="force_history"):
    """Its id is the force's."""

    battles: dict[str, str]  # the side that it fought for, which may be an ally's


def history_of(view: View, force: str) -> dict[str, str]:
    history = view.find(ForceHistory, force)
    return history.battles if history else {}


def took_part(tx: Transaction, force: str, battle: str, side: str) -> None:
    tx.put(
        ForceHistory(id=force, audience=EVERYONE, battles=history_of(tx, force) | {battle: side})
    )


def force_name(view: View, force: str) -> str:
    """By its id, which begins with its player's. It is "" if there is no such force."""
    own = FORCE_NAMES(view, force.partition("/")[0])
    return next((each.name for each in own if each.id == force), "")


def force_in(view: View, note: Note) -> str:
    """The id of the force that a note is about, or ""."""
    return next((each.id for each in FORCE_NAMES(view, note.player) if each.name == note.title), "")


def _key(force: ForceName) -> str:
    return f"name_{force.id.rpartition('/')[2]}"


def _given(force: ForceName, answer: Answer) -> str:
    """Sentences put “the” or “your” before a name, so it has no article of its own."""
    name: str = answer[_key(force)]
    return name if name == force.name else re.sub("(?i)^the ", "", name) or force.usual


class _Naming(Question, frozen=True):
    player: str

    def ask(self, view: View) -> Form | None:
        forces = FORCE_NAMES(view, self.player)

        def fault(answer: Answer) -> str:
            """A typed order must mean one force."""
            names = {each: _given(each, answer) for each in forces}
            for force in (each for each in forces if names[each] != each.name):
                for other in (each for each in forces if each != force):
                    taken = names[other], other.usual, other.word, f"{other.word} force"
                    if key_of(names[force]) in filter(None, map(key_of, taken)):
                        return f"“{names[force]}” would be taken for {other.usual} in an order."
            return ""

        fields = [
            Text(
                key=_key(each),
                label=each.usual,
                longest=LONGEST,
                default="" if each.name == each.usual else each.name,
            )
            for each in forces
        ]
        form = Form(
            title=f"Name the forces of {view.name(self.player)}",
            text="Everyone sees them, and typed orders take them. An empty box means the usual.",
            fields=fields,
            fault=fault,
            confirm="Name them",
        )
        return form if forces else None

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        whose = "their" if self.actor == self.player else f"{tx.name(self.player)}’s"
        for each in FORCE_NAMES(tx, self.player):
            if (name := _given(each, answer)) != each.name:
                FORCE_NAMED(tx, each.id, name)
                text = f"{tx.name(self.actor)} renamed {whose} {each.name}: it is “{name}”."
                tx.log(EVERYONE, text, player=self.player)


class NameForces(_Naming, Act, frozen=True, tag="forces.name"):
    pass


class NameOwnForces(_Naming, Errand, frozen=True, tag="forces.name_own"):
    pass


def _can_name(view: View, player: str) -> bool:
    return not view.clock.finished and bool(FORCE_NAMES(view, player))


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    return (NameForces(ORGANISER, each.id) for each in view.players if _can_name(view, each.id))


@module.adds(ERRANDS)
def _errands(view: View, player: str) -> Iterator[Errand]:
    if _can_name(view, player):
        yield NameOwnForces(player, player)
