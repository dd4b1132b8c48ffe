"""What leading at a location brings to battles there."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.view import View
from forlorn.rules.games.locations.control import leader
from forlorn.rules.games.locations.places import (
    COTANN,
    DRADA,
    LOCATION_RULES,
    UNDERGROUND_TURN,
    VOSCH,
)
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.teams.team import Team, team_of

module = Module()


def armorium_holder(view: View) -> Team | None:
    if view.turn <= UNDERGROUND_TURN:
        return None
    return leader(view, DRADA, lambda turn: turn == UNDERGROUND_TURN)


def benefits(view: View) -> Iterator[tuple[Team | None, Edge]]:
    """Each of them, with the side that has it now."""
    at_dawn = leader(view, VOSCH, lambda turn: turn < view.turn)
    for key, place, side, expires in (
        ("tank", VOSCH, at_dawn, "This turn"),
        ("recycling", VOSCH, leader(view, VOSCH), "While you lead"),
        ("spaceport", COTANN, leader(view, COTANN), "While you lead"),
        ("armorium", DRADA, armorium_holder(view), "For good"),
    ):
        note = LOCATION_RULES(view).benefits[key]
        edge = Edge(
            key=key,
            title=f"{note.title} at {place}",
            name=note.title,
            text=note.text,
            icon=note.icon,
            expires=expires,
            territory=place,
            table=LOCATION_RULES(view).tables.get(key),
        )
        yield side, edge


@module.adds(EDGES)
def _edges(view: View, player: str) -> Iterator[Edge]:
    mine = team_of(view, player)
    return (edge for side, edge in benefits(view) if side and side == mine)
