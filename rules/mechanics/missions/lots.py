"""Drawing one of any number of missions evenly, with ordinary dice."""

from collections.abc import Sequence
from functools import cache
from itertools import count

from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction


def draw(tx: Transaction, names: Sequence[str], purpose: str, subject: str) -> int:
    """Its place in the list. Each has an equal run of throws, and any left over is thrown again."""
    if len(names) == 1:
        return 0
    dice = _dice(len(names))
    share: int = 6**dice // len(names)
    used = share * len(names)
    key = [(_span(dice, n * share, (n + 1) * share - 1), name) for n, name in enumerate(names)]
    if used < 6**dice:
        key.append((_span(dice, used, 6**dice - 1), "Throw again"))
    while True:
        faces = tx.throw(EVERYONE, f"{dice}D6", purpose, by=ORGANISER, subject=subject, key=key)
        number: int = sum((face - 1) * 6**place for place, face in enumerate(reversed(faces)))
        if number < used:
            return number // share


@cache
def _span(dice: int, first: int, last: int) -> str:
    ends = (" then ".join(str(n // 6**d % 6 + 1) for d in range(dice)[::-1]) for n in (first, last))
    return ("–" if dice == 1 else ", to ").join(dict.fromkeys(ends))


def how_drawn(missions: int) -> str:
    if missions == 1:
        return "The pool has only one mission"
    dice = (
        "A D6 picks" if missions <= 6 else f"{_dice(missions)} D6, read in the order thrown, pick"
    )
    return f"{dice} evenly among the {missions} in the pool"


def _dice(lots: int) -> int:
    return next(dice for dice in count(1) if 6**dice >= lots)
