"""Who is playing this turn."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Several
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.core.ground import NO_ENTRY, flags_of
from forlorn.rules.core.turns import TURN_ENDED

module = Module()


class Absence(Record, frozen=True, kw_only=True, tag="absence"):
    """Its id is the player who is missing this turn."""


def is_absent(view: View, player: str) -> bool:
    return view.find(Absence, player) is not None


def present(view: View) -> list[str]:
    return [player.id for player in view.players if not is_absent(view, player.id)]


class TakeAttendance(Question, frozen=True, tag="attendance.take"):
    def ask(self, view: View) -> Form:
        def preview(answer: Answer) -> Iterator[Note]:
            for player in answer["absent"]:
                yield Note(f"{view.name(player)} sits this turn out", player=player)
            if not answer["absent"]:
                yield Note("Everyone is playing", icon="account-group", tone="good")

        players = [Choice(player.id, player.name, player=player.id) for player in view.players]
        return Form(
            title="Is anyone away?",
            text="An absent player misses the whole turn, and nobody may attack them.",
            topic="Attendance",
            fields=[Several(key="absent", label="Away this turn", choices=players, default=[])],
            confirm=f"Start turn {view.turn}",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for player in answer["absent"]:
            tx.put(Absence(id=player, audience=EVERYONE))
            tx.log(EVERYONE, f"{tx.name(player)} missed this turn.", player=player, headline=True)


def away_reason(view: View, player: str) -> str:
    return f"{view.name(player)} is away this turn, so nobody may attack them."


@module.adds(NO_ENTRY)
def _absent_ground(view: View, player: str) -> Iterator[tuple[str, str]]:
    for absence in view.all(Absence):
        if absence.id != player:
            reason = away_reason(view, absence.id)
            yield from ((territory, reason) for territory in flags_of(view, absence.id))


@module.on(TURN_ENDED)
def _forget_absences(tx: Transaction) -> None:
    for absence in tx.all(Absence):
        tx.delete(absence)
