"""Without detachments, every battle is fought by whole armies of one size."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Option
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED, POINTS
from forlorn.rules.mechanics.mega_battles.hooks import AFTERWARDS

ARMY_POINTS = Option("army_points", "Points in an army", 1850, low=100, high=20_000)

module = Module(options=[ARMY_POINTS])


@module.adds(POINTS)
def _points(view: View, battle: Battle, player: str) -> Iterator[int]:
    yield int(ARMY_POINTS(view))


@module.adds(FIELDED)
def _fielded(view: View, battle: Battle, player: str) -> Iterator[Note]:
    yield Note("The whole army", aside=f"{ARMY_POINTS(view):,} pts", icon="tank")


@module.adds(AFTERWARDS)
def _new_lists(view: View) -> Iterator[str]:
    yield "Army lists may change."
