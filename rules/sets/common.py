"""The modules that every rule set has."""

from forlorn.rules import companion, desk, week
from forlorn.rules.battles import absences, results
from forlorn.rules.core import attendance, effects
from forlorn.rules.house import change
from forlorn.rules.missions import PACK_MODULES
from forlorn.rules.reports import tallies

COMMON = (
    tallies.module,
    attendance.module,
    effects.module,
    results.module,
    absences.module,
    *PACK_MODULES,
    *companion.MODULES,
    *desk.MODULES,
    *week.MODULES,
    change.module,
)
# The pages that their prompts link to.
COMMON_BOOKS = ("missions", "companion")
