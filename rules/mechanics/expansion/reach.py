"""How far from their own ground a player may claim or challenge."""

from collections.abc import Collection, Iterable
from typing import Literal

from forlorn.campaign.view import View
from forlorn.rules.mechanics.territory.control import flags_of

Span = Literal["adjacent", "world", "anywhere"]


def within_reach(
    view: View, player: str, span: Span, through: Iterable[str] = ()
) -> Collection[str]:
    """One who holds nothing may try anywhere. The ground of those in `through` counts as theirs."""
    if span == "anywhere" or not (flags := list(flags_of(view, player))):
        return view.map.territories
    for ally in through:
        flags += flags_of(view, ally)
    if span == "adjacent":
        return set().union(*map(view.map.neighbours, flags))
    territories = view.map.territories
    return set().union(*map(view.map.on_body, {territories[flag].body for flag in flags}))
