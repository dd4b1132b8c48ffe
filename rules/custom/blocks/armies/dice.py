"""A club's own dice for a meeting of armies, in place of the usual 2D6 a side."""

from collections import Counter
from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    COLLISION,
    Meeting,
    army_rules,
    can_fight,
    existing,
    in_battle,
    whose,
)
from forlorn.rules.custom.schema.armies import DiceBattle
from forlorn.rules.custom.sentences.amounts import figure, worth
from forlorn.rules.custom.sentences.scene import said, scene_of
from forlorn.rules.mechanics.battles.battle import Battle, Result, announce, summary
from forlorn.rules.mechanics.battles.entry import make_final
from forlorn.rules.mechanics.fixtures.hooks import DICE_BONUS, OWN_DICE

module = Module()


def _to_hold(view: View, battle: Battle, rules: DiceBattle) -> int:
    attack, defence = (scene_of(battle, side, view) for side in battle.sides)
    edge = figure(view, "battle_roll", defence, 0) - figure(view, "battle_roll", attack, 0)
    return worth(view, rules.needs, defence) - edge


@module.adds(DICE_BONUS)
def _bonus(view: View, battle: Battle, side: str) -> list[int]:
    return [figure(view, "battle_roll", scene_of(battle, side, view))]


@module.adds(OWN_DICE)
def _own_dice(view: View, battle: Battle) -> Iterator[tuple[str, Step]]:
    if battle.kind == COLLISION and (rules := army_rules(view).dice_battle):
        words = said(view, "a D6 for each <army>, and most hits wins")
        if rules.rolled_by == "defender":
            words = (
                f"{view.name(battle.defender)} holds on {_to_hold(view, battle, rules)}+ on a D6"
            )
        yield words, FightWithDice(battle.id)


class FightWithDice(Step, frozen=True, tag="custom.fight_with_dice"):
    battle: str

    def run(self, tx: Transaction) -> None:
        battle, rules = tx.get(Battle, self.battle), army_rules(tx).dice_battle or DiceBattle()
        if rules.rolled_by == "defender":
            needs = _to_hold(tx, battle, rules)
            roll = _roll(tx, battle, tx.name(battle.defender), f"{needs}+", "Holds")
            winner = battle.defender if roll >= needs else battle.attacker
            how = f"{roll}, needing {needs} to hold"
        else:
            hits = _exchange_blows(tx, battle, rules)
            winner = Result.of(hits).winner
            how = "hits: " + ", ".join(f"{tx.name(side)} {n}" for side, n in hits.items())
        battle = make_final(tx, battle, Result(winner, "dice"))
        announce(
            tx, battle, f"Battle {battle.number}, {battle.title}: {summary(tx, battle)} ({how})."
        )


def _roll(tx: Transaction, battle: Battle, who: str, needs: str, to: str) -> int:
    # The organiser throws, so that nobody is called for it.
    purpose, subject = f"{who} in battle {battle.number}", f"{battle.id}/{who}"
    return tx.roll(EVERYONE, "D6", purpose, by=ORGANISER, subject=subject, key=[(needs, to)])


def _exchange_blows(tx: Transaction, battle: Battle, rules: DiceBattle) -> dict[str, int]:
    """Blows are spread over the enemy's armies, and all land at once."""
    meeting, hits, struck = (
        tx.get(Meeting, battle.id),
        dict.fromkeys(battle.sides, 0),
        Counter[str](),
    )
    for side in battle.sides:
        rival = battle.opponent(side)
        armies = [army for army in existing(tx, meeting.of(side)) if can_fight(tx, [army])]
        targets = existing(tx, meeting.fighting[rival])
        for number, name in enumerate([whose(tx, army) for army in armies] or [tx.name(side)]):
            target = targets[number % len(targets)] if targets else None
            scene = in_battle(battle, rival, target) if target else scene_of(battle, rival, tx)
            needs = worth(tx, rules.needs, scene)
            needs -= figure(tx, "battle_roll", scene_of(battle, side, tx), 0)
            if _roll(tx, battle, name, f"{needs}+", "A hit") >= needs:
                hits[side] += 1
                struck[scene.army] += 1
    for army in existing(tx, struck):
        tx.update(army, losses=army.losses + rules.damage * struck[army.id])
    return hits
