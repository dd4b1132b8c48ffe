"""What a battle that dice have settled costs each detachment. Nobody is asked anything."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.records import only
from forlorn.campaign.transaction import Transaction
from forlorn.rules.mechanics.armies.engagements import LineUp, fighter, line_up_of, muster_of
from forlorn.rules.mechanics.armies.forces import Detachment, Squad, Strength
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT, POINTS
from forlorn.rules.mechanics.fighting.losses import bleed, suffer
from forlorn.rules.mechanics.fixtures.dice import dice_losses
from forlorn.rules.mechanics.units.service import Action, put_service, service_of
from forlorn.rules.mechanics.words import listed

module = Module()


@module.on(BATTLE_FOUGHT)
def _take_losses(tx: Transaction, battle: Battle) -> None:
    for side in battle.sides if battle.by_dice else ():
        if not (muster := muster_of(tx, battle, side)):
            continue
        main, support = fighter(tx, battle, side), tx.find(Detachment, muster.support)
        due = dice_losses(battle, side, sum(POINTS(tx, battle, side)))
        if line_up := line_up_of(tx, battle, side):
            lost = list(_cheapest(line_up, due))
            for detachment, squads in (main, line_up.units), (support, line_up.reserves):
                if detachment and detachment.territory:
                    _fight(tx, battle, detachment, squads, [s for s in lost if s in squads])
        else:
            stacked = dice_losses(battle, side, muster.support_points)
            bleed(tx, main, due - stacked)
            bleed(tx, support, stacked)


def _cheapest(line_up: LineUp, due: int) -> Iterator[Squad]:
    for squad in sorted(line_up.fielded, key=lambda squad: squad.points):
        due -= squad.points
        if due >= 0:
            yield squad


def _fight(
    tx: Transaction,
    battle: Battle,
    detachment: Detachment,
    squads: Sequence[Squad],
    lost: Sequence[Squad],
) -> None:
    for squad in squads:
        fell = Action(battle.id, lost=squad.models, fate="destroyed")
        service = service_of(tx, detachment.id, squad.unit.id)
        after = service.after(fell if squad in lost else Action(battle.id))
        put_service(tx, detachment.id, squad.unit.id, after)
    strength, ids = tx.get(Strength, detachment.id), {squad.unit.id for squad in lost}
    left = strength.of(s.less(s.models) if s.unit.id in ids else s for s in strength.units)
    if lost:
        text = f"Lost to the dice: {listed(squad.unit.name for squad in lost)}."
        tx.log(only(detachment.owner), text, player=detachment.owner, news_for=(detachment.owner,))
    suffer(tx, detachment, left, wiped_out=not left.survivors)
