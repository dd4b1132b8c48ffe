"""What leading at a location brings to battles there."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.records import Clock, RuleData
from forlorn.campaign.view import View, common
from forlorn.rules.games.locations.control import Contest, leader
from forlorn.rules.games.locations.places import (
    COTANN,
    DRADA,
    LOCATION_RULES,
    UNDERGROUND_TURN,
    VOSCH,
)
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.features.benefits import feature_edge
from forlorn.rules.mechanics.teams.team import Team, team_of
from forlorn.rules.mechanics.territory.control import Site, featured
from forlorn.rules.mechanics.territory.features import FEATURE_RULES

module = Module()


def armorium_holder(view: View) -> Team | None:
    if view.turn <= UNDERGROUND_TURN:
        return None
    return leader(view, DRADA, lambda turn: turn == UNDERGROUND_TURN)


@common(Contest, Team, Clock, Site, RuleData)
def benefits(view: View) -> Sequence[tuple[Team | None, Edge]]:
    """Each of them, with the side that has it now."""
    return list(_benefits(view))


def _benefits(view: View) -> Iterator[tuple[Team | None, Edge]]:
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
    kinds = FEATURE_RULES(view).features
    for place, there in featured(view).items():
        for id in (id for id in there if id in kinds and kinds[id].reminder):
            edge = feature_edge(view, id, kinds[id], [place])
            yield leader(view, place), replace(edge, expires="While you lead")


@module.adds(EDGES)
def _edges(view: View, player: str) -> Iterator[Edge]:
    mine = team_of(view, player)
    return (edge for side, edge in benefits(view) if side and side == mine)
