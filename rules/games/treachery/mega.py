"""A mega battle, fought as Treachery and Honour."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Choice
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import WAY, TableTerms, seating_fault, terms_of
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.entry import ChooseMissions, OpenTables
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.mega_battles import scenarios
from forlorn.rules.mechanics.mega_battles.battle import army_for, decide, reward
from forlorn.rules.mechanics.mega_battles.hooks import FOUGHT_ANOTHER_WAY, WAY_FAULTS, WAYS
from forlorn.rules.mechanics.mega_battles.records import MegaTerms
from forlorn.rules.mechanics.turns.attendance import has_left
from forlorn.rules.mechanics.turns.calendar import lowest_first

module = Module()


@module.adds(WAYS)
def _ways(view: View) -> Iterator[Choice]:
    yield Choice(WAY, "As Treachery and Honour", "For three or four players")


@module.adds(WAY_FAULTS)
def _faults(view: View, way: str, players: Sequence[str]) -> Iterator[str]:
    if way == WAY and (fault := seating_fault(players)):
        yield fault


@module.on(FOUGHT_ANOTHER_WAY)
def _lay_the_table(tx: Transaction, table: Battle) -> None:
    if table.way != WAY:
        return
    sizes, points = TREACHERY_RULES(tx).sizes, scenarios.MEGA_RULES(tx).points
    nearest = min(sizes.rows, key=lambda size: abs(size.power * sizes.points_per_power - points))
    tx.put(TableTerms(id=table.id, audience=EVERYONE, size=nearest.id))
    tx.then(ChooseMissions(ORGANISER), OpenTables(), SettleMegaBattle(table.id))


class SettleMegaBattle(Step, frozen=True, tag="treachery.settle_mega"):
    table: str

    def run(self, tx: Transaction) -> None:
        table = tx.get(Battle, self.table)
        terms, order = terms_of(tx, table), []
        tx.delete(terms)
        if (players := [player for player in table.scores if not has_left(tx, player)])[1:]:
            tx.file(terms)
            # A prize has to go to someone, so here a tie is rolled off.
            order = lowest_first(tx, players, lambda p: (-table.scores[p],), "Finishing order")
        decide(tx, table, order, table.report)


def prize(view: View, table: Battle) -> Iterator[Note]:
    mega = view.get(MegaTerms, table.id)
    yield Note(mega.title, reward(view, mega), label="Prize")
    yield Note(f"{army_for(view, mega)}. {mega.about}".strip(), label="Setting")
    yield Note("Most VP wins, and ties roll off. No campaign VP, and no losses.", label="Terms")
