"""The rule sets that a club can pick."""

import copyreg
from pathlib import Path
from typing import Final

from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import OneOff, RuleSet
from forlorn.map.files import read_map
from forlorn.map.model import NO_MAP, Map
from forlorn.rules import format_1  # noqa: F401 (it declares how old saves are read)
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
RULE_SETS: Final[dict[str, RuleSet]] = {
    rules.id: rules for rules in (FORLORN, FLAGS, DETACHMENTS, LOCATIONS, MISSIONS, TREACHERY)
}
DEFAULT_RULES: Final = FORLORN.id


def rule_set(id: str) -> RuleSet:
    if (rules := RULE_SETS.get(id.strip().lower())) is None:
        raise Refusal(f"There is no rule set “{id}”. Choose from: {', '.join(RULE_SETS)}.")
    return rules


def map_for(rules: RuleSet, chosen: str | Path | None = None) -> Map:
    """The chosen map, or else the rule set's own."""
    if rules.map:
        return read_map(rules.map if chosen is None else chosen)
    if chosen is not None:
        raise Refusal(f"{rules.title} is played without a map. Leave the map out.")
    return NO_MAP


def one_offs() -> list[OneOff]:
    return [game for rules in RULE_SETS.values() for game in rules.one_offs(rules)]


# A rule set is full of functions, so it travels to the lab's processes by its id.
copyreg.pickle(RuleSet, lambda rules: (rule_set, (rules.id,)))


def rules_named(name: str) -> tuple[RuleSet, HouseRules]:
    """A rule set's id, or a rules file."""
    if Path(name).suffix.lower() == SUFFIX:
        return read_rules(Path(name), rule_set)
    return rule_set(name), HouseRules()
