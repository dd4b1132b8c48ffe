"""The five locations on the map, in the standings and on a briefing."""

from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.order_text.paper import OrderLine
from forlorn.campaign.view import View
from forlorn.rules.games.locations.benefits import benefits
from forlorn.rules.games.locations.control import CONTROL, leader, leads, points_at
from forlorn.rules.games.locations.drada import attackers_underground
from forlorn.rules.games.locations.ground import traits
from forlorn.rules.games.locations.places import DRADA, DRAKKAS, LOCATION_RULES, UNDERGROUND_TURN
from forlorn.rules.games.locations.terms import Terms
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.teams.team import team_of, teams
from forlorn.rules.mechanics.words import listed

module = Module()


@module.adds(hooks.SCORES)
def _scores(view: View, player: str) -> Iterator[tuple[Column, int]]:
    side = team_of(view, player)
    yield Column("Leads", of_team=True), len(leads(view, side)) if side else 0
    yield Column("CP", CONTROL), view.total(player, CONTROL)


@module.adds(hooks.FEATURE_SYMBOLS)
def _symbols(view: View) -> Iterator[tuple[str, Symbol]]:
    return (
        (id, Symbol(place.kind, place.icon)) for id, place in LOCATION_RULES(view).places.items()
    )


def _lead(view: View, territory: str) -> Note:
    ahead = leader(view, territory)
    points = sorted((points_at(view, side, territory) for side in teams(view)), reverse=True)
    return Note(
        f"Led by {ahead.name}" if ahead else "Level",
        label="Control",
        aside="–".join(map(str, points)),
        player=ahead.id if ahead else "",
        icon="" if ahead else "equal",
    )


def _in_force(view: View, territory: str) -> list[Note]:
    """The rules of a battle that is arranged there now."""
    if territory == DRADA and (side := attackers_underground(view)):
        text = f"{side.name} attack, and the defender has two thirds of their points."
        return [Note("Underground", text, icon="stairs-down")]
    terms = Terms(id="", audience=(), ruined=territory == DRAKKAS)
    return list(traits(view, territory, terms))


@module.adds(hooks.TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    place = LOCATION_RULES(view).places[territory]
    yield _lead(view, territory)
    yield Note(place.kind, label="Feature", icon=place.icon)
    yield from (replace(note, label="Rule") for note in _in_force(view, territory))
    if territory == DRADA and view.turn < UNDERGROUND_TURN:
        text = f"Whoever leads here attacks underground in turn {UNDERGROUND_TURN}."
        yield Note("The vaults", text, label="Lead", icon="stairs-down")
    for side, edge in benefits(view):
        if edge.territory == territory and (side or territory != DRADA):
            yield Note(edge.name, edge.text, label="Lead", player=side.id if side else "")


@module.adds(hooks.EPILOGUE)
@module.adds(hooks.BRIEFING_SECTIONS)
def _locations(view: View) -> Iterator[Section]:
    notes = []
    for id, territory in view.map.territories.items():
        lead = _lead(view, id)
        title = f"{territory.name or id}: {lead.title[0].lower()}{lead.title[1:]}"
        rules = f"{listed(note.title for note in _in_force(view, id))}."
        notes.append(
            replace(lead, title=title, text="" if view.clock.finished else rules, label="")
        )
    yield Section("The five locations", tuple(notes))


@module.adds(hooks.ORDERS)
def _orders(view: View, turn: int) -> Iterator[OrderLine]:
    phases = [phase.id for phase in view.rules.phases]
    if turn > view.turn or phases.index(view.clock.phase) <= phases.index("arranging"):
        yield OrderLine("Whom you will fight", "anyone on the other side")
        yield OrderLine("Where", boxes=tuple(view.map.territories))
