"""A league over the mission pack, with unit experience and no map."""

from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.games.common import COMMON
from forlorn.rules.games.missions import LEAGUE_MODULES
from forlorn.rules.games.missions.armies import CallArmies
from forlorn.rules.games.missions.length import CheckGoal, RollLength
from forlorn.rules.games.missions.pairings import PairPlayers
from forlorn.rules.games.missions.scoring import CVP
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.turns.calendar import BeginTurn
from forlorn.rules.mechanics.turns.roll_call import CallAttendance
from forlorn.rules.reports import league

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
