"""What results do to the league, and how it is shown."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import mission_of, tables, terms_of
from forlorn.rules.games.treachery.league.seating import Byes
from forlorn.rules.mechanics.battles.battle import announce, summary
from forlorn.rules.mechanics.battles.results import Settle
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.turns.calendar import TURNS
from forlorn.rules.mechanics.turns.hooks import MERITS

module = Module(options=[TURNS])


class ScoreTables(Step, frozen=True, tag="treachery.score_tables"):
    def run(self, tx: Transaction) -> None:
        for table in tables(tx):
            title = mission_of(tx, table).title
            announce(tx, table, f"{table.title}, {title}: {summary(tx, table)}.")
            if table.winner:
                tx.award(table.winner, "wins", 1, "battle", f"Won {title}")
            for player, score in terms_of(tx, table).scores.items():
                painted = ", painted army" if score.painted else ""
                tx.award(player, "vp", table.scores[player], "battle", f"{title}{painted}")
            tx.then(Settle(table.id))


@module.adds(MERITS)
def _merits(view: View, player: str) -> Iterator[int]:
    yield view.total(player, "wins")
    yield view.total(player, "vp")


@module.adds(hooks.SCORES)
def _scores(view: View, player: str) -> Iterator[tuple[Column, int]]:
    yield Column("Wins", "wins"), view.total(player, "wins")
    yield Column("VP", "vp"), view.total(player, "vp")


@module.adds(hooks.CURRENCY_NAMES)
def _currencies(view: View) -> Iterator[tuple[str, str, str]]:
    yield "wins", "Wins", "Wins"
    yield "rp", "Requisition points", "RP"


@module.adds(hooks.FIXTURES)
def _byes(view: View) -> Iterator[Section]:
    resting = [byes.id for byes in view.all(Byes) if view.turn in byes.turns]
    if not view.clock.finished:
        yield Section("Bye", tuple(Note(view.name(player), player=player) for player in resting))
