"""A league over the mission pack, with unit experience and no map."""

from collections.abc import Iterator

from forlorn.campaign.ruleset import OneOff, Phase, RuleSet
from forlorn.rules.common_modules import COMMON
from forlorn.rules.custom.lending import offer
from forlorn.rules.custom.lending.playing import own_sentences
from forlorn.rules.games.missions import LEAGUE_MODULES
from forlorn.rules.games.missions.armies import CallArmies
from forlorn.rules.games.missions.choice import CHOICE, FIRST_MISSION
from forlorn.rules.games.missions.length import CheckGoal, RollLength
from forlorn.rules.games.missions.pairings import PairPlayers
from forlorn.rules.games.missions.progression import PROGRESSION
from forlorn.rules.games.missions.scoring import CVP
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.missions.pack import PACK, pack_shelf
from forlorn.rules.mechanics.missions.pool import Offered
from forlorn.rules.mechanics.turns.calendar import BeginTurn
from forlorn.rules.mechanics.turns.roll_call import CallAttendance
from forlorn.rules.reports import league


def _one_offs(rules: RuleSet) -> Iterator[OneOff]:
    plain = {PROGRESSION.name: "off"}
    summary = "The dice pick one of the pack's missions. Roll again if your armies do not suit it."
    yield OneOff("A random mission", summary, rules, {**plain, CHOICE.name: "random"})
    for mission in PACK.shipped().missions:
        options = {**plain, CHOICE.name: "order", FIRST_MISSION.name: str(mission.number)}
        it = Offered(str(mission.number), pack_shelf().missions[str(mission.number)], mission)
        yield OneOff(it.title, f"{mission.summary} {it.armies}.", rules, options)


def _bot() -> object:
    from forlorn.rules.games.missions.bot import bot

    return bot


MISSIONS = RuleSet(
    id="missions",
    title="Mission pack",
    summary="A league over 18 missions, in which units are injured, earn XP and gain traits.",
    map="",
    books=("missions", "league", "companion"),
    currencies=(CVP,),
    one_offs=_one_offs,
    bot=_bot,
    opening=(RollLength(), CallArmies(), BeginTurn()),
    phases=(
        Phase("attendance", "Attendance", (CallAttendance(), RollLength(), CallArmies())),
        Phase("pairings", "Pairings", (PairPlayers(),)),
        Phase("battles", "Battles", (OpenBattles(),)),
        Phase("results", "Results", (ApplyResults(), CheckGoal())),
    ),
    modules=(
        *COMMON,
        *LEAGUE_MODULES,
        league.module,
        *own_sentences(offer.BATTLES | offer.paying(**{CVP: "CVP"})),
    ),
)
