"""What results do to the league, and how it is shown."""

from collections.abc import Iterator
from typing import Any

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import TableBattle, mission_of, summary, tables
from forlorn.rules.games.treachery.battle_sheet import STAKES
from forlorn.rules.games.treachery.league.seating import Byes
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.turns.calendar import TURNS, last_turn
from forlorn.rules.mechanics.turns.hooks import MERITS, TURN_ENDED

module = Module(options=[TURNS])


class ScoreTables(Step, frozen=True, tag="treachery.score_tables"):
    def run(self, tx: Transaction) -> None:
        for table in tables(tx):
            title = mission_of(tx, table).title
            text = f"{table.title}, {title}: {summary(tx, table)}."
            tx.log(EVERYONE, text, player=table.winner, news_for=table.players, headline=True)
            if table.winner:
                tx.award(table.winner, "wins", 1, "battle", f"Won {title}")
            for player, score in table.scores.items():
                painted = ", painted army" if score.painted else ""
                tx.award(player, "vp", score.total, "battle", f"{title}{painted}")


@module.on(TURN_ENDED)
def _file_tables(tx: Transaction) -> None:
    for table in tables(tx):
        tx.file(table)
        tx.delete(table)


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


@module.adds(STAKES)
def _stakes(view: View, table: TableBattle) -> Iterator[Note]:
    if last_turn(view) != 1:
        yield Note(
            "Most VP earns a win. Everyone's VP break ties in the standings.", label="League"
        )
    if bonus := mission_of(view, table).bonus:
        yield Note(bonus.text, label="Victor")


@module.adds(hooks.FIXTURES)
def _byes(view: View) -> Iterator[Section]:
    resting = [byes.id for byes in view.all(Byes) if view.turn in byes.turns]
    if not view.clock.finished:
        yield Section("Bye", tuple(Note(view.name(player), player=player) for player in resting))


@module.adds(hooks.BATTLE_ROWS)
def _rows(view: View) -> Iterator[dict[str, Any]]:
    for table in (*view.filed(TableBattle), *tables(view)):
        mission = mission_of(view, table).title if table.mission else ""
        yield {
            "id": table.id,
            "turn": table.turn,
            "number": table.number,
            "kind": "treachery",
            "territory": None,
            "attacker": None,
            "defender": None,
            "winner": view.name(table.winner) if table.winner else None,
            "result": "played" if table.scores else "void" if table.closed else None,
            "players": [view.name(player) for player in table.players],
            "title": f"{table.title}: {mission}" if mission else table.title,
            "report": table.report,
        }
