"""Who is playing this turn."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choice, Form, Several
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.territory.hooks import NO_ENTRY
from forlorn.rules.mechanics.turns.hooks import MARKED_AWAY, TURN_ENDED, TURN_OPENED

module = Module()


class Absence(Record, frozen=True, kw_only=True, tag="absence"):
    """Its id is the player who is missing this turn."""


def is_absent(view: View, player: str) -> bool:
    """For this turn, or for good."""
    return player in _away(view)


def anyone_away(view: View) -> bool:
    return bool(_away(view))


@common(Absence, Player)
def _away(view: View) -> set[str]:
    left = (player.id for player in view.players if player.gone)
    return {*left, *(absence.id for absence in view.all(Absence))}


def has_left(view: View, player: str) -> bool:
    seated = view.find(Player, player)
    return bool(seated and seated.gone)


def remaining(view: View) -> list[str]:
    """Those who are still in the campaign, though they may be away this turn."""
    return [player.id for player in view.players if not player.gone]


def present(view: View) -> list[str]:
    away = _away(view)
    return [player.id for player in view.players if player.id not in away]


class TakeAttendance(Question, frozen=True, tag="attendance.take"):
    def ask(self, view: View) -> Form:
        word = view.rules.turn_word
        spared = "nobody may attack them" if view.rules.map else "is given no game"

        def preview(answer: Answer) -> Iterator[Note]:
            for player in answer["absent"]:
                yield Note(f"{view.name(player)} sits this {word} out", player=player)
            if not answer["absent"]:
                yield Note("Everyone is playing", icon="account-group", tone="good")

        players = [Choice(player, view.name(player), player=player) for player in remaining(view)]
        return Form(
            title="Is anyone away?",
            text=f"An absent player misses the whole {word}, and {spared}.",
            topic="Attendance",
            fields=[Several(key="absent", label=f"Away this {word}", choices=players, default=[])],
            confirm=f"Start {word} {view.turn}",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for player in answer["absent"]:
            tx.put(Absence(id=player, audience=EVERYONE))
            tx.log(
                EVERYONE,
                f"{tx.name(player)} missed this {tx.rules.turn_word}.",
                player=player,
                headline=True,
            )
        if answer["absent"]:
            MARKED_AWAY(tx)
        TURN_OPENED(tx)


def away_reason(view: View, player: str) -> str:
    if has_left(view, player):
        return f"{view.name(player)} has left, and their holdings are frozen."
    return f"{view.name(player)} is away this {view.rules.turn_word}, so nobody may attack them."


@module.adds(NO_ENTRY)
def _absent_ground(view: View, player: str) -> Iterator[tuple[str, str]]:
    for rival in view.players if anyone_away(view) else ():
        if rival.id != player and is_absent(view, rival.id):
            reason = away_reason(view, rival.id)
            yield from ((territory, reason) for territory in flags_of(view, rival.id))


@module.on(TURN_ENDED)
def _forget_absences(tx: Transaction) -> None:
    tx.clear(Absence)
