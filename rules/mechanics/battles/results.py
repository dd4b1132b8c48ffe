"""The Results phase: final results apply one at a time, and carried battles wait."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.records import tag_of
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord, announce, battles, summary
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, BATTLE_FOUGHT, BATTLE_SETTLED
from forlorn.rules.mechanics.events.effects import Effect, hand_back
from forlorn.rules.mechanics.territory.hooks import CLOSED
from forlorn.rules.mechanics.turns.hooks import TURN_BEGAN, TURN_ENDED

module = Module()


class ApplyResults(Step, frozen=True, tag="results.apply_all"):
    """Carried battles first, then in the order they were arranged."""

    kinds: tuple[str, ...] = ()  # only these, and any carried battle; or all of them

    def run(self, tx: Transaction) -> None:
        for battle in battles(tx):
            due = battle.carried or not self.kinds or battle.kind in self.kinds
            if battle.stage == "final" and due:
                tx.then(CountCost(battle.id), Decide(battle.id), Settle(battle.id))


class CountCost(Step, frozen=True, tag="results.cost"):
    battle: str

    def run(self, tx: Transaction) -> None:
        battle = tx.get(Battle, self.battle)
        announce(tx, battle, lambda: f"{battle.title}: {summary(tx, battle)}.")
        for effect in tx.all(Effect):
            if effect.battle == battle.id:
                tx.delete(effect)
                if not battle.played:
                    hand_back(tx, effect)
        BATTLE_FOUGHT(tx, battle)


class Decide(Step, frozen=True, tag="results.decide"):
    battle: str

    def run(self, tx: Transaction) -> None:
        BATTLE_DECIDED(tx, tx.get(Battle, self.battle))


class Settle(Step, frozen=True, tag="results.settle"):
    battle: str

    def run(self, tx: Transaction) -> None:
        BATTLE_SETTLED(tx, tx.update(tx.get(Battle, self.battle), stage="settled"))


def is_held_over(battle: Battle) -> bool:
    """Whether it is being carried, which locks its territory and its forces."""
    return battle.stage == "carried" or (battle.carried and battle.stage == "open")


@module.adds(CLOSED)
def _locked_targets(view: View, player: str) -> Iterator[tuple[str, str]]:
    for battle in view.all(Battle):
        if battle.territory and is_held_over(battle):
            yield (
                battle.territory,
                f"Locked: a carried-over battle waits at {view.map.called(battle.territory)}.",
            )


@module.on(TURN_ENDED)
def _file_battles(tx: Transaction) -> None:
    for battle in sorted(tx.all(Battle), key=lambda battle: battle.place):
        if battle.stage == "settled":
            tx.file(battle)
            tx.delete(battle)
    for kind in sorted(SideRecord.__subclasses__(), key=tag_of):
        for record in tx.all(kind):
            if not tx.find(Battle, record.id):
                tx.file(record)
                tx.delete(record)


@module.on(TURN_BEGAN)
def _reopen_carried(tx: Transaction) -> None:
    # It keeps its number, because it keeps its sheet.
    for battle in battles(tx):
        tx.update(battle, turn=tx.turn, stage="open", carried=True)
