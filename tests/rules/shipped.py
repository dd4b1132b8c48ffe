"""The shipped rule sets, by name."""

from forlorn.rules.catalogue import RULE_SETS

FORLORN = RULE_SETS["forlorn"]
FLAGS = RULE_SETS["flags"]
DETACHMENTS = RULE_SETS["detachments"]
LOCATIONS = RULE_SETS["locations"]
