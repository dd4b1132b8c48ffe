"""The features as data, and which of them work for a player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.campaign.records import RuleData
from forlorn.campaign.ruleset import Data, Module
from forlorn.campaign.view import View, common_for
from forlorn.map.model import Map
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import FEATURE_SYMBOLS, PROSPECTS, TERRITORY_NOTES
from forlorn.rules.mechanics.territory.control import (
    Disruption,
    Flag,
    Site,
    control,
    featured,
    features,
    flags_of,
    is_disrupted,
    sites_of,
)


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    about: str
    battle: str = ""
    scope: Literal["everywhere", "body", "territory"] = "everywhere"
    units: int = 0
    uses: tuple[str, ...] = ()
    table: Table | None = None
    seize: int = 0
    income: str = ""
    size: int = 1
    unique: bool = False


class FeatureRules(Struct, frozen=True, forbid_unknown_fields=True):
    features: dict[str, Feature]
    ruins: Table


FEATURE_RULES = Data("features", FeatureRules)

module = Module(data=[FEATURE_RULES])


def unknown_features(map: Map, _players: int) -> Iterator[str]:
    known = FEATURE_RULES.shipped().features
    for territory in map.territories.values():
        for id in territory.features:
            if id not in known:
                yield f"{territory.id} has an unknown feature, “{id}”. Use: {', '.join(known)}."


def held(view: View, player: str, feature: str) -> list[str]:
    """The player's territories that have this feature, working or not."""
    holders = control(view).holders
    return [each for each in sites_of(view, feature) if holders[each] == player]


@common_for(Flag, Site, Disruption, RuleData)
def working(view: View, player: str) -> Mapping[str, Sequence[str]]:
    """For each feature, a territory for every complete, undisrupted one that the player holds."""
    book, sites = FEATURE_RULES(view).features, featured(view)
    parts: dict[str, list[str]] = {}
    for flag in flags_of(view, player):
        if flag in sites and not is_disrupted(view, flag):
            for feature in sites[flag]:
                parts.setdefault(feature, []).append(flag)
    # Every second gate hex, or third asteroid, completes one.
    return {
        id: flags[size - 1 :: size]
        for id, flags in parts.items()
        if id in book and len(flags) >= (size := book[id].size)
    }


def features_at(view: View, territory: str) -> Iterator[Feature]:
    book = FEATURE_RULES(view).features
    return (book[id] for id in features(view, territory) if id in book)


@module.adds(FEATURE_SYMBOLS)
def _symbols(view: View) -> Iterator[tuple[str, Symbol]]:
    for territory in view.map.territories:
        for feature in features_at(view, territory):
            yield territory, Symbol(feature.name, feature.icon)


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    for feature in features_at(view, territory):
        yield Note(feature.name, feature.about, label="Feature", icon=feature.icon)
