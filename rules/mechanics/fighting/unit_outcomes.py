"""What a battle does to each unit: casualties, Down rolls, experience and Battle Honours."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.records import Record, only
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import Muster, fighter
from forlorn.rules.mechanics.armies.forces import Detachment, Squad, Strength
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.dice_tables import Row
from forlorn.rules.mechanics.fighting.losses import suffer
from forlorn.rules.mechanics.scouting.intelligence import sight
from forlorn.rules.mechanics.units.roster import HQ, Unit
from forlorn.rules.mechanics.units.service import (
    Action,
    Fate,
    Honour,
    Service,
    put_service,
    roll_honour,
    service_of,
)
from forlorn.rules.mechanics.words import count


class Toll(Struct, frozen=True):
    lost: int  # models
    down: bool
    kills: int  # enemy units


class Casualties(Record, frozen=True, kw_only=True, tag="casualties"):
    """One side's, by unit, as entered. Its id is the muster's."""

    units: dict[str, Toll]
    reserves: dict[str, Toll]
    left_off: tuple[str, ...] = ()  # of the table

    def as_answer(self) -> Any:
        return msgspec.to_builtins(
            {"units": self.units, "reserves": self.reserves, "left_off": self.left_off}
        )


def needed_to_survive(view: View, unit: Unit) -> int:
    down = ARMIES(view).down
    return down.hq if unit.role == HQ else down.vehicle if unit.vehicle else down.infantry


class TakeCasualties(Step, frozen=True, tag="detachments.take_casualties"):
    battle: str
    player: str

    def run(self, tx: Transaction) -> None:
        battle = tx.get(Battle, self.battle)
        if not (casualties := tx.find(Casualties, f"{battle.id}/{self.player}")):
            return
        tx.delete(casualties)
        fighting, rival = fighter(tx, battle, self.player), battle.opponent(self.player)
        support = tx.find(Detachment, tx.get(Muster, casualties.id).support)
        for detachment, tolls in ((fighting, casualties.units), (support, casualties.reserves)):
            if detachment and detachment.territory:
                if detachment == fighting and rival in (player.id for player in tx.players):
                    sight(tx, rival, detachment)  # as it stood on the table
                there = {id: toll for id, toll in tolls.items() if id not in casualties.left_off}
                _take(tx, detachment, there, battle)


def _take(
    tx: Transaction, detachment: Detachment, tolls: Mapping[str, Toll], battle: Battle
) -> None:
    strength = tx.get(Strength, detachment.id)
    squads = [
        _fate(tx, detachment, squad, tolls[squad.unit.id], battle)
        if squad.models and squad.unit.id in tolls
        else squad
        for squad in strength.units
    ]
    left = strength.of(squads)
    suffer(tx, detachment, left, wiped_out=not left.survivors)


def _fate(
    tx: Transaction, detachment: Detachment, squad: Squad, toll: Toll, battle: Battle
) -> Squad:
    player, name = detachment.owner, squad.unit.name
    after, facts = squad.less(toll.lost), []
    if toll.lost:
        facts.append(f"lost {count(squad.models - after.models, 'model')}")
    if toll.down and after.models:
        needed = needed_to_survive(tx, squad.unit)
        key = [(f"{needed}+", "it survives"), ("Less", "it is destroyed")]
        subject = f"{detachment.id}/{squad.unit.id}"
        if (
            tx.roll(only(player), "D6", f"{name} is Down", by=player, subject=subject, key=key)
            < needed
        ):
            after = after.less(after.models)
        facts.append("Down, but got away" if after.models else "Down")
    fate: Fate = "destroyed" if not after.models else "down" if toll.down else "survived"
    action = Action(battle.id, toll.kills, squad.models - after.models, fate)
    service = service_of(tx, detachment.id, squad.unit.id).after(action)
    if not after.models:
        put_service(tx, detachment.id, squad.unit.id, service)
        text = f"{name}: {', '.join(facts)}, and was destroyed."
        tx.log(only(player), text, player=player)
        return after
    rules, won = ARMIES(tx).experience, battle.winner == player
    earned = rules.surviving + rules.each_kill * toll.kills + rules.winning * won
    service = service.earning(earned)
    text = f"{name}: {', '.join([*facts, f'+{earned} XP'])}, and now has {service.xp}."
    tx.log(only(player), text, player=player, territory=detachment.territory)
    due = min(service.xp // rules.per_honour, rules.most_honours)
    while len(service.honours) < due and (honour := _honour(tx, detachment, squad.unit, service)):
        service = service.gaining(Honour(honour))
        tx.log(only(player), f"{name} earned a Battle Honour. {honour}", player=player)
    put_service(tx, detachment.id, squad.unit.id, service)
    return after


def _honour(tx: Transaction, detachment: Detachment, unit: Unit, service: Service) -> str:
    table = ARMIES(tx).vehicle_honours if unit.vehicle else ARMIES(tx).infantry_honours
    dice, sides = parse_dice(table.dice)
    left = {table.row(total).text for total in range(dice, dice * sides + 1)} - {*service.titles}
    # The last one needs no roll, so rolling again for repeats always has an end in sight.
    if len(left) < 2:
        return "".join(left)

    def roll(again: bool) -> Row:
        purpose = f"Battle Honour for {unit.name}{', again for a repeat' * again}"
        player = detachment.owner
        return table.roll(tx, only(player), purpose, player, f"{detachment.id}/{unit.id}")

    row = roll_honour(roll, lambda row: row.text in left)
    return row.text if row else ""
