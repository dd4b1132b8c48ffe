"""A battle that was really fought, but that an amendment has done away with."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, ORGANISER, tag_of
from forlorn.campaign.replay.answers import OldAnswer
from forlorn.campaign.replay.replaying import ANSWER_DROPPED
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles import friendly
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.battles.friendly import AddFriendly
from forlorn.rules.mechanics.battles.hooks import RESULT_IN
from forlorn.rules.mechanics.companion.keeping import KeepScore
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.words import listed

_WINNERS = {"attacker": "first", "defender": "second", "draw": "draw"}
# A result is typed in, or handed in by a table companion.
_DUELS = (tag_of(EnterResult), tag_of(KeepScore))

module = Module()


@module.adds(RESULT_IN)
def _result_in(view: View, old: OldAnswer) -> Iterator[tuple[str, bool]]:
    if old.step in _DUELS:
        yield old.subject, old.answer.get("winner") in _WINNERS


def _is_lost_game(view: View, old: OldAnswer) -> bool:
    """Whether this is the result of a game that the amended campaign does not have."""
    return any(played and not view.find(Battle, game) for game, played in RESULT_IN(view, old))


def _sides(view: View, game: str) -> list[str]:
    """A game's id names its players. The organiser's characters are left out."""
    players = {player.id for player in view.players}
    return [part for part in game.split("/") if part in players]


def no_friendly(view: View, old: OldAnswer) -> str:
    """What becomes of a game that was really played, in rules that have no friendlies."""
    if friendly.module in view.rules.modules or not _is_lost_game(view, old):
        return ""
    return _uncounted(view, old, "these rules have no friendly games")


def _uncounted(view: View, old: OldAnswer, why: str) -> str:
    sides = listed(map(view.name, _sides(view, old.subject))) or "players who are not here"
    return (
        f"The game of {sides} was really played, but {why}, so it counts for nothing. "
        "A correction can give what it earned."
    )


@module.on(ANSWER_DROPPED)
def _offer(tx: Transaction, old: OldAnswer) -> None:
    if not _is_lost_game(tx, old):
        return
    [(game, _)] = RESULT_IN(tx, old)
    if any(game in dict(RESULT_IN(tx, later)) for later in tx.all(OldAnswer)):  # it was changed
        return
    friendlies_open = any(isinstance(aside.step, AddFriendly) for aside in tx.asides)
    both_here = set(old.subject.split("/")[1:3]) <= set(remaining(tx))
    if friendlies_open and both_here and old.step in _DUELS:
        tx.then(KeepAsFriendly(ORGANISER, old.subject, _WINNERS[old.answer["winner"]]))
    else:
        text = no_friendly(tx, old) or _uncounted(tx, old, "it cannot be a friendly now")
        tx.log(EVERYONE, text, headline=True)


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
