"""The tables of worlds and features: printed on the sheet, and rolled there or in the app."""

from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.mechanics.battles.hooks import BATTLE_SETTLED, BATTLES_OPENED, TABLE_ROLLS
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.sheets import SEIZE_ORDER, TableRoll, table_roll
from forlorn.rules.mechanics.territory.worlds import world_of

module = Module()


class Condition(Record, frozen=True, kw_only=True, tag="condition"):
    """What one of a battle's tables gave. It is rolled once. Its id is the battle and the table."""

    battle: str
    text: str


def _tables(view: View, battle: Battle) -> Iterator[tuple[str, int, Table]]:
    """Each with its id and its place among the battle's rolls."""
    if battle.territory and (world := world_of(view, battle.territory)) and world.table:
        yield f"{battle.id}/world", world.order, world.table
    for player, edges in battle.edges.items():
        for edge in edges:
            if edge.table:
                yield f"{battle.id}/{player}/{edge.key}", SEIZE_ORDER + 1, edge.table


def _unrolled(view: View) -> dict[str, tuple[Battle, Table]]:
    return {
        id: (battle, table)
        for battle in open_battles(view)
        for id, _, table in _tables(view, battle)
        if not battle.result and not view.find(Condition, id)
    }


@module.on(BATTLES_OPENED)
def _offer(tx: Transaction) -> None:
    tx.offer(RollForBattle(ORGANISER), optional=True)


class RollForBattle(Question, frozen=True, tag="features.roll_for_battle"):
    def ask(self, view: View) -> Choose | None:
        choices = [
            Choice(id, f"Battle {battle.number}: {table.title}", table.when, icon="dice-5")
            for id, (battle, table) in _unrolled(view).items()
        ]
        if not choices:
            return None
        return Choose(
            title="Roll on a battle's table",
            text="Each is rolled once, here or at the table. What it gives goes on the sheet.",
            topic="The worlds",
            choices=choices,
            confirm="Roll",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, table = _unrolled(tx)[answer]
        row = table.roll(tx, EVERYONE, table.title, ORGANISER, answer)
        tx.put(Condition(id=answer, audience=EVERYONE, battle=battle.id, text=row.text))
        text = f"{table.title}, for battle {battle.number}. {row.text}"
        tx.log(EVERYONE, text, territory=battle.territory)
        tx.offer(self, optional=True)


@module.adds(TABLE_ROLLS)
def _on_the_sheet(view: View, battle: Battle) -> Iterator[tuple[int, TableRoll]]:
    for id, order, table in _tables(view, battle):
        rolled, roll = view.find(Condition, id), table_roll(table)
        yield order, replace(roll, rows=(), rolled=rolled.text) if rolled else roll


@module.on(BATTLE_SETTLED)
def _forget(tx: Transaction, battle: Battle) -> None:
    for condition in tx.all(Condition):
        if condition.battle == battle.id:
            tx.delete(condition)
