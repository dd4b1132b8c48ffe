"""The least that a rule set with no map can be: neighbours play each other, and a win scores."""

from random import Random

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import Phase, RuleSet
from forlorn.map.model import NO_MAP
from forlorn.rules.common_modules import COMMON
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.display.hooks import FIXTURES, SCORES
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.turns import calendar
from forlorn.rules.mechanics.turns.hooks import MERITS, TURN_BEGAN
from forlorn.rules.tools.bots.play import play

NAMES = ("Ann", "Bob", "T'au & <b>Sons</b>", "Dee", "Eve")

module = Module()


@module.on(TURN_BEGAN)
def _pair(tx):
    for first, second in zip(tx.players[::2], tx.players[1::2], strict=False):
        arrange(tx, draft_battle(tx, "ladder", "Ladder game", "", first.id, second.id))


@module.on(BATTLE_DECIDED)
def _score(tx, battle):
    if battle.winner:
        tx.award(battle.winner, "vp", 1, "battle", "Won a game")


@module.adds(MERITS)
def _merits(view, player):
    yield view.total(player, "vp")


@module.adds(SCORES)
def _scores(view, player):
    yield Column("VP", "vp"), view.total(player, "vp")


@module.adds(FIXTURES)
def _bye(view):
    if len(view.players) % 2 and not view.clock.finished:
        yield Section("Bye", (Note(view.players[-1].name, player=view.players[-1].id),))


LADDER = RuleSet(
    id="ladder",
    title="Ladder",
    summary="Play your neighbour.",
    map="",
    books=("forlorn",),
    currencies=("vp",),
    opening=(calendar.BeginTurn(),),
    phases=(
        Phase("battles", "Battles", (OpenBattles(),)),
        Phase("results", "Results", (ApplyResults(),)),
    ),
    modules=(calendar.module, *COMMON, module),
)


def ladder(turn=1, names=NAMES):
    """Bots have played the turns before this one."""
    entrants = [Entrant(name) for name in names]
    founding = Founding(name="Winter ladder", rules=LADDER, map=NO_MAP, entrants=entrants)
    campaign = Campaign.found(founding, generator=Random(1))
    play(campaign, Random(1), lambda _: campaign.view().turn == turn)
    return campaign
