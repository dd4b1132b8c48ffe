"""Who acts: the order of play."""

from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.rules.custom.sentences.amounts import worth
from forlorn.rules.custom.sentences.scene import Scene, defined
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.calendar import lowest_first
from forlorn.rules.mechanics.words import listed


class OrderOfPlay(Record, frozen=True, kw_only=True, tag="custom.order"):
    period: str  # the turn, or the turn and phase, that it holds for
    players: tuple[str, ...]


def order_of_play(tx: Transaction) -> list[str]:
    """Those who are present. It may roll, the first time that it is needed."""
    rules, here = defined(tx).who_acts, present(tx)
    period = f"{tx.turn}/{tx.clock.phase if rules.lasts == 'phase' else ''}"
    if (kept := tx.find(OrderOfPlay, "")) and kept.period == period:
        return [player for player in dict.fromkeys([*kept.players, *here]) if player in here]
    keys = () if tx.turn <= 1 and rules.first_turn == "at_random" else rules.order

    def precedence(player: str) -> tuple[int, ...]:
        scene = Scene(player)
        return tuple(worth(tx, k.by, scene) * (1 if k.first == "least" else -1) for k in keys)

    order = lowest_first(tx, here, precedence, "Roll-off for the order of play")
    tx.put(OrderOfPlay(id="", audience=EVERYONE, period=period, players=tuple(order)))
    if order:
        tx.log(EVERYONE, f"The order of play is {listed(map(tx.name, order))}.")
    return order
