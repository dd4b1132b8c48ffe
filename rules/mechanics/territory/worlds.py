"""Each world's battlefield rules."""

from collections.abc import Iterator

from msgspec import Struct

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.hooks import BATTLEFIELD, SCENE, TERRITORY_NOTES
from forlorn.rules.mechanics.territory.control import body_of


class World(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    title: str = ""
    rule: str = ""
    table: Table | None = None
    order: int = 0


class WorldRules(Struct, frozen=True, forbid_unknown_fields=True):
    worlds: dict[str, World]


WORLD_RULES = Data("worlds", WorldRules)

module = Module(data=[WORLD_RULES])


def unknown_worlds(map: Map, _players: int) -> Iterator[str]:
    known = WORLD_RULES.shipped().worlds
    for body in map.bodies.values():
        if body.rules and body.rules not in known:
            yield f"{body.name} has unknown rules, “{body.rules}”. Use: {', '.join(known)}."


def world_of(view: View, territory: str) -> World | None:
    return WORLD_RULES(view).worlds.get(view.map.bodies[body_of(view, territory)].rules)


@module.adds(BATTLEFIELD)
def _rules(view: View, territory: str) -> Iterator[Note]:
    if (world := world_of(view, territory)) and world.rule:
        yield Note(world.title, world.rule, label="Planet", icon="earth")


@module.adds(SCENE)
def _scene(view: View, territory: str) -> Iterator[Note]:
    if world := world_of(view, territory):
        name = view.map.bodies[body_of(view, territory)].name
        yield Note(name, world.about, label="Planet", icon="earth")


@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    yield from _rules(view, territory)
    yield from _scene(view, territory)
