"""Secret bids, and the rolls for turn order."""

from collections.abc import Iterator
from typing import ClassVar

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.rules.games.treachery.companion.secrets import keep, reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.turns.calendar import lowest_first


class Bid(TableQuestion, frozen=True, tag="treachery.bid"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Turn order"

    def prompt(self, play: TablePlay) -> Form:
        highest, held = play.rules.highest_bid, play.state.command[self.actor]

        def preview(answer: Answer) -> Iterator[Note]:
            left = f"You will have {held - answer['bid']} CP left."
            yield Note(f"You roll {1 + answer['bid']}D6", left, icon="dice-multiple")

        limit = f"A bid is at most {highest} CP, and you have {held}."
        return Form(
            title="your bid",
            text="Each CP buys one more die. The highest single die takes the first turn.",
            fields=[Number(key="bid", label="Bid", unit="CP", high=min(highest, held), help=limit)],
            confirm="Bid",
            preview=preview,
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        keep(play, "bid", self.actor, f"{answer['bid']} CP", answer["bid"])


def roll_turn_order(play: TablePlaying) -> None:
    tx = play.view
    bids = {player: secret.number for player, secret in reveal(play, "bid").items()}
    best = {}
    for player, bid in bids.items():
        purpose = f"{tx.name(player)} rolls for turn order"
        best[player] = max(play.throw(f"{1 + bid}D6", purpose, player))
        text = f"{tx.name(player)} bid {bid} CP, and their best die is {best[player]}."
        play.log(text, player, roll="Turn order")
    order = lowest_first(tx, bids, lambda each: (-best[each], -bids[each]), "Turn order roll-off")
    play.update(order=tuple(order))
    play.add("command", {player: -bid for player, bid in bids.items()})
    play.log(f"the turn order is {', '.join(map(tx.name, order))}.")
