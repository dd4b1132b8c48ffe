"""Detachments on their army's page, and what can be done to them from there."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.corrections import NewRoster, SetStrength
from forlorn.rules.mechanics.armies.engagements import fighter, muster_of
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    Squad,
    Strength,
    detachments_of,
    force_word,
    keeps_a_roster,
    kind_of,
)
from forlorn.rules.mechanics.armies.landing import usual_name
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT
from forlorn.rules.mechanics.scouting.intelligence import known_points, known_units
from forlorn.rules.mechanics.units import hooks
from forlorn.rules.mechanics.units.army_sheet import ForceCard, ForceName, Goal, UnitCard
from forlorn.rules.mechanics.units.forces import took_part
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.mechanics.units.roster import describe
from forlorn.rules.mechanics.units.service import service_of
from forlorn.rules.mechanics.words import capitalised

module = Module()


@module.adds(hooks.FORCE_NAMES)
def _names(view: View, player: str) -> Iterator[ForceName]:
    for each in detachments_of(view, player):
        usual = usual_name(view, each.kind, int(each.id.rpartition("/")[2]))
        yield ForceName(each.id, each.name, usual, force_word(view, each))


@module.on(hooks.FORCE_NAMED)
def _name(tx: Transaction, force: str, name: str) -> None:
    tx.update(tx.get(Detachment, force), name=name)


@module.adds(hooks.LIST_KEEPERS)
def _keeper(view: View, player: str) -> Iterator[type[NewList]]:
    if keeps_a_roster(view, player):
        yield NewRoster


@module.on(BATTLE_FOUGHT)
def _remember(tx: Transaction, battle: Battle) -> None:
    for side in battle.sides if battle.fought else ():
        muster, main = muster_of(tx, battle, side), fighter(tx, battle, side)
        for force in filter(None, (main.id if main else "", muster.support if muster else "")):
            took_part(tx, force, battle.id, side)


@module.adds(hooks.FORCE_CARDS)
def _cards(view: View, player: str) -> Iterator[ForceCard]:
    for each in detachments_of(view, player):
        kind, strength = kind_of(view, each), view.find(Strength, each.id)
        state = "Annihilated" if each.annihilated else "Off the map" * each.in_orbit
        hidden = f"Only {view.name(player)} can see what it holds" * (strength is None)
        units = tuple(_card(view, each, squad) for squad in strength.units) if strength else ()
        yield ForceCard(
            id=each.id,
            name=each.name,
            icon=kind.icon,
            territory=each.territory,
            facts=tuple(filter(None, (kind.name * (kind.name not in each.name), state or hidden))),
            size=_size(view, each, strength),
            fullness=(strength.points, strength.full) if strength else None,
            units=units,
            notes=tuple(_notes(view, each, strength)),
            secret=strength is None,
            correction=SetStrength(ORGANISER, player).id,
        )


def _size(view: View, detachment: Detachment, strength: Strength | None) -> str:
    if strength:
        return f"{strength.points:,}{f' of {strength.full:,}' if strength.missing else ''} pts"
    if detachment.annihilated or not (known := known_points(view, detachment)):
        return ""
    return f"{known[0]:,} pts{f' in turn {known[1]}' if known[1] < view.turn else ''}"


def _notes(view: View, detachment: Detachment, strength: Strength | None) -> Iterator[Note]:
    if strength is None:
        if seen := known_units(view, detachment):
            yield Note("What you know of it", seen, icon="binoculars")
    elif not strength.units and not detachment.annihilated:
        yield Note(
            f"Field any list of up to {strength.points:,} pts",
            f"It is kept in points, with no roster. Stacked, it adds up to {strength.allowance:,}.",
            icon="sigma",
        )


def _card(view: View, detachment: Detachment, squad: Squad) -> UnitCard:
    unit, rules = squad.unit, ARMIES(view).experience
    service = service_of(view, detachment.id, unit.id)
    earned = service.xp // rules.per_honour
    goal = Goal(earned * rules.per_honour, (earned + 1) * rules.per_honour, "a Battle Honour")
    losses = f"{squad.models} of {unit.models} models" if squad.models else "Destroyed"
    return UnitCard(
        id=unit.id,
        name=unit.name,
        detail=capitalised(describe(unit)),
        points=f"{f'{squad.points:,} of ' if squad.missing else ''}{unit.points:,} pts",
        service=service,
        harm=losses if squad.missing else "",
        goal=goal if earned < rules.most_honours else None,
    )
