"""Detachments on the map, in the inspector, on paper and in the status command."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import (
    Contest,
    Engagement,
    Muster,
    battles_of,
    fighter,
    is_waiting,
    line_up_of,
    muster_of,
    supported_by,
)
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    LandingCraft,
    Squad,
    Strength,
    detachments_of,
    kind_of,
    on_map,
    standing_in,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED, HOUSE_MISSION, MISSION, POINTS
from forlorn.rules.mechanics.companion.hooks import SCRIPTS
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Counter, Symbol
from forlorn.rules.mechanics.economy.supply import rebuy_cost, supply_path
from forlorn.rules.mechanics.fixtures.fixture_rules import BATTLE_MISSIONS
from forlorn.rules.mechanics.missions.house import shelve_house
from forlorn.rules.mechanics.movement.attacks import INVASION, RAID, RECON_MISSION, SABOTAGE
from forlorn.rules.mechanics.scouting.intelligence import known_points, known_units
from forlorn.rules.mechanics.units.service import service_of
from forlorn.rules.mechanics.words import listed

CRAFT = Symbol("Landing craft", "airplane")
MISSIONS = {
    INVASION: "A battle for the ground. Play this, unless you both prefer another mission.",
    RAID: "Play this raid, with the Reconnaissance Force as attacker.",
    SABOTAGE: "Play this sabotage mission, with the Reconnaissance Force as attacker.",
    RECON_MISSION: "Two Reconnaissance Forces meet: play this recon mission.",
}

module = Module()


def _line(view: View, detachment: Detachment) -> tuple[str, ...] | None:
    craft = view.find(LandingCraft, detachment.owner)
    return supply_path(view, craft.territory, detachment) if craft else None


@module.adds(hooks.COUNTERS)
def _counters(view: View) -> Iterator[Counter]:
    for detachment in on_map(view):
        kind = kind_of(view, detachment)
        symbol = Symbol(kind.short, kind.icon)
        id, owner = detachment.id, detachment.owner
        name = "" if detachment.name == kind.name else detachment.name
        own = view.find(Strength, id) if owner == view.seat else None
        points = own.points if own else 0
        yield Counter(id, owner, detachment.territory, symbol, name=name, points=points)
    for craft in view.all(LandingCraft):
        yield Counter(f"{craft.id}/craft", craft.id, craft.territory, CRAFT, baggage=True)


def supply_lines(view: View) -> Iterator[tuple[str, tuple[str, ...]]]:
    for detachment in on_map(view):
        if (path := _line(view, detachment)) and len(path) > 1:
            yield detachment.owner, path


@module.adds(hooks.TERRITORY_NOTES)
def _forces_there(view: View, territory: str) -> Iterator[Note]:
    for detachment in standing_in(view, territory):
        text = view.name(detachment.owner)
        if known := known_points(view, detachment):
            points, turn = known
            text += f" · {points:,} pts"
            if turn < view.turn:
                text += f" in turn {turn}"
        text = "\n".join(filter(None, (text, known_units(view, detachment))))
        icon = kind_of(view, detachment).icon
        yield Note(detachment.name, text, label="Force", icon=icon, player=detachment.owner)
    for craft in view.all(LandingCraft):
        if craft.territory == territory:
            name = view.name(craft.id)
            yield Note(CRAFT.label, name, label="Force", icon=CRAFT.icon, player=craft.id)


@module.adds(hooks.FORCES)
def _forces(view: View) -> list[Section]:
    return [Section("Detachments", tuple(_own_forces(view)))]


def _own_forces(view: View) -> Iterator[Note]:
    for detachment in detachments_of(view, view.seat):
        strength, kind = view.get(Strength, detachment.id), kind_of(view, detachment)
        facts = [] if kind.name in detachment.name else [kind.short]
        if detachment.in_orbit:
            facts.append("Off the map until your next Supply")
        elif detachment.annihilated:
            facts.append(f"Annihilated: {rebuy_cost(view, detachment)} RP to buy back")
        else:
            facts.append("In supply" if _line(view, detachment) else "Out of supply")
            if strength.missing:
                facts.append(f"{strength.missing:,} pts short")
            facts.extend(f"Battle {battle.number}" for battle in battles_of(view, detachment))
            if battle := supported_by(view, detachment):
                facts.append(f"Stacks in battle {battle.number}")
            if is_waiting(view, detachment):
                facts.append("Waits to fight whoever remains there")
        yield Note(
            detachment.name,
            " · ".join(facts),
            aside=f"{strength.points:,}",
            icon=kind.icon,
            player=view.seat,
            territory=detachment.territory,
        )
    if craft := view.find(LandingCraft, view.seat):
        yield Note(CRAFT.label, icon=CRAFT.icon, player=view.seat, territory=craft.territory)


@module.adds(POINTS)
def _points(view: View, battle: Battle, player: str) -> Iterator[int]:
    if muster := muster_of(view, battle, player):
        line_up = line_up_of(view, battle, player)
        stacked = sum(s.points for s in line_up.reserves) if line_up else muster.support_points
        yield from filter(None, (muster.points, stacked))


@module.adds(FIELDED)
def _fielded(view: View, battle: Battle, player: str) -> Iterator[Note]:
    if not view.find(Engagement, f"{battle.id}/{player}"):
        return
    muster, fighting = muster_of(view, battle, player), fighter(view, battle, player)
    if fighting:
        kind = kind_of(view, fighting)
        note = Note(fighting.name, f"Scoring units: Troops and {kind.scores}.", icon=kind.icon)
        yield replace(note, aside=f"{muster.points:,} pts") if muster else note
    elif muster:
        yield Note("A lent Combat Force", aside=f"{muster.points:,} pts", icon="tank")
    if muster:
        yield from _support(view, muster)
    else:
        text = "Points and stacking are fixed as the Battles phase opens. Print this again then."
        yield Note("Not final", text, icon="timer-sand")


def _support(view: View, muster: Muster) -> Iterator[Note]:
    if support := view.find(Detachment, muster.support):
        yield Note(
            f"Stacking: {support.name}",
            f"Whole units from {view.map.called(support.territory)}, all starting in reserve.",
            label="Stacking",
            aside=f"up to {muster.support_points:,} pts",
            icon="layers-plus",
        )


@module.adds(MISSION)
def _mission(view: View, battle: Battle) -> Iterator[Note]:
    if battle.kind in MISSIONS and BATTLE_MISSIONS(view) == "agreed" and not SCRIPTS(view, battle):
        yield Note(battle.label, MISSIONS[battle.kind], icon="sword-cross")
    if (contest := view.find(Contest, battle.territory)) and contest.waiting:
        names = listed(map(view.name, contest.waiting))
        yield Note("More to come", f"Whoever remains here will fight {names}.", label="Mission")


shelve_house(module, "When missions are agreed", RAID, SABOTAGE, RECON_MISSION)


@module.adds(HOUSE_MISSION)
def _house_mission(view: View, battle: Battle) -> Iterator[tuple[str, tuple[Note, ...]]]:
    if battle.kind in MISSIONS and BATTLE_MISSIONS(view) == "agreed":
        yield battle.kind, ()


def detachment_rows(view: View) -> Iterator[dict[str, Any]]:
    for detachment in view.all(Detachment):
        known, strength = known_points(view, detachment), view.find(Strength, detachment.id)
        yield {
            "id": detachment.id,
            "name": detachment.name,
            "owner": view.name(detachment.owner),
            "kind": detachment.kind,
            "territory": detachment.territory or None,
            "points": known[0] if known and known[1] == view.turn else None,
            "units": [_unit_status(view, strength.id, s) for s in strength.units]
            if strength
            else None,
        }


def _unit_status(view: View, detachment: str, squad: Squad) -> dict[str, Any]:
    service = service_of(view, detachment, squad.unit.id)
    return {
        "id": squad.unit.id,
        "name": squad.unit.name,
        "role": squad.unit.role,
        "models": squad.models,
        "points": squad.points,
        "xp": service.xp,
        "honours": service.titles,
    }
