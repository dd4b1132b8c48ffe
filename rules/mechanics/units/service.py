"""What a unit has been through. Every rule set keeps it alike, and uses the parts that it needs."""

from collections.abc import Callable
from itertools import count, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.records import Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.dice_tables import Row
from forlorn.rules.mechanics.units.roster import Roster, Unit, labels, units_of


class Honour(Struct, frozen=True, omit_defaults=True):
    """A Battle Honour, a trait or a relic."""

    title: str
    text: str = ""
    relic: bool = False
    id: str = ""  # where answers name it


class Service(Struct, frozen=True, kw_only=True, omit_defaults=True):
    xp: int = 0
    honours: tuple[Honour, ...] = ()
    injured: bool = False
    keyword: str = ""  # for good
    played: int = 0
    survived: int = 0
    kills: int = 0
    battles: tuple[str, ...] = ()  # by id. A corrected or upgraded `played` may count more

    @property
    def titles(self) -> list[str]:
        return [honour.title for honour in self.honours]

    def earning(self, xp: int, most: int | None = None) -> "Service":
        gain = xp if most is None else max(0, min(xp, most - self.xp))
        return replace(self, xp=self.xp + gain)

    def after(self, battle: str, *, kills: int, survived: bool) -> "Service":
        return replace(
            self,
            played=self.played + 1,
            survived=self.survived + survived,
            kills=self.kills + kills,
            battles=(*self.battles, battle),
        )

    def gaining(self, honour: Honour) -> "Service":
        return replace(self, honours=(*self.honours, honour))


class ServiceRecord(Record, frozen=True, kw_only=True, tag="unit_service"):
    """Its id is the player and a unit of their roster.

    A unit in a detachment has none: its `Squad` carries its service, since a roster's unit may
    have copies in several detachments.
    """

    service: Service


class Veteran(NamedTuple):
    unit: Unit
    name: str  # numbered, if the roster has several
    service: Service


def service_of(view: View, player: str, unit: str) -> Service:
    record = view.find(ServiceRecord, f"{player}/{unit}")
    return record.service if record else Service()


def services_of(view: View, player: str) -> dict[str, Service]:
    """By unit, with any that have left the roster but keep their record."""
    records = (each for each in view.all(ServiceRecord) if each.id.startswith(f"{player}/"))
    return {each.id.partition("/")[2]: each.service for each in records}


def army_of(view: View, player: str) -> dict[str, Veteran]:
    units = units_of(view, player)
    names = labels(units)
    return {u.id: Veteran(u, names[u.id], service_of(view, player, u.id)) for u in units}


def put_service(tx: Transaction, player: str, unit: str, service: Service) -> None:
    """It is as secret as the roster."""
    audience = tx.get(Roster, player).audience
    tx.put(ServiceRecord(id=f"{player}/{unit}", audience=audience, service=service))


def roll_honour(
    roll: Callable[[bool], Row], is_new: Callable[[Row], bool], most_rolls: int | None = None
) -> Row | None:
    """Rolls again for a repeat, telling `roll` that it is one. None if the rolls run out."""
    return next(filter(is_new, (roll(n > 0) for n in islice(count(), most_rolls))), None)
