"""Each world's battlefield rules."""

from collections.abc import Iterator

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Data, Module
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.battles.battle import Battle
from forlorn.rules.core.ground import body_of
from forlorn.rules.core.tables import Table
from forlorn.rules.reports.battle_sheet import table_roll
from forlorn.rules.reports.questions import BATTLEFIELD, TABLE_ROLLS, TERRITORY_NOTES
from forlorn.rules.reports.sheets import TableRoll


class World(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    title: str = ""
    rule: str = ""
    table: Table | None = None
    order: int = 0


class WorldBook(Struct, frozen=True, forbid_unknown_fields=True):
    worlds: dict[str, World]


BOOK = Data("worlds", WorldBook)

module = Module(data=[BOOK])


def unknown_worlds(map: Map, _players: int) -> Iterator[str]:
    known = BOOK.shipped().worlds
    for body in map.bodies.values():
        if body.rules and body.rules not in known:
            yield f"{body.name} has unknown rules, “{body.rules}”. Use: {', '.join(known)}."


def _world(view: View, territory: str) -> World | None:
    return BOOK(view).worlds.get(view.map.bodies[body_of(view, territory)].rules)


@module.adds(BATTLEFIELD)
def _rules(view: View, territory: str) -> Iterator[Note]:
    if (world := _world(view, territory)) and world.rule:
        yield Note(world.title, world.rule, label="Planet", icon="earth")


@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    if world := _world(view, territory):
        title = world.title or "No special rules"
        yield Note(title, world.rule or world.about, label="Planet", icon="earth")


@module.adds(TABLE_ROLLS)
def _rolls(view: View, battle: Battle) -> Iterator[tuple[int, TableRoll]]:
    if (world := _world(view, battle.territory)) and world.table:
        yield world.order, table_roll(world.table)
