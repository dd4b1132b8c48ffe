"""The modules that every rule set has."""

from forlorn.rules.mechanics import album, companion, missions, result_reports
from forlorn.rules.mechanics.battles import absences, results
from forlorn.rules.mechanics.events import effects
from forlorn.rules.mechanics.fixtures import dice, sizes
from forlorn.rules.mechanics.turns import attendance
from forlorn.rules.mechanics.units import editing, forces
from forlorn.rules.reports import tallies
from forlorn.rules.tools import desk, week
from forlorn.rules.tools.house_rules import change

COMMON = (
    tallies.module,
    attendance.module,
    effects.module,
    results.module,
    absences.module,
    sizes.module,
    dice.module,
    *missions.MODULES,
    *companion.MODULES,
    result_reports.module,
    editing.module,
    forces.module,
    *desk.MODULES,
    *week.MODULES,
    change.module,
    album.module,
)
# The pages that their prompts link to.
COMMON_BOOKS = ("missions", "companion")
