"""A league of three- and four-player battles, with Crusade cards."""

from collections.abc import Iterator

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import OneOff, Phase, RuleSet
from forlorn.rules.common_modules import COMMON, COMMON_BOOKS
from forlorn.rules.custom.lending import offer
from forlorn.rules.custom.lending.playing import own_sentences
from forlorn.rules.games.treachery import BATTLE
from forlorn.rules.games.treachery.battle import FEWEST_AT_A_TABLE
from forlorn.rules.games.treachery.crusade import cards, corrections, display
from forlorn.rules.games.treachery.crusade.aftermath import UpdateCrusades
from forlorn.rules.games.treachery.crusade.cards import CARDS
from forlorn.rules.games.treachery.crusade.muster import CallMusters
from forlorn.rules.games.treachery.crusade.orders import CallOrders
from forlorn.rules.games.treachery.entry import ChooseMissions, OpenTables
from forlorn.rules.games.treachery.league import standings
from forlorn.rules.games.treachery.league.seating import SeatPlayers
from forlorn.rules.mechanics import league
from forlorn.rules.mechanics.missions import pack
from forlorn.rules.mechanics.turns.calendar import BeginTurn
from forlorn.rules.mechanics.turns.roll_call import CallAttendance
from forlorn.rules.reports import league as league_report


def _one_offs(rules: RuleSet) -> Iterator[OneOff]:
    summary = (
        "Three or four players at one table, with alliances and secrets. Choose a mission next."
    )
    yield OneOff(rules.title, summary, rules, {CARDS.name: "off"}, players=(3, 4))


def _bot() -> object:
    from forlorn.rules.games.treachery.bot import bot

    return bot


TREACHERY = RuleSet(
    id="treachery",
    title="Treachery and Honour",
    summary="Three or four to a table, with alliances, secrets and Crusade cards.",
    map="",
    books=("treachery", "league", *COMMON_BOOKS),
    fewest_players=FEWEST_AT_A_TABLE,
    currencies=("wins", "vp", "rp"),
    one_offs=_one_offs,
    bot=_bot,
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
        *(module for module in COMMON if module is not pack.module),  # its missions are for two
        *league.MODULES,
        standings.module,
        league_report.module,
        *BATTLE,
        cards.module,
        display.module,
        corrections.module,
        *own_sentences(offer.paying(vp="VP", rp="RP")),
    ),
)
