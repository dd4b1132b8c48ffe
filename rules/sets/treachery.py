"""A league of three- and four-player battles, with Crusade cards."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.rules.core.roll_call import CallAttendance
from forlorn.rules.core.turns import BeginTurn
from forlorn.rules.crusade import cards, corrections, papers
from forlorn.rules.crusade.aftermath import UpdateCrusades
from forlorn.rules.crusade.muster import CallMusters
from forlorn.rules.crusade.orders import CallOrders
from forlorn.rules.reports import league
from forlorn.rules.sets.common import COMMON, COMMON_BOOKS
from forlorn.rules.treachery import BATTLE
from forlorn.rules.treachery.battle import FEWEST_AT_A_TABLE
from forlorn.rules.treachery.entry import ChooseMissions, OpenTables
from forlorn.rules.treachery.league import standings
from forlorn.rules.treachery.league.seating import SeatPlayers

TREACHERY = RuleSet(
    id="treachery",
    title="Treachery and Honour",
    summary="Three or four to a table, with alliances, secrets and Crusade cards.",
    map="",
    books=("treachery", *COMMON_BOOKS),
    fewest_players=FEWEST_AT_A_TABLE,
    currencies=("wins", "vp", "rp"),
    opening=(BeginTurn(),),
    phases=(
        Phase("attendance", "Attendance", (CallAttendance(), CallOrders())),
        Phase(
            "muster", "Muster", (SeatPlayers(ORGANISER), CallMusters(), ChooseMissions(ORGANISER))
        ),
        Phase("battles", "Battles", (OpenTables(),)),
        Phase("results", "Results", (standings.ScoreTables(), UpdateCrusades())),
    ),
    modules=(
        *COMMON,
        standings.module,
        league.module,
        *BATTLE,
        cards.module,
        papers.module,
        corrections.module,
    ),
)
