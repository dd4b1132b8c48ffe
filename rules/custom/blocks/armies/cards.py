"""A club's armies on their player's page, with their names and the battles that they fought."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    Army,
    Meeting,
    armies_of,
    army_note,
    army_rules,
    existing,
    title,
    usual_title,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT
from forlorn.rules.mechanics.units import hooks
from forlorn.rules.mechanics.units.army_sheet import ForceCard, ForceName
from forlorn.rules.mechanics.units.forces import took_part

module = Module()


@module.adds(hooks.FORCE_NAMES)
def _names(view: View, player: str) -> Iterator[ForceName]:
    for army in armies_of(view, player):
        yield ForceName(army.id, title(view, army), usual_title(view, army), f"move{army.number}")


@module.on(hooks.FORCE_NAMED)
def _name(tx: Transaction, force: str, name: str) -> None:
    army = tx.get(Army, force)
    tx.update(army, name="" if name == usual_title(tx, army) else name)


@module.on(BATTLE_FOUGHT)
def _remember(tx: Transaction, battle: Battle) -> None:
    if battle.fought and (meeting := tx.find(Meeting, battle.id)):
        for side in battle.sides:
            for army in existing(tx, meeting.of(side)):
                took_part(tx, army.id, battle.id, side)


@module.adds(hooks.FORCE_CARDS)
def _cards(view: View, player: str) -> Iterator[ForceCard]:
    for army in armies_of(view, player):
        usual = usual_title(view, army) if army.name else ""
        facts = army_note(view, army, usual, "" if army.territory else "Waits to deploy").text
        yield ForceCard(
            id=army.id,
            name=title(view, army),
            icon=army_rules(view).icon,
            territory=army.territory,
            facts=(facts,) if facts else (),
        )
