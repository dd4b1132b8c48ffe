"""The campaigns that are measured. Bots play them from a fixed seed, once in a run."""

import shutil
from collections import deque
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import MAX_PLAYERS, Entrant
from forlorn.campaign.records import EVERYONE, ORGANISER, PUBLIC
from forlorn.map.files import finished_map
from forlorn.map.terrain import usual_terrain
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS
from forlorn.rules.mechanics.territory.control import Flag, owners
from forlorn.rules.mechanics.turns.calendar import TURNS
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.map_checks.generator import generate
from tests.rules.shipped import FORLORN

AS_RELEASED = {
    "orders": "in_turn",
    "games_each": "any",
    "mismatch": "as_is",
    "battle_missions": "agreed",
}


@dataclass(frozen=True)
class Size:
    hexes: int = 100
    players: int = 8
    turn: int = 10
    phase: str = "battles"
    half_owned: bool = False  # by decree, as bots would need hundreds of turns
    plain: bool = False  # each world is one terrain throughout
    as_released: bool = False  # under the release's rules, so with its kinds of answer


USUAL = Size()
IN_TURN = Size(as_released=True)
LONG = Size(turn=100)
WIDE = Size(hexes=1000, players=MAX_PLAYERS)  # no campaign seats 80
VAST = Size(hexes=10_000, turn=1, phase="attendance", half_owned=True)
LARGER = {"turn 100": LONG, f"1,000 hexes, {MAX_PLAYERS} players": WIDE}


class Saves:
    def __init__(self, folder):
        self.folder = folder

    def path(self, size):
        name = f"{size.hexes}-{size.players}-{size.turn}-{size.phase}{'-plain' * size.plain}"
        path = self.folder / f"{name}{'-in-turn' * size.as_released}.forlorn"
        if not path.exists():
            with played(size) as campaign:
                campaign.save_as(path)
        return path

    def copy(self, size):
        """One to play on."""
        return Path(shutil.copy(self.path(size), self.scratch()))

    def open(self, size):
        return Campaign.open(self.copy(size), RULE_SETS, generator=Random(1))

    def scratch(self):
        return Path(mkdtemp())


def played(size):
    founding = Founding(
        name="The benchmark",
        rules=RULE_SETS[DEFAULT_RULES],
        map=finished_map(_map_table(size)),
        entrants=[Entrant(f"Army {seat + 1}") for seat in range(size.players)],
        options={TURNS.name: TURNS.high} | (AS_RELEASED if size.as_released else {}),
    )
    generator = Random(1)
    campaign = Campaign.found(founding, generator=generator)
    view, phases = campaign.view(), [phase.id for phase in founding.rules.phases]

    def there(asked):
        if view.turn < size.turn or asked.seat != PUBLIC:
            return False
        return view.turn > size.turn or phases.index(view.clock.phase) >= phases.index(size.phase)

    play(campaign, generator, there)
    if size.half_owned:
        campaign.enter("benchmark", ORGANISER, lambda runner: _share_half(runner.tx, generator))
    return campaign


def _map_table(size):
    table = generate(FORLORN, size.hexes, size.players, 1)
    if not size.plain:
        return table
    bodies = [
        replace(
            body,
            territories=[replace(t, terrain=usual_terrain(body.look)) for t in body.territories],
        )
        for body in table.bodies
    ]
    return replace(table, bodies=bodies, theme="space")  # with no theme, nature paints them


def _share_half(tx, generator):
    """Five provinces for each player, which grow until half the map is held."""
    held, every = dict(owners(tx)), list(tx.map.territories)
    capitals = generator.sample(every, 5 * len(tx.players))
    frontier = deque(zip(capitals, cycle(player.id for player in tx.players)))
    while len(held) < len(every) // 2:
        territory, player = frontier.popleft()
        if territory not in held:
            held[territory] = player
            tx.put(Flag(id=territory, audience=EVERYONE, owner=player, since=0))
            frontier.extend((other, player) for other in tx.map.neighbours(territory))
