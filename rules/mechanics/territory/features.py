"""The features as data, and which of them work for a player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import RuleData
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
    owner,
    sites_of,
)
from forlorn.rules.mechanics.words import listed


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """The head of features.toml explains each key."""

    name: str
    icon: str
    about: str = ""
    income: int = 0
    points: int = 0
    reminder: str = ""
    scope: Literal["everywhere", "body", "territory"] = "everywhere"
    units: int = 0
    uses: tuple[str, ...] = ()
    table: Table | None = None
    seize: int = 0
    passage: bool = False
    vp_or_battle: str = ""
    size: int = 1
    unique: bool = False


class FeatureRules(Struct, frozen=True, forbid_unknown_fields=True):
    features: dict[str, Feature]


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
    kinds, sites = FEATURE_RULES(view).features, featured(view)
    parts: dict[str, list[str]] = {}
    for flag in flags_of(view, player):
        if flag in sites and not is_disrupted(view, flag):
            for feature in sites[flag]:
                parts.setdefault(feature, []).append(flag)
    # Every second gate hex, or third asteroid, completes one.
    return {
        id: flags[size - 1 :: size]
        for id, flags in parts.items()
        if id in kinds and len(flags) >= (size := kinds[id].size)
    }


def features_at(view: View, territory: str) -> Iterator[Feature]:
    kinds = FEATURE_RULES(view).features
    return (kinds[id] for id in features(view, territory) if id in kinds)


def feature_income(view: View, territory: str) -> int:
    """A feature in several parts pays once, when it is complete."""
    if module not in view.rules.modules:
        return 0
    kinds = FEATURE_RULES(view).features
    return sum(
        kinds[id].income
        for id in features(view, territory)
        if id in kinds
        and (kinds[id].size == 1 or territory in working(view, owner(view, territory)).get(id, ()))
    )


def earnings(view: View, feature: Feature) -> str:
    """Such as "2 RP and 1 VP", in the currencies that this rule set has."""
    amounts = {"rp": feature.income, "vp": feature.points}
    paid = (id for id in amounts if amounts[id] and id in view.rules.currencies)
    return listed(f"{amounts[id]} {id.upper()}" for id in paid)


def summary(view: View, feature: Feature) -> str:
    pays, about = earnings(view, feature), feature.about or feature.reminder
    return f"{pays} a turn. {about}".strip() if pays else about


@module.adds(FEATURE_SYMBOLS)
def _symbols(view: View) -> Iterator[tuple[str, Symbol]]:
    for territory in view.map.territories:
        for feature in features_at(view, territory):
            yield territory, Symbol(feature.name, feature.icon)


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    for feature in features_at(view, territory):
        yield Note(feature.name, summary(view, feature), label="Feature", icon=feature.icon)
