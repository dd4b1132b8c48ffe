"""Correcting who holds an artefact. A player who leaves takes none with them."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Form, Select
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.detachments.spire.artefacts import held_by, relic, send_home
from forlorn.rules.games.detachments.spire.lairs import Artefact
from forlorn.rules.mechanics.armies.forces import Detachment, on_map, whose
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.corrections.hooks import LEFT
from forlorn.rules.mechanics.turns.attendance import has_left

_HOME = "holder"

module = Module()


@module.on(LEFT)
def _leave_them_behind(tx: Transaction, player: str) -> None:
    for artefact, _ in held_by(tx, player):
        send_home(tx, artefact)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished:
        yield SetBearer(ORGANISER)


class SetBearer(Correction, frozen=True, tag="spire.set_bearer"):
    noun = "An artefact"

    def form(self, view: View) -> Form:
        artefacts = [Choice(each.id, relic(view, each).name) for each in view.all(Artefact)]
        bearers = [
            Choice(each.id, whose(view, each), player=each.owner)
            for each in on_map(view)
            if not has_left(view, each.owner)
        ]
        return Form(
            title="Correct who holds an artefact",
            fields=[
                Select(key="artefact", label="Artefact", choices=artefacts),
                Select(
                    key="bearer",
                    label="It is with",
                    choices=[Choice(_HOME, "Its holder"), *bearers],
                ),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        named = relic(view, view.get(Artefact, answer["artefact"]))
        bearer = view.find(Detachment, answer["bearer"])
        holder = f"the {whose(view, bearer)}" if bearer else named.holder.name
        return f"The {named.name} is with {holder}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        bearer = "" if answer["bearer"] == _HOME else answer["bearer"]
        tx.update(tx.get(Artefact, answer["artefact"]), bearer=bearer)
