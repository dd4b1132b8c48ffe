"""Where, and whom, one player may challenge."""

from collections.abc import Container, Iterable, Mapping
from typing import Final

from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.challenges.hooks import CANNOT_DEFEND, SPARED
from forlorn.rules.mechanics.expansion.hooks import FREE_PASSAGE
from forlorn.rules.mechanics.expansion.reach import Span, within_reach
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.teams.friends import friends_of
from forlorn.rules.mechanics.territory.control import control
from forlorn.rules.mechanics.territory.hooks import CLOSED
from forlorn.rules.mechanics.turns.attendance import away_reason, is_absent

_TOO_FAR: Final = {
    "adjacent": "Out of reach: it must border a territory of yours.",
    "world": "Out of reach: you need a flag on that world, or a working spaceport.",
}


def excuse(view: View, player: str, rival: str) -> str:
    """Why the player may not go for this rival or their ground, or ""."""
    return _excuse(view, player, rival, friends_of(view, player))


def _excuse(view: View, player: str, rival: str, friends: Container[str]) -> str:
    if rival in friends:
        return "It is yours already." if rival == player else f"{view.name(rival)} is on your side."
    if is_absent(view, rival):
        return away_reason(view, rival)
    reasons = CANNOT_DEFEND(view, rival)
    return reasons[0] if reasons else ""


class Reach:
    def __init__(
        self, view: View, player: str, span: Span = "world", through: Iterable[str] = ()
    ) -> None:
        self.view, self.player, self.holders = view, player, control(view).holders
        self.span: Span = "anywhere" if FREE_PASSAGE(view, player) else span
        self.within = within_reach(view, player, self.span, through)
        closed = {
            battle.territory: f"{view.map.called(battle.territory)} is already being fought over."
            for battle in view.all(Battle)
            if battle.territory and battle.stage != "settled"
        }
        closed.update(SPARED(view, player) + CLOSED(view, player))
        self.closed: Mapping[str, str] = closed
        friends = friends_of(view, player)
        self.excused = {
            p.id: why for p in view.players if (why := _excuse(view, player, p.id, friends))
        }

    def too_far(self, territory: str) -> str:
        return "" if territory in self.within else worded(self.view, _TOO_FAR[self.span])

    def shut(self, territory: str) -> str:
        """Why the player may not go for it, held or not, or ""."""
        if (holder := self.holders[territory]) == self.player:
            return "It is yours already."
        return self.too_far(territory) or self.closed.get(territory) or self.excused.get(holder, "")

    def fault(self, territory: str) -> str:
        """Where a challenge is only for a rival's ground."""
        if self.holders[territory]:
            return self.shut(territory)
        return worded(self.view, "Nobody holds it: a challenge is for a rival's territory.")

    def targets(self) -> list[str]:
        """Every territory that has no fault."""
        spared, within, closed = {"", self.player, *self.excused}, self.within, self.closed
        return [
            territory
            for territory, holder in self.holders.items()
            if holder not in spared and territory in within and territory not in closed
        ]
