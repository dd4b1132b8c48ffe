"""The features as data, and which of them work for a player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Annotated, Any, Final, Literal, TypeVar

from msgspec import Struct, convert

from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import Record, RuleData
from forlorn.campaign.view import View, indexed
from forlorn.map.model import Map
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import FEATURE_SYMBOLS, PROSPECTS, TERRITORY_NOTES
from forlorn.rules.mechanics.editable import editable, must_agree
from forlorn.rules.mechanics.territory.control import (
    Disruption,
    Flag,
    Site,
    control,
    featured,
    features,
    flags_of,
    owner,
    sites_of,
)
from forlorn.rules.mechanics.words import listed

FEATURES: Final = "Features"

T = TypeVar("T")
ForPlayer = Callable[[View, str], T]


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """The head of features.toml explains each key."""

    name: Annotated[str, editable(FEATURES, "Name", longest=60)]
    icon: str
    book: str = ""
    in_play: Annotated[bool, editable(FEATURES, "In play")] = True
    about: Annotated[str, editable(FEATURES, "On the map", optional=True)] = ""
    income: Annotated[int, editable(FEATURES, "RP a turn", 0, 100, needs="rp")] = 0
    points: Annotated[int, editable(FEATURES, "VP a turn", 0, 100, needs="vp")] = 0
    reminder: Annotated[str, editable(FEATURES, "On battle sheets", optional=True)] = ""
    scope: Literal["everywhere", "body", "territory"] = "everywhere"
    units: Annotated[int, editable(FEATURES, "Units to nominate", 0, 10)] = 0
    uses: Annotated[tuple[str, ...], editable(FEATURES, "Use")] = ()
    table: Annotated[Table | None, editable(FEATURES, "Table")] = None
    seize: Annotated[int, editable(FEATURES, "Bonus to seize", 0, 5)] = 0
    passage: bool = False
    vp_or_battle: Annotated[str, editable(FEATURES, "Dice for its VP")] = ""
    size: int = 1
    unique: bool = False
    territories: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        must_agree(self.name, self.about, r"\+(\d+) to seize", self.seize)
        must_agree(self.name, self.about, r"(\d*D\d+) VP", self.vp_or_battle)


class FeatureRules(Struct, frozen=True, forbid_unknown_fields=True):
    features: dict[str, Feature]
    own: dict[str, Feature] = {}  # the club's

    def __post_init__(self) -> None:
        self.features.update(self.own)

    @property
    def in_play(self) -> dict[str, Feature]:
        return {id: feature for id, feature in self.features.items() if feature.in_play}


class _FeatureData(Data[FeatureRules]):
    def _convert(self, view: View) -> FeatureRules:
        """Without those of another game's book."""
        whole, books = super()._convert(view), ("", *view.rules.books)
        played = {id: each for id, each in whole.features.items() if each.book in books}
        return FeatureRules(played, whole.own)

    def check_on(self, map: Map, body: dict[str, Any]) -> None:
        for feature in convert(body, FeatureRules).features.values():
            if lost := [each for each in feature.territories if each not in map.territories]:
                raise Refusal(f"{feature.name}: this map has no territory “{lost[0][:20]}”.")


FEATURE_RULES = _FeatureData("features", FeatureRules)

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


class _ByHolder:
    """What has been worked out for each player, until they gain or lose a feature."""

    def __init__(self, view: View) -> None:
        holders = control(view).holders
        self.holders = {territory: holders[territory] for territory in featured(view)}
        self.known: dict[str, Any] = {}

    def follow(self, territory: str, flag: Flag | None) -> None:
        if territory in self.holders:
            self.known.pop(self.holders[territory], None)
            self.holders[territory] = flag.owner if flag else ""
            self.known.pop(self.holders[territory], None)


def by_features_held(*sources: type[Record]) -> Callable[[ForPlayer[T]], ForPlayer[T]]:
    """As `common_for`, where the only flags that matter are that player's own, on features."""

    def decorate(work_out: ForPlayer[T]) -> ForPlayer[T]:
        index = indexed(Flag, _ByHolder, Site, Disruption, RuleData, *sources)

        @wraps(work_out)
        def recall(view: View, player: str) -> T:
            known: dict[str, T] = index(view).known
            if player not in known:
                known[player] = work_out(view.public(), player)
            return known[player]

        return recall

    return decorate


@by_features_held()
def working(view: View, player: str) -> Mapping[str, Sequence[str]]:
    """For each feature, a territory for every complete, undisrupted one that the player holds."""
    kinds, sites = FEATURE_RULES(view).features, featured(view)
    parts: dict[str, list[str]] = {}
    disrupted = [each.id for each in view.all(Disruption)]
    for flag in flags_of(view, player):
        if flag in sites and flag not in disrupted:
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
    if not features(view, territory) or module not in view.rules.modules:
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
    kinds = FEATURE_RULES(view).features
    for territory, there in featured(view).items():
        for id in there:
            if id in kinds:
                yield territory, Symbol(kinds[id].name, kinds[id].icon)


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    for feature in features_at(view, territory):
        yield Note(feature.name, summary(view, feature), label="Feature", icon=feature.icon)
