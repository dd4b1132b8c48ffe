"""A battle that was really fought, but that an amendment has done away with."""

from forlorn.campaign.amending.answers import OldAnswer
from forlorn.campaign.amending.replay import ANSWER_DROPPED
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import ORGANISER, tag_of
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.battles.battle import Battle
from forlorn.rules.battles.entry import EnterResult
from forlorn.rules.battles.friendly import AddFriendly

_WINNERS = {"attacker": "first", "defender": "second", "draw": "draw"}

module = Module()


@module.on(ANSWER_DROPPED)
def _offer(tx: Transaction, old: OldAnswer) -> None:
    if old.step != tag_of(EnterResult) or old.answer["winner"] not in _WINNERS:
        return
    changed_later = any(other.key == old.key for other in tx.all(OldAnswer))
    friendlies_open = any(isinstance(aside.step, AddFriendly) for aside in tx.asides)
    sides = old.subject.split("/")[1:3]  # a battle's id is its turn, sides and territory
    if friendlies_open and not changed_later and all(tx.find(Player, side) for side in sides):
        tx.then(KeepAsFriendly(ORGANISER, old.subject, _WINNERS[old.answer["winner"]]))


class KeepAsFriendly(Question, frozen=True, tag="desk.keep_as_friendly"):
    fought: str  # the id that the battle had
    winner: str

    def _game(self) -> dict[str, str]:
        _, first, second, *_ = self.fought.split("/")
        return {"first": first, "second": second, "winner": self.winner}

    def ask(self, view: View) -> Choose | None:
        if view.find(Battle, self.fought):  # it still takes place, and its result is asked again
            return None
        game = self._game()
        sides = f"{view.name(game['first'])} and {view.name(game['second'])}"
        outcome = "drew" if self.winner == "draw" else f"{view.name(game[self.winner])} won"
        return Choose(
            title="Count it as a friendly?",
            text=f"{sides} really played, and {outcome}. Now they have no such battle.",
            topic="Friendly games",
            choices=[
                Choice("friendly", "Count it as a friendly", "A win scores", icon="handshake"),
                Choice("forget", "Leave it out", icon="close"),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer == "friendly":
            AddFriendly(self.actor).resolve(tx, self._game())
