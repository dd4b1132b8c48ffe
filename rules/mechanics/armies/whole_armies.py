"""Without detachments, every battle is fought by whole armies of one size."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Option
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.hooks import EXTRA_POINTS
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED, POINTS
from forlorn.rules.mechanics.mega_battles.hooks import AFTERWARDS

ARMY_POINTS = Option("army_points", "Points in an army", 1850, low=100, high=20_000)

module = Module(options=[ARMY_POINTS])


def _size(view: View, battle: Battle, player: str) -> int:
    size = int(ARMY_POINTS(view))
    for bonus in EXTRA_POINTS(view, battle, player):
        size += bonus.amount
    return max(ARMY_POINTS.low, size)


@module.adds(POINTS)
def _points(view: View, battle: Battle, player: str) -> list[int]:
    return [_size(view, battle, player)]


@module.adds(FIELDED)
def _fielded(view: View, battle: Battle, player: str) -> Iterator[Note]:
    why = ", ".join(f"{x.reason} {x.amount:+,}" for x in EXTRA_POINTS(view, battle, player))
    yield Note("The whole army", why, aside=f"{_size(view, battle, player):,} pts", icon="tank")


@module.adds(AFTERWARDS)
def _new_lists(view: View) -> Iterator[str]:
    yield "Army lists may change."
