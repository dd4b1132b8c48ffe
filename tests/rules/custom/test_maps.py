from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from forlorn.map.files import read_map
from forlorn.map.terrain import UNKNOWN, terrain_of
from forlorn.rules import reports
from forlorn.rules.catalogue import template_rules
from forlorn.rules.custom.blocks.armies.exploring import is_unexplored
from forlorn.rules.custom.blocks.maps import own_map
from forlorn.rules.custom.schema.ground import Ground
from forlorn.rules.custom.sentences.scene import home_of
from forlorn.rules.mechanics.territory.control import featured, features, flags_of
from forlorn.rules.tools.lab.places import places
from tests.rules.custom.club import definition, start
from tests.rules.custom.test_blocks import changed
from tests.rules.random_play.player import at_each_prompt, random_campaign
from tests.rules.table import refused

MINES = 'tiles.mine = { name = "Mine", per_player = 1 }\n'


def outlook(view, player):
    """The tiles at each number of steps from the player's own ground, and which are held."""
    held = {id for each in view.players for id in flags_of(view, each.id)}
    ring, seen, rings = set(flags_of(view, player)), set(), []
    while ring:
        rings.append(tuple(sorted((tuple(features(view, id)), id in held) for id in ring)))
        seen |= ring
        ring = {beside for id in ring for beside in view.map.neighbours(id)} - seen
    return tuple(rings)


@pytest.mark.parametrize(
    ("id", "players"),
    [*product(["land-grab"], range(2, 9)), *product(["kingdoms", "far-shore"], range(2, 7))],
)
def test_a_templates_map_gives_every_seat_the_same_start(id, players):
    view = start(template_rules(id).definition, players).view()
    assert len({outlook(view, player.id) for player in view.players}) == 1


@pytest.mark.parametrize("players", [5, 7, 12])
def test_bent_hexes_border_as_hexes_do(players):
    rules = replace(definition(""), map=Ground(radius=3, corner_homes=True))
    map = own_map(rules, players)
    borders = Counter(len(map.neighbours(id)) for id in map.territories)
    # The middle, the two inner rings, the rim and its corners.
    assert borders == Counter({players: 1}) + Counter({6: 3 * players, 4: 2 * players, 3: players})
    assert [len(map.neighbours(t.id)) for t in map.territories.values() if t.start] == [3] * players


@pytest.mark.parametrize("embedded", [True, False])
def test_a_map_from_the_editor_gets_homes_and_tiles_and_loses_another_games(embedded):
    map, rules = read_map("city"), definition(MINES)
    if embedded:
        club = start(replace(rules, map=Ground(kind="drawn", drawn=map.source)))
    else:
        club = start(rules, map=map)
    view = club.view()
    assert view.map.territories.keys() == map.territories.keys()
    assert [tuple(there) for there in featured(view).values() if there] == [("mine",)] * 2
    assert [len(flags_of(view, player.id)) for player in view.players] == [1, 1]
    club.end_turn()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (MINES + 'map.rows = ["@....@"]', "The map was laid out"),
        (MINES + "start.tiles = ['mine']", "The start was settled"),
        (MINES.replace("1", "2"), "the number of “Mine” cannot change"),
    ],
)
def test_what_acted_at_the_start_cannot_change_in_play(change, why):
    with refused(why):
        changed(start(MINES), change)


def test_the_lab_names_each_seat_by_its_home():
    club = start(template_rules("land-grab").definition, 3)
    homes = [home_of(club.view(), player.id) for player in club.view().players]
    assert places(club.campaign.view())[0].names == tuple(f"Start {home}" for home in homes)


def test_edges_and_new_tile_types_can_be_added_in_play():
    club = start(MINES)
    road = 'map = { rows = ["@...@"], borders = [{ edge = "road", along = ["A1", "B1"] }] }\n'
    changed(club, MINES + road + 'edges.road.name = "Road"\ntiles.fen.name = "Fen"')
    assert "Rule change. Tile types: added Fen." in club.log()


def test_plain_ground_never_looks_like_a_tile_type():
    places = template_rules("kingdoms").usual_map(6).territories.values()
    assert len({each.terrain for each in places}) > 3
    for tile in ("forest", "hills"):
        assert all((each.terrain == tile) == (tile in each.features) for each in places)


def test_ground_is_drawn_only_once_it_is_explored_and_then_as_what_was_found():
    campaign = random_campaign(template_rules("far-shore"), 1, players=4)
    view, seen = campaign.view(), set()
    for _ in at_each_prompt(campaign, 1):
        for id, terrain in terrain_of(view.map, reports.board(view).terrain).items():
            assert (terrain == UNKNOWN) == is_unexplored(view, id)
            assert (terrain == "swamp") == ("swamp" in features(view, id))
            seen.add(terrain)
    assert {UNKNOWN, "swamp", "jungle"} <= seen
