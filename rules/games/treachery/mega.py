"""A mega battle, fought as Treachery and Honour."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Choice
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import TableBattle, seating_fault
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.battle_sheet import STAKES
from forlorn.rules.games.treachery.entry import ChooseMissions, OpenTables
from forlorn.rules.mechanics.mega_battles import scenarios
from forlorn.rules.mechanics.mega_battles.battle import call_off, decide, reward
from forlorn.rules.mechanics.mega_battles.hooks import FOUGHT_ANOTHER_WAY, WAY_FAULTS, WAYS
from forlorn.rules.mechanics.mega_battles.records import MegaBattle
from forlorn.rules.mechanics.turns.attendance import has_left
from forlorn.rules.mechanics.turns.calendar import lowest_first

WAY = "treachery"

module = Module()


@module.adds(WAYS)
def _ways(view: View) -> Iterator[Choice]:
    yield Choice(WAY, "As Treachery and Honour", "For three or four players")


@module.adds(WAY_FAULTS)
def _faults(view: View, way: str, players: Sequence[str]) -> Iterator[str]:
    if way == WAY and (fault := seating_fault(players)):
        yield fault


@module.on(FOUGHT_ANOTHER_WAY)
def _lay_the_table(tx: Transaction, mega: MegaBattle) -> None:
    if mega.way != WAY:
        return
    sizes, points = TREACHERY_RULES(tx).sizes, scenarios.MEGA_RULES(tx).points
    nearest = min(sizes.rows, key=lambda size: abs(size.power * sizes.points_per_power - points))
    table = TableBattle(
        id=mega.id,
        audience=EVERYONE,
        turn=mega.turn,
        number=mega.number,
        title="Mega battle",
        players=mega.players,
        size=nearest.id,
        mega=mega.id,
    )
    tx.put(table)
    tx.then(ChooseMissions(ORGANISER), OpenTables(), SettleMegaBattle(table.id))


class SettleMegaBattle(Step, frozen=True, tag="treachery.settle_mega"):
    table: str

    def run(self, tx: Transaction) -> None:
        table = tx.get(TableBattle, self.table)
        mega = tx.get(MegaBattle, table.mega)
        tx.delete(table)
        players = [player for player in table.scores if not has_left(tx, player)]
        if len(players) < 2:
            call_off(tx, mega)
            return
        tx.file(table)
        # A prize has to go to someone, so here a tie is rolled off.
        order = lowest_first(
            tx, players, lambda player: (-table.scores[player].total,), "Finishing order"
        )
        decide(tx, tx.update(mega, report=table.report), order)


@module.adds(STAKES)
def _prize(view: View, table: TableBattle) -> Iterator[Note]:
    if mega := view.find(MegaBattle, table.mega):
        yield Note(mega.title, reward(view, mega), label="Prize")
        rules = scenarios.MEGA_RULES(view)
        army = rules.battles[mega.scenario].army or f"Any army of {rules.points:,} points"
        yield Note(f"{army}. {mega.about}".strip(), label="Setting")
        yield Note("Most VP wins, and ties roll off. No campaign VP, and no losses.", label="Terms")
