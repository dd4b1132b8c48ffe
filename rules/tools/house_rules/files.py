"""The rules file, which carries a club's rules from one campaign to the next."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final

import msgspec
import tomli_w

from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import RuleSet
from forlorn.resources.toml_text import parse_toml
from forlorn.rules.tools.house_rules.choices import HouseRules, usual
from forlorn.rules.tools.house_rules.settings import Setting, settings

SUFFIX: Final = ".toml"
FORMAT: Final = "forlorn-rules"
VERSION: Final = 2
MOST_BYTES: Final = 1_000_000
_DEEPEST_KEY: Final = 16
# The options that it lacks, with the values that it is played by.
_NOT_IN_VERSION_1: Final[dict[str, int | str]] = {
    "orders": "in_turn",
    "games_each": "any",
    "mismatch": "as_is",
    "battle_missions": "agreed",
    "start": "draft",
    "first_flags": 4,
    "win_vp": 1,
    "flag_vp": 1,
    "hive_vp": "d3",
}


class _Contents(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    rules: str
    options: dict[str, Any] = {}
    house: dict[str, Any] = {}


def rules_text(rules: RuleSet, chosen: HouseRules) -> str:
    if definition := rules.source():
        return definition
    house: dict[str, Any] = {}
    new = {k: x.usual for k, x in settings(rules).items() if x.bends or x.path[0] == "fixtures"}
    kept = {key: x for key, x in chosen.house.items() if key not in new or x != new[key]}
    old = {name: x for name, x in chosen.options.items() if x != _NOT_IN_VERSION_1.get(name)}
    is_old = new.keys().isdisjoint(kept) and _NOT_IN_VERSION_1.keys().isdisjoint(old)
    version, options = (1, old) if is_old else (VERSION, chosen.options)
    for key, value in kept.items():
        *tables, last = key.split(".")
        place = house
        for table in tables:
            place = place.setdefault(table, {})
        place[last] = value
    contents = _Contents(FORMAT, version, rules.id, options, house)
    text = tomli_w.dumps(msgspec.structs.asdict(contents))
    return re.sub(r"\[\n +([\d.]+),\n +([\d.]+),\n *\]", r"[\1, \2]", text)  # a spot on one line


def read_rules(
    path: Path, rule_set: Callable[[str], RuleSet], meant_for: RuleSet | None = None
) -> tuple[RuleSet, HouseRules]:
    """The rule set that it is for, and every rule: the usual one where the file is silent."""
    try:
        contents = _contents(path)
        rules = rule_set(contents.rules)
        if meant_for and rules is not meant_for:
            raise Refusal(f"It is for the rule set {rules.title}, not {meant_for.title}.")
        options = {name.lower(): value for name, value in contents.options.items()}
        if contents.version == 1:
            silent = {**_NOT_IN_VERSION_1, **rules.not_in_version_1}
            options = {name: x for name, x in silent.items() if name in rules.options} | options
        house = dict(_flattened(contents.house, "", settings(rules)))
        chosen = HouseRules(options, house).checked(rules)
        chosen.data(rules)
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be used. {refusal}") from None
    return rules, usual(rules) | chosen


def _contents(path: Path) -> _Contents:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise Refusal("A rules file has at most 1 MB.")
        document = parse_toml(raw.decode("utf-8-sig"), _DEEPEST_KEY)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it as that.") from None
    except ValueError as error:
        raise Refusal(f"It is not valid TOML: {str(error)[:200]}.") from None
    except RecursionError:
        raise Refusal("It is nested too deeply.") from None
    if document.get("format") != FORMAT:
        raise Refusal(f'It is not a rules file, which starts with format = "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Refusal(f"It needs the line version = {VERSION}, with no quotes.")
    if version > VERSION:
        raise Refusal(f"It is version {version}, from a newer Forlorn. Upgrade to use it.")
    try:
        return msgspec.convert(document, _Contents)
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error)[:200]}.") from None


def _flattened(
    table: dict[str, Any], start: str, known: Mapping[str, Setting]
) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = start + name
        if isinstance(value, dict) and any(each.startswith(f"{key}.") for each in known):
            yield from _flattened(value, f"{key}.", known)
        else:
            yield key, value
