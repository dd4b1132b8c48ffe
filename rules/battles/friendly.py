"""Friendly games: a win scores, and nothing else follows."""

from itertools import count

from forlorn.campaign.prompts import Answer, Choice, Form, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.battles.battle import FRIENDLY, Battle, Result, next_number, numbered, summary
from forlorn.rules.battles.entry import BATTLES_OPENED, EnterResult
from forlorn.rules.core.attendance import remaining

module = Module()


@module.on(BATTLES_OPENED)
def _offer_friendlies(tx: Transaction) -> None:
    tx.offer(AddFriendly(ORGANISER), optional=True)


class AddFriendly(Question, frozen=True, tag="battles.friendly"):
    def ask(self, view: View) -> Form | None:
        players = [Choice(player, view.name(player), player=player) for player in remaining(view)]
        if len(players) < 2:
            return None
        outcomes = [
            Choice("first", "The first player"),
            Choice("second", "The second player"),
            Choice("draw", "A draw"),
        ]
        return Form(
            title="Add a friendly game",
            text="Any two players may play one. Its winner gets 1 VP, and nothing else changes.",
            topic="Friendly games",
            fields=[
                Select(key="first", label="First player", choices=players, default=players[0].id),
                Select(key="second", label="Second player", choices=players, default=players[1].id),
                Select(key="winner", label="Who won?", choices=outcomes, default="first"),
            ],
            fault=lambda a: "A game needs two players." if a["first"] == a["second"] else "",
            confirm="Add the game",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        first, second = answer["first"], answer["second"]
        ids = (f"{tx.turn}/{first}/{second}/friendly {game}" for game in count(1))
        battle = Battle(
            id=next(id for id in ids if not tx.find(Battle, id)),
            audience=EVERYONE,
            turn=tx.turn,
            number=next_number(tx),
            kind=FRIENDLY,
            label="Friendly game",
            territory="",
            attacker=first,
            defender=second,
            result=Result({"first": first, "second": second}.get(answer["winner"], "")),
        )
        tx.put(numbered(tx, battle))
        tx.log(EVERYONE, f"Friendly game added: {summary(tx, battle)}.", player=battle.winner)
        tx.offer(EnterResult(ORGANISER, battle.id), optional=True)
        tx.offer(self, optional=True)
