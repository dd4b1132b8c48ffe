"""Secret bids, and the rolls for turn order."""

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Number
from forlorn.rules.games.treachery.companion.secrets import reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying
from forlorn.rules.mechanics.turns.calendar import lowest_first


def bid_field(play: TablePlay, player: str) -> Number:
    highest, held = play.rules.highest_bid, play.state.command[player]
    about = (
        f"A bid is at most {highest} CP, and you have {held}. Each buys one more die, and the "
        "highest single die takes the first turn."
    )
    return Number(key="bid", label="Bid", unit="CP", high=min(highest, held), help=about)


def bid_note(play: TablePlay, player: str, bid: int) -> Note:
    left = f"You will have {play.state.command[player] - bid} CP left."
    return Note(f"You roll {1 + bid}D6", left, icon="dice-multiple")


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
