"""The service of a detachment's units. The detachment holds it, as a unit may have copies."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Fielded, Squad, Strength
from forlorn.rules.mechanics.units.service import ServiceRecord, put_service, service_of


def put_strength(tx: Transaction, strength: Strength) -> None:
    """A destroyed unit loses its experience and honours, though not its history."""
    tx.put(strength)
    for squad in strength.units:
        service = service_of(tx, strength.id, squad.unit.id)
        if not squad.models and (service.xp or service.honours):
            put_service(tx, strength.id, squad.unit.id, replace(service, xp=0, honours=()))


def regroup(tx: Transaction, strengths: Sequence[Strength]) -> None:
    """A unit that has changed detachment takes its service with it."""
    before = {each.id: {s.unit.id for s in tx.get(Strength, each.id).units} for each in strengths}
    homes = {
        squad.unit.id: each.id
        for each in strengths
        for squad in each.units
        if squad.unit.id not in before[each.id]
    }
    for each in strengths:
        for unit in sorted(before[each.id] - {squad.unit.id for squad in each.units}):
            if record := tx.find(ServiceRecord, f"{each.id}/{unit}"):
                tx.delete(record)
                tx.update(record, id=f"{homes[unit]}/{unit}")
    for each in strengths:
        put_strength(tx, each)


def on_the_table(view: View, detachment: str, squads: Iterable[Squad]) -> tuple[Fielded, ...]:
    return tuple(
        Fielded(each.unit, each.models, tuple(service_of(view, detachment, each.unit.id).titles))
        for each in squads
    )
