"""What a unit has been through. Every rule set keeps it alike, and uses the parts that it needs."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import count, islice
from operator import attrgetter
from typing import Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.records import Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.dice_tables import Row
from forlorn.rules.mechanics.units.roster import Roster, Unit, labels, units_of

_ID: Final = attrgetter("id")


class Honour(Struct, frozen=True, omit_defaults=True, gc=False):
    """A Battle Honour, a trait or a relic."""

    title: str
    text: str = ""
    relic: bool = False
    id: str = ""  # where answers name it


Fate = Literal["survived", "down", "casualty", "destroyed"]


class Action(Struct, frozen=True, omit_defaults=True, gc=False):
    """A unit's part in one battle."""

    battle: str
    kills: int = 0
    lost: int = 0  # models
    fate: Fate = "survived"


class Service(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    xp: int = 0
    honours: tuple[Honour, ...] = ()
    injured: bool = False
    keyword: str = ""  # for good
    played: int = 0
    survived: int = 0
    kills: int = 0
    battles: tuple[Action, ...] = ()  # a corrected or upgraded `played` may count more

    @property
    def titles(self) -> list[str]:
        return [honour.title for honour in self.honours]

    def earning(self, xp: int, most: int | None = None) -> "Service":
        gain = xp if most is None else max(0, min(xp, most - self.xp))
        return replace(self, xp=self.xp + gain)

    def after(self, action: Action) -> "Service":
        return replace(
            self,
            played=self.played + 1,
            survived=self.survived + (action.fate in ("survived", "down")),
            kills=self.kills + action.kills,
            battles=(*self.battles, action),
        )

    def gaining(self, honour: Honour) -> "Service":
        return replace(self, honours=(*self.honours, honour))


class Retirement(Struct, frozen=True):
    unit: Unit  # as its list last had it
    turn: int


class ServiceRecord(Record, frozen=True, kw_only=True, tag="unit_service"):
    """Its id is the unit's holder, then the unit.

    The holder is its player or, where an army is split into forces, its force, whose id begins
    with the player's. A retired unit's record has a number for an id, under its player.
    """

    service: Service
    retired: Retirement | None = None


class Veteran(NamedTuple):
    unit: Unit
    name: str  # numbered, if the roster has several
    service: Service


def service_of(view: View, holder: str, unit: str) -> Service:
    record = view.find(ServiceRecord, f"{holder}/{unit}")
    return record.service if record else Service()


def _records(view: View, holder: str) -> list[ServiceRecord]:
    every = view.all(ServiceRecord)  # in order of id, where "0" comes just after "/"
    first, end = (bisect_left(every, holder + mark, key=_ID) for mark in "/0")
    return list(every[first:end])


def services_of(view: View, holder: str) -> dict[str, Service]:
    """By unit."""
    serving = (each for each in _records(view, holder) if not each.retired)
    return {each.id.removeprefix(f"{holder}/"): each.service for each in serving}


def retired_from(view: View, player: str) -> list[tuple[Retirement, Service]]:
    """In the order in which they left."""
    return [(each.retired, each.service) for each in _records(view, player) if each.retired]


def army_of(view: View, player: str) -> dict[str, Veteran]:
    units = units_of(view, player)
    names = labels(units)
    return {u.id: Veteran(u, names[u.id], service_of(view, player, u.id)) for u in units}


def _roster(view: View, holder: str) -> Roster:
    return view.get(Roster, holder.partition("/")[0])


def put_service(tx: Transaction, holder: str, unit: str, service: Service) -> None:
    """It is as secret as the roster."""
    audience = _roster(tx, holder).audience
    tx.put(ServiceRecord(id=f"{holder}/{unit}", audience=audience, service=service))


def retire(tx: Transaction, holder: str, unit: Unit) -> None:
    """Keep the record of a unit that is leaving its list, where no newcomer can inherit it."""
    roster, service = _roster(tx, holder), service_of(tx, holder, unit.id)
    id = f"{roster.id}/retired {len(retired_from(tx, roster.id)):04}"  # no unit's id has a space
    retired = Retirement(unit, tx.turn)
    tx.discard(ServiceRecord, f"{holder}/{unit.id}")
    tx.put(ServiceRecord(id=id, audience=roster.audience, service=service, retired=retired))


def roll_honour(
    roll: Callable[[bool], Row], is_new: Callable[[Row], bool], most_rolls: int | None = None
) -> Row | None:
    """Rolls again for a repeat, telling `roll` that it is one. None if the rolls run out."""
    return next(filter(is_new, (roll(n > 0) for n in islice(count(), most_rolls))), None)
