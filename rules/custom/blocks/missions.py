"""The Missions block: the same mechanic as the shipped games have, on the definition's own."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.schema.missions import OWN
from forlorn.rules.custom.sentences.scene import defined
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.mechanics.battles.hooks import BATTLES_OPENED, MISSION
from forlorn.rules.mechanics.missions.assignment import mission_of, roll_mission
from forlorn.rules.mechanics.missions.pool import pool
from forlorn.rules.mechanics.missions.scenario import shelve

module = Module()
shelve(module, lambda: OWN)


def _is_due(view: View, battle: Battle) -> bool:
    rolled = defined(view).missions.chosen == "rolled" and not battle.result
    return rolled and bool(pool(view, len(battle.sides))) and not mission_of(view, battle)


@module.adds(MISSION)
def _printed_early(view: View, battle: Battle) -> Iterator[Note]:
    if _is_due(view, battle):
        yield Note("No mission yet", "It is rolled as the battles open. Print this again then.")


class RollMissions(Step, frozen=True, tag="custom.roll_missions"):
    def run(self, tx: Transaction) -> None:
        for battle in open_battles(tx):
            if _is_due(tx, battle):
                roll_mission(tx, battle)


@module.on(BATTLES_OPENED)
def _after_fixtures(tx: Transaction) -> None:
    if defined(tx).battles.games_each:
        tx.then(RollMissions())


# Where there are fixtures it waits for them: they add friendlies, and leave some battles to dice.
BLOCK = Assembly(
    modules=(module,),
    phases={"battles": lambda it: () if it.battles.games_each else (RollMissions(),)},
)
