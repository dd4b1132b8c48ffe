"""The rule sets that a club can pick."""

import copyreg
from functools import cache
from pathlib import Path
from typing import Final

from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import OneOff, RuleSet
from forlorn.map.files import read_map
from forlorn.map.model import NO_MAP, Map
from forlorn.rules import format_1  # noqa: F401 (it declares how old saves are read)
from forlorn.rules.custom.checks.review import read_checked
from forlorn.rules.custom.compiling import CUSTOM, compile_definition
from forlorn.rules.custom.files import definition_text, is_definition, template, template_files
from forlorn.rules.games.detachments.rule_set import DETACHMENTS
from forlorn.rules.games.flags import rule_set as flags
from forlorn.rules.games.forlorn import rule_set as forlorn
from forlorn.rules.games.locations.rule_set import LOCATIONS
from forlorn.rules.games.missions.rule_set import MISSIONS
from forlorn.rules.games.treachery.rule_set import TREACHERY, lent_to
from forlorn.rules.tools.house_rules.choices import HouseRules
from forlorn.rules.tools.house_rules.files import SUFFIX, read_rules

FORLORN: Final = lent_to(forlorn.FORLORN)
FLAGS: Final = lent_to(flags.FLAGS)


class _Shipped(dict[str, RuleSet]):
    def __missing__(self, id: str) -> RuleSet:
        """Any club's rules will open a save, which then brings its own definition."""
        if id != CUSTOM:
            raise KeyError(id)
        return template_rules(SIMPLEST)


RULE_SETS: Final[dict[str, RuleSet]] = _Shipped(
    (rules.id, rules) for rules in (FORLORN, FLAGS, DETACHMENTS, LOCATIONS, MISSIONS, TREACHERY)
)
SIMPLEST: Final = "land-grab"
DEFAULT_RULES: Final = FORLORN.id


@cache
def template_rules(id: str) -> RuleSet:
    return compile_definition(template(id))


def templates() -> dict[str, RuleSet]:
    """The simplest comes first."""
    return {id: template_rules(id) for id in (SIMPLEST, *template_files())}


def on_offer() -> dict[str, RuleSet]:
    return {**RULE_SETS, **templates()}


def rule_set(name: str) -> RuleSet:
    """By its id, a template's id, or the path of a definition."""
    id = name.strip().lower()
    if id.endswith(SUFFIX):
        return compile_definition(read_checked(definition_text(Path(name))))
    if id in template_files():
        return template_rules(id)
    if id not in RULE_SETS:
        known = ", ".join([*RULE_SETS, *template_files()])
        raise Refusal(f"There is no rule set “{name}”. Choose from: {known}.")
    return RULE_SETS[id]


def shipped_rules(id: str) -> RuleSet:
    """A rules file names one of these, and so can lead to no other file."""
    if (rules := RULE_SETS.get(id.strip().lower())) is None:
        raise Refusal(f"There is no rule set “{id}”. Choose from: {', '.join(RULE_SETS)}.")
    return rules


def map_for(rules: RuleSet, chosen: str | Path | None = None, players: int = 5) -> Map:
    """The chosen map, or else the rule set's own."""
    if rules.map:
        return rules.usual_map(players) if chosen is None else read_map(chosen)
    if chosen is not None:
        raise Refusal(f"{rules.title} is played without a map. Leave the map out.")
    return NO_MAP


def one_offs() -> list[OneOff]:
    return [game for rules in RULE_SETS.values() for game in rules.one_offs(rules)]


# A rule set is full of functions, so it travels to the lab's processes by its id.
copyreg.pickle(RuleSet, lambda rules: (rule_set, (rules.id,)))


def rules_named(name: str) -> tuple[RuleSet, HouseRules]:
    """Anything that `rule_set` takes, or a rules file."""
    if Path(name).suffix.lower() == SUFFIX and not is_definition(Path(name)):
        return read_rules(Path(name), shipped_rules)
    return rule_set(name), HouseRules()
