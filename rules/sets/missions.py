"""A league over the mission pack, with unit experience and no map."""

from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.battles.entry import OpenBattles
from forlorn.rules.battles.results import ApplyResults
from forlorn.rules.core.roll_call import CallAttendance
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.missions import LEAGUE_MODULES
from forlorn.rules.missions.armies import CallArmies
from forlorn.rules.missions.length import CheckGoal, RollLength
from forlorn.rules.missions.pairings import PairPlayers
from forlorn.rules.missions.scoring import CVP
from forlorn.rules.reports import league
from forlorn.rules.sets.common import COMMON

MISSIONS = RuleSet(
    id="missions",
    title="Mission pack",
    summary="A league over 18 missions, in which units are injured, earn XP and gain traits.",
    map="",
    books=("missions", "companion"),
    currencies=(CVP,),
    opening=(RollLength(), CallArmies(), BeginTurn()),
    phases=(
        Phase("attendance", "Attendance", (CallAttendance(), RollLength(), CallArmies())),
        Phase("pairings", "Pairings", (PairPlayers(),)),
        Phase("battles", "Battles", (OpenBattles(),)),
        Phase("results", "Results", (ApplyResults(), CheckGoal())),
    ),
    modules=(*COMMON, *LEAGUE_MODULES, league.module),
)
