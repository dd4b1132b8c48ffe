"""Units on the battle sheet, on their owner's slip and in the side panel."""

from collections.abc import Iterable, Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import fighter, line_up_of
from forlorn.rules.mechanics.armies.forces import Squad, Strength, detachments_of, kind_of
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED, UNITS
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.economy.supply import Purchase
from forlorn.rules.mechanics.units.roster import TROOPS
from forlorn.rules.mechanics.units.service import Service, service_of

_LOG_BOOK_LINES = 8

module = Module()


def _names(squads: Iterable[Squad]) -> str:
    return "; ".join(f"{squad.label}, {squad.points:,} pts" for squad in squads)


@module.adds(UNITS)
def _units(view: View, battle: Battle, player: str) -> Iterator[str]:
    if line_up := line_up_of(view, battle, player):
        yield from (squad.unit.name for squad in line_up.fielded)


@module.adds(FIELDED)
def _fielded(view: View, battle: Battle, player: str) -> Iterator[Note]:
    line_up, fighting = line_up_of(view, battle, player), fighter(view, battle, player)
    if not line_up or not fighting:
        return
    scoring = (TROOPS, kind_of(view, fighting).scores)
    reserve = "In reserve"
    others = "Other units" if any(s.unit.role in scoring for s in line_up.units) else "Units"
    parts = (
        ("Scoring", "flag", [s for s in line_up.units if s.unit.role in scoring]),
        (others, "account-group", [s for s in line_up.units if s.unit.role not in scoring]),
        (f"{reserve}, scoring", "flag", [s for s in line_up.reserves if s.unit.role in scoring]),
        (reserve, "account-group", [s for s in line_up.reserves if s.unit.role not in scoring]),
    )
    for title, icon, squads in parts:
        if squads:
            yield Note(title, f"{_names(squads)}.", icon=icon)
    for squad in line_up.fielded:
        if squad.honours:
            yield Note(f"Honours of {squad.unit.name}", " ".join(squad.honours), icon="medal")


def _unit_note(squad: Squad, service: Service) -> Note:
    unit = squad.unit
    models = f"{squad.models} of {unit.models} models" if unit.models > 1 else ""
    facts = [
        unit.role,
        models if squad.models else "Destroyed",
        f"{service.xp} XP" if service.xp else "",
    ]
    points = f"{squad.points:,} of {unit.points:,}" if squad.missing else f"{unit.points:,}"
    return Note(
        unit.name, "\n".join([" · ".join(filter(None, facts)), *service.titles]), aside=points
    )


@module.adds(hooks.SECRETS)
def _roster(view: View) -> Iterator[Section]:
    for detachment in detachments_of(view, view.seat):
        if units := view.get(Strength, detachment.id).units:
            notes = (_unit_note(s, service_of(view, detachment.id, s.unit.id)) for s in units)
            yield Section(f"Roster: {detachment.name}", tuple(notes), lists_units=True)


@module.adds(hooks.SECRETS)
def _log_book(view: View) -> Iterator[Section]:
    notes = tuple(
        Note(each.what, label=turn_name(each.turn), aside=f"{each.rp} RP")
        for each in view.filed(Purchase, last=_LOG_BOOK_LINES)
    )
    if notes:
        yield Section("Log book, latest purchases", notes)
