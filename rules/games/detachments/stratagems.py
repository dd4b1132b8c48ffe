"""Stratagems: bought in secret in Supply, and good for that turn only."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Place, Select, Toggle
from forlorn.campaign.records import Record, only
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import Muster, fighter, is_locked, muster_of
from forlorn.rules.mechanics.armies.forces import Detachment, detachments_of, enemies_in, on_map
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT, FIELDED
from forlorn.rules.mechanics.display.hooks import STANDING_NOTES
from forlorn.rules.mechanics.economy.hooks import PURCHASES, SUPPLIED, SUPPLY_FIELDS
from forlorn.rules.mechanics.fighting.hooks import MUSTERED
from forlorn.rules.mechanics.movement.hooks import EXTRA_STEPS
from forlorn.rules.mechanics.scouting.exploration import explore
from forlorn.rules.mechanics.scouting.intelligence import scout
from forlorn.rules.mechanics.territory.control import explaining, flags_of, owner
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED

NO: Final = "no"
FIRST_BATTLE: Final = "first"


class Stratagem(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    effect: Literal["march", "scan", "battle"]
    cost: Annotated[int, Meta(ge=0, le=100, title="Cost in RP")]
    text: str


class Stratagems(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    house: bool
    on_sale: dict[str, Stratagem]


class StratagemRules(Struct, frozen=True, forbid_unknown_fields=True):
    stratagems: Stratagems


STRATAGEM_RULES = Data("stratagems", StratagemRules)

module = Module(data=[STRATAGEM_RULES])


class Plan(Record, frozen=True, kw_only=True, tag="plan"):
    """A stratagem that waits to be used. Its id is the player, then the stratagem."""

    owner: str
    stratagem: str
    target: str  # a detachment, or FIRST_BATTLE


def on_sale(view: View) -> dict[str, Stratagem]:
    return STRATAGEM_RULES(view).stratagems.on_sale


@module.adds(SUPPLY_FIELDS)
def _fields(view: View, player: str) -> Iterator[Field]:
    group = "Stratagems (house rule)"
    forces = [each for each in detachments_of(view, player) if not is_locked(view, each)]
    for id, stratagem in on_sale(view).items():
        if stratagem.cost > view.total(player, "rp"):
            continue
        label, help = f"{stratagem.name}, {stratagem.cost} RP", stratagem.text
        if stratagem.effect == "scan":
            yield Toggle(key=id, label=label, help=help, group=group, folded=True)
            yield Place(
                key=f"{id}_territory",
                label="Territory to scan",
                group=group,
                folded=True,
                when=(id, [True]),
                legal=list(view.map.territories),
                why_not=explaining(view, str),
                default=_worth_a_scan(view, player),
            )
            continue
        choices = [
            Choice(each.id, f"For the {each.name}{', if bought back' * each.annihilated}")
            for each in forces
        ]
        if stratagem.effect == "battle":
            choices.insert(0, Choice(FIRST_BATTLE, "For my first battle"))
        choices.insert(0, Choice(NO, "No"))
        yield Select(
            key=id, label=label, help=help, group=group, folded=True, choices=choices, default=NO
        )


def _worth_a_scan(view: View, player: str) -> str:
    """Where the nearest enemy stands."""
    enemies = [each.territory for each in on_map(view) if each.owner != player]
    home = flags_of(view, player)[0]
    return min(enemies, key=lambda there: view.map.distance(home, there), default=home)


def _bought(view: View, answer: Answer) -> Iterator[tuple[str, Stratagem, str]]:
    """Each with its id, and the territory, detachment or battle that it is for."""
    for id, stratagem in on_sale(view).items():
        target = answer.get(f"{id}_territory" if stratagem.effect == "scan" else id, NO)
        if answer.get(id, NO) not in (NO, False):
            yield id, stratagem, target


def _purpose(view: View, stratagem: Stratagem, target: str) -> str:
    if stratagem.effect == "scan":
        return f"of {view.map.called(target)}"
    detachment = view.find(Detachment, target)
    return f"for the {detachment.name if detachment else 'first battle'}"


@module.adds(PURCHASES)
def _purchases(view: View, player: str, answer: Answer) -> Iterator[tuple[int, str]]:
    for _, stratagem, target in _bought(view, answer):
        yield stratagem.cost, f"{stratagem.name} {_purpose(view, stratagem, target)}"


@module.on(SUPPLIED)
def _deliver(tx: Transaction, player: str, answer: Answer) -> None:
    for id, stratagem, target in _bought(tx, answer):
        if stratagem.effect == "scan":
            tx.then(Scan(player, target))
        else:
            whose = only(player)
            tx.put(
                Plan(id=f"{player}/{id}", audience=whose, owner=player, stratagem=id, target=target)
            )


class Scan(Step, frozen=True, tag="detachments.scan"):
    player: str
    territory: str

    def run(self, tx: Transaction) -> None:
        player, here = self.player, self.territory
        if not owner(tx, here):
            explore(tx, player, here, only(player))
        scout(tx, player, (here,))
        if not enemies_in(tx, player, here):
            text = f"The scan showed no enemy at {tx.map.called(here)}."
            tx.log(only(player), text, player=player, territory=here)


def _plans(view: View, player: str, effect: str) -> Iterator[Plan]:
    for id, stratagem in on_sale(view).items():
        if stratagem.effect == effect and (plan := view.find(Plan, f"{player}/{id}")):
            yield plan


@module.adds(EXTRA_STEPS)
def _forced_march(view: View, detachment: Detachment) -> Iterator[int]:
    return (1 for plan in _plans(view, detachment.owner, "march") if plan.target == detachment.id)


@module.on(MUSTERED)
def _play(tx: Transaction, battle: Battle, player: str) -> None:
    fighting = fighter(tx, battle, player)
    for plan in _plans(tx, player, "battle"):
        if plan.target == FIRST_BATTLE or (fighting and plan.target == fighting.id):
            muster = tx.get(Muster, f"{battle.id}/{player}")
            tx.update(muster, stratagems=(*muster.stratagems, plan.stratagem))
            tx.delete(plan)


@module.on(TURN_ENDED)
def _lapse(tx: Transaction) -> None:
    for plan in tx.all(Plan):
        tx.delete(plan)
        stratagem, detachment = on_sale(tx)[plan.stratagem], tx.find(Detachment, plan.target)
        if stratagem.effect == "battle":
            why = "it had no new battle" if detachment else "you had no new battle"
        elif detachment and detachment.arrival <= (tx.turn, 0):
            why = "it did not move"
        else:
            continue
        text = f"{stratagem.name} {_purpose(tx, stratagem, plan.target)} lapsed: {why} this turn."
        tx.log(only(plan.owner), text, player=plan.owner)


@module.on(BATTLE_FOUGHT)
def _lapse_unplayed(tx: Transaction, battle: Battle) -> None:
    for player in () if battle.played else battle.sides:
        muster = muster_of(tx, battle, player)
        for id in muster.stratagems if muster else ():
            text = f"{on_sale(tx)[id].name} lapsed: battle {battle.number} was not played."
            tx.log(only(player), text, player=player)


@module.adds(FIELDED)
def _on_the_sheet(view: View, battle: Battle, player: str) -> Iterator[Note]:
    if muster := muster_of(view, battle, player):
        for stratagem in map(on_sale(view).__getitem__, muster.stratagems):
            yield Note(stratagem.name, stratagem.text, label="House stratagem", icon=stratagem.icon)


@module.adds(STANDING_NOTES)
def _waiting(view: View) -> Iterator[Note]:
    for plan in view.all(Plan):
        stratagem = on_sale(view)[plan.stratagem]
        title = f"{stratagem.name} {_purpose(view, stratagem, plan.target)}"
        yield Note(title, stratagem.text, aside="This turn", icon=stratagem.icon, tone="good")
