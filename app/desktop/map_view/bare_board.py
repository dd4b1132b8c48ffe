"""How a map looks with nobody on it."""

from functools import cache
from typing import Final

from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.display.board import Board, Symbol
from forlorn.rules.mechanics.territory import worlds
from forlorn.rules.mechanics.territory.features import FEATURE_RULES

START: Final = Symbol("Start position", "flag-variant")


@cache
def feature_symbols() -> dict[str, Symbol]:
    """Every feature that a map may have."""
    features = FEATURE_RULES.shipped().features
    return {id: Symbol(each.name, each.icon) for id, each in features.items()} | {
        id: Symbol(name, icon)
        for rules in RULE_SETS.values()
        for id, name, icon in rules.map_needs.landmarks
    }


def planet_rules() -> dict[str, str]:
    """The title of each set of battlefield rules that a body may have."""
    return {
        id: each.title or "Open skies" for id, each in worlds.WORLD_RULES.shipped().worlds.items()
    }


def bare_board(map: Map, rules: RuleSet | None = None) -> Board:
    own = {id: Symbol(name, icon) for id, name, icon in rules.map_needs.landmarks} if rules else {}
    symbols, places = feature_symbols() | own, map.territories.items()
    return Board(
        features={
            id: tuple(symbols.get(kind) or Symbol(kind, "help") for kind in each.features)
            for id, each in places
            if each.features
        },
        marks={id: (START,) for id, each in places if each.start},
        yields={id: each.yields for id, each in places if each.yields != 1},
    )
