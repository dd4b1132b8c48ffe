"""The features, sentences and missions that a club adds to a shipped game."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Final, Literal, Protocol, cast

import msgspec
from msgspec import Meta

from forlorn import resources
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Text
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.mechanics.missions import checking, wording
from forlorn.rules.mechanics.missions.scenario import shelves
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.words import count, listed

FEATURES: Final = "features.own"
SENTENCES: Final = "own"
MISSIONS: Final = "missions"
MOST_FEATURES: Final = 50
SCOPES: Final = {
    "everywhere": "In all its holder's battles",
    "body": "In battles on its world",
    "territory": "In battles for its territory",
}
_WORDS: Final = {"name": 60, "about": 2000, "reminder": 2000}

House = Mapping[str, Any]


class Sentences(Protocol):
    """The rule data that holds them. The layer above knows what they mean."""

    def check_form(self, rules: RuleSet, written: Any) -> dict[str, Any]: ...

    def check_sense(self, rules: RuleSet, house: House) -> None: ...

    def in_english(self, rules: RuleSet, house: House) -> list[tuple[str, str]]: ...


class OwnFeature(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The keys of a `Feature` that need no code."""

    name: str
    icon: str
    about: str = ""
    income: Annotated[int, Meta(ge=0, le=100)] = 0
    points: Annotated[int, Meta(ge=0, le=100)] = 0
    reminder: str = ""
    scope: Literal["everywhere", "body", "territory"] = "everywhere"
    units: Annotated[int, Meta(ge=0, le=10)] = 0
    seize: Annotated[int, Meta(ge=0, le=5)] = 0
    territories: Annotated[list[str], Meta(max_length=200)] = []


def check_missions(rules: RuleSet, written: Any) -> dict[str, Any]:
    return {} if written == {} else checking.check_missions(shelves(rules), written)


def sentences_of(rules: RuleSet) -> Sentences | None:
    return cast(Sentences | None, rules.data.get(SENTENCES))


def check_features(written: Any) -> dict[str, Any]:
    if not isinstance(written, dict) or len(written) > MOST_FEATURES:
        raise Refusal(f"it is a table of at most {MOST_FEATURES} features, each under its id.")
    checked = {}
    for id, plain in written.items():
        try:
            checked[id] = _check_feature(id, msgspec.convert(plain, OwnFeature))
        except (msgspec.ValidationError, Refusal) as error:
            raise Refusal(f"“{id[:40]}”: {str(error)[:200].replace('$.', '')}") from None
    return checked


def _check_feature(id: str, feature: OwnFeature) -> Any:
    if not re.fullmatch("[a-z][a-z0-9_]{0,39}", id):
        raise Refusal("an id is small letters, digits and _.")
    if id in (*FEATURE_RULES.shipped().features, "none"):
        raise Refusal("that id is taken.")
    for key, longest in _WORDS.items():
        box = Text(key=key, label=key, longest=longest, lines=1 + (key != "name"))
        setattr(feature, key, box.check(getattr(feature, key)))
    if not feature.name:
        raise Refusal("it needs a name.")
    if feature.icon not in resources.icon_codes():
        raise Refusal(f"there is no icon “{feature.icon[:40]}”.")
    feature.territories = list(dict.fromkeys(map(str.strip, feature.territories)))
    return msgspec.to_builtins(feature)


def check_together(rules: RuleSet, house: House) -> None:
    """What depends on more than one setting."""
    for feature in house.get(FEATURES, {}).values():
        if feature.get("income") and "rp" not in rules.currencies:
            raise Refusal(f"{feature['name']} cannot pay an income: {rules.title} has no RP.")
        if feature.get("points") and "vp" not in rules.currencies:
            raise Refusal(f"{feature['name']} cannot score: {rules.title} has no VP.")
    if (written := sentences_of(rules)) and house[SENTENCES]:
        written.check_sense(rules, house)


def feature_names(house: House) -> dict[str, str]:
    """Those that are in play, by id."""
    keys = {id: f"features.features.{id}" for id in FEATURE_RULES.shipped().features}
    usual = {id: house[f"{key}.name"] for id, key in keys.items() if house.get(f"{key}.in_play")}
    return usual | {id: feature["name"] for id, feature in house.get(FEATURES, {}).items()}


def in_words(rules: RuleSet, house: House, key: str) -> list[tuple[str, str]]:
    """The name and words of each feature, mission or sentence."""
    if key == MISSIONS:
        return wording.in_words(shelves(rules), house[key]) if house[key] else []
    if key == SENTENCES:
        written = sentences_of(rules)
        return written.in_english(rules, house) if written and house[key] else []
    features = house.get(key, {}).values()
    return [(each["name"], " ".join(gives(each)) or "It gives nothing.") for each in features]


def gives(feature: Mapping[str, Any]) -> Iterator[str]:
    """All that these keys of a feature say, in sentences."""
    amounts = {"RP": feature.get("income"), "VP": feature.get("points")}
    if pays := listed(f"{amount} {currency}" for currency, amount in amounts.items() if amount):
        yield f"{pays} a turn."
    yield from filter(None, [feature.get("about")])
    if (seize := feature.get("seize")) and f"+{seize} to seize" not in feature.get("about", ""):
        yield f"+{seize} to seize the initiative."
    if (dice := feature.get("vp_or_battle")) and f"{dice} VP" not in feature.get("about", ""):
        yield f"Each turn, {dice} VP or its use in battle."
    if reminder := feature.get("reminder"):
        yield f"{SCOPES[feature.get('scope', 'everywhere')]}: {reminder}"
    if units := feature.get("units"):
        yield f"Nominate {count(units, 'unit')}."
    yield from feature.get("uses", ())
    if places := feature.get("territories"):
        yield f"It stands at {listed(places)}."
