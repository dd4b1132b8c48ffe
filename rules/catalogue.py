"""The rule sets that a club can pick."""

from typing import Final

from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.sets.forlorn import FORLORN

RULE_SETS: Final[dict[str, RuleSet]] = {rules.id: rules for rules in (FORLORN,)}
DEFAULT_RULES: Final = FORLORN.id


def rule_set(id: str) -> RuleSet:
    if (rules := RULE_SETS.get(id.strip().lower())) is None:
        raise Refusal(f"There is no rule set “{id}”. Choose from: {', '.join(RULE_SETS)}.")
    return rules
