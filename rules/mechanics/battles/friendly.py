"""Friendly games: a win scores, and nothing else follows."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import (
    FRIENDLY,
    Battle,
    Result,
    next_number,
    numbered,
    summary,
)
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.battles.hooks import BATTLES_OPENED
from forlorn.rules.mechanics.battles.terms import stakes
from forlorn.rules.mechanics.turns.attendance import is_absent, remaining

module = Module()


@module.on(BATTLES_OPENED)
def _offer_friendlies(tx: Transaction) -> None:
    tx.offer(AddFriendly(ORGANISER), optional=True)


class AddFriendly(Question, frozen=True, tag="battles.friendly"):
    def ask(self, view: View) -> Form | None:
        likeliest = sorted(remaining(view), key=lambda player: is_absent(view, player))
        players = [Choice(player, view.name(player), player=player) for player in likeliest]
        if len(players) < 2:
            return None
        outcomes = [
            Choice("first", "The first player"),
            Choice("second", "The second player"),
            Choice("draw", "A draw"),
        ]

        def preview(answer: Answer) -> Iterator[Note]:
            battle = _game(view, answer)
            yield Note(summary(view, battle), stakes(view, battle, battle.winner), icon="handshake")

        return Form(
            title="Add a friendly game",
            text="Any two players may play one. It changes nothing but the score.",
            topic="Friendly games",
            fields=[
                Select(key="first", label="First player", choices=players, default=players[0].id),
                Select(key="second", label="Second player", choices=players, default=players[1].id),
                Select(key="winner", label="Who won?", choices=outcomes),
            ],
            fault=lambda a: "A game needs two players." if a["first"] == a["second"] else "",
            confirm="Add the game",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = _game(tx, answer)
        tx.put(numbered(tx, battle))
        tx.log(EVERYONE, f"Friendly game added: {summary(tx, battle)}.", player=battle.winner)
        tx.offer(EnterResult(ORGANISER, battle.id), optional=True)
        tx.offer(self, optional=True)


def _game(view: View, answer: Answer) -> Battle:
    first, second = answer["first"], answer["second"]
    result = Result({"first": first, "second": second}.get(answer["winner"], ""))
    return replace(draft_friendly(view, first, second), result=result)


def draft_friendly(view: View, first: str, second: str) -> Battle:
    ids = (f"{view.turn}/{first}/{second}/friendly {game}" for game in count(1))
    return Battle(
        id=next(id for id in ids if not view.find(Battle, id)),
        audience=EVERYONE,
        turn=view.turn,
        number=next_number(view),
        kind=FRIENDLY,
        label="Friendly game",
        sides=(first, second),
    )
