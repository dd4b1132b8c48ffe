"""What a battle does to each unit: casualties, Down rolls, experience and Battle Honours."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.records import Record, only
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import Muster, fighter
from forlorn.rules.mechanics.armies.forces import Detachment, Squad, Strength
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.fighting.losses import suffer
from forlorn.rules.mechanics.scouting.intelligence import sight
from forlorn.rules.mechanics.units.roster import HQ, Unit
from forlorn.rules.mechanics.words import count


class Toll(Struct, frozen=True):
    lost: int  # models
    down: bool
    kills: int  # enemy units


class Casualties(Record, frozen=True, kw_only=True, tag="casualties"):
    """One side's, by unit, as entered. Its id is the muster's."""

    units: dict[str, Toll]
    reserves: dict[str, Toll]

    def as_answer(self) -> Any:
        return msgspec.to_builtins({"units": self.units, "reserves": self.reserves})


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
                _take(tx, detachment, tolls, won=battle.winner == self.player)


def _take(tx: Transaction, detachment: Detachment, tolls: Mapping[str, Toll], *, won: bool) -> None:
    strength = tx.get(Strength, detachment.id)
    squads = [
        _fate(tx, detachment, squad, tolls[squad.unit.id], won)
        if squad.models and squad.unit.id in tolls
        else squad
        for squad in strength.units
    ]
    left = strength.of(squads)
    suffer(tx, detachment, left, wiped_out=not left.survivors)


def _fate(tx: Transaction, detachment: Detachment, squad: Squad, toll: Toll, won: bool) -> Squad:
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
    if not after.models:
        text = f"{name}: {', '.join(facts)}, and was destroyed."
        tx.log(only(player), text, player=player)
        return after
    rules = ARMIES(tx).experience
    earned = rules.surviving + rules.each_kill * toll.kills + rules.winning * won
    after = replace(after, xp=after.xp + earned)
    text = f"{name}: {', '.join([*facts, f'+{earned} XP'])}, and now has {after.xp}."
    tx.log(only(player), text, player=player, territory=detachment.territory)
    return _honoured(tx, detachment, after)


def _honoured(tx: Transaction, detachment: Detachment, squad: Squad) -> Squad:
    book, player, name = ARMIES(tx), detachment.owner, squad.unit.name
    table = book.vehicle_honours if squad.unit.vehicle else book.infantry_honours
    dice, sides = parse_dice(table.dice)
    possible = dict.fromkeys(table.row(total).text for total in range(dice, dice * sides + 1))
    due = min(squad.xp // book.experience.per_honour, book.experience.most_honours)
    subject, honours = f"{detachment.id}/{squad.unit.id}", list(squad.honours)
    while len(honours) < due and (left := [text for text in possible if text not in honours]):
        # The last one needs no roll, so rolling again for repeats always has an end in sight.
        honour, purpose = "" if left[1:] else left[0], f"Battle Honour for {name}"
        while honour not in left:
            honour = table.roll(tx, only(player), purpose, player, subject).text
            purpose = f"Battle Honour for {name}, again for a repeat"
        honours.append(honour)
        tx.log(only(player), f"{name} earned a Battle Honour. {honour}", player=player)
    return replace(squad, honours=tuple(honours))
