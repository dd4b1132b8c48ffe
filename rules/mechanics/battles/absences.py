"""A carried battle cannot carry again, so the organiser settles one whose player is away."""

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, announce, summary
from forlorn.rules.mechanics.battles.entry import forfeits, open_battles, unplayed_result
from forlorn.rules.mechanics.turns.attendance import is_absent
from forlorn.rules.mechanics.turns.hooks import MARKED_AWAY
from forlorn.rules.mechanics.words import listed

module = Module()


@module.on(MARKED_AWAY)
def _ask_after_their_battles(tx: Transaction) -> None:
    tx.then(*(SettleCarried(ORGANISER, battle.id) for battle in open_battles(tx)))


class SettleCarried(Question, frozen=True, tag="battles.carried"):
    battle: str

    def ask(self, view: View) -> Choose | None:
        battle = view.get(Battle, self.battle)
        away = [side for side in battle.sides if is_absent(view, side)]
        if battle.result or not away:
            return None
        return Choose(
            title=f"What becomes of battle {battle.number}?",
            text=(
                f"{battle.title} cannot carry over again, and {listed(map(view.name, away))} "
                f"will miss this {view.rules.turn_word}."
            ),
            topic="Unplayed battles",
            territory=battle.territory,
            players=battle.sides,
            choices=[
                *(each for each in forfeits(view, battle) if each.player not in away),
                Choice("play", "Play it all the same", "It stays on both briefings"),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = tx.get(Battle, self.battle)
        if answer == "play":
            announce(
                tx,
                battle,
                f"Battle {battle.number} is still to be played this {tx.rules.turn_word}.",
            )
            return
        # It stays open until the Battles phase, so that its ground and forces stay locked.
        battle = tx.update(battle, result=unplayed_result(battle, answer))
        announce(tx, battle, f"Battle {battle.number} is off: {summary(tx, battle)}.")
