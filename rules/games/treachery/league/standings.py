"""What results do to the league, and how it is shown."""

from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import mission_of, tables, terms_of
from forlorn.rules.mechanics.battles.battle import announce, summary
from forlorn.rules.mechanics.battles.results import Settle
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.league.standings import TIE_BREAK_ORDER, score_game
from forlorn.rules.mechanics.turns.calendar import TURNS

module = Module(options=[TURNS, replace(TIE_BREAK_ORDER[0], default="vp")])


class ScoreTables(Step, frozen=True, tag="treachery.score_tables"):
    def run(self, tx: Transaction) -> None:
        for table in tables(tx):
            title = mission_of(tx, table).title
            announce(tx, table, f"{table.title}, {title}: {summary(tx, table)}.")
            score_game(tx, table, title)
            for player, score in terms_of(tx, table).scores.items():
                painted = ", painted army" if score.painted else ""
                tx.award(player, "vp", table.scores[player], "battle", f"{title}{painted}")
            tx.then(Settle(table.id))


@module.adds(hooks.CURRENCY_NAMES)
def _currencies(view: View) -> Iterator[tuple[str, str, str]]:
    yield "wins", "League points", "Pts"
    yield "rp", "Requisition points", "RP"
