"""Detachments and landing craft. Where they stand is public; their strength is not."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.records import Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES, Kind
from forlorn.rules.mechanics.armies.pieces import Piece, Pieces
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.hooks import NO_ENTRY, UNCLAIMABLE
from forlorn.rules.mechanics.turns.attendance import Absence, anyone_away, is_absent, present
from forlorn.rules.mechanics.units.roster import Unit

module = Module(data=[DETACHMENT_RULES])


class Detachment(Piece, frozen=True, kw_only=True, tag="detachment"):
    kind: str
    name: str
    extra: bool = False  # a fourth or fifth
    in_orbit: bool = False  # off the map until the next Supply, but not annihilated

    @property
    def annihilated(self) -> bool:
        return not (self.territory or self.in_orbit)


DETACHMENTS: Final = Pieces(Detachment)
standing_in, enemies_in = DETACHMENTS.standing_in, DETACHMENTS.enemies_in


class Squad(Struct, frozen=True, gc=False):
    """A roster's unit as it is now. With no models it is destroyed, and can be replaced."""

    unit: Unit
    models: int

    @property
    def points(self) -> int:
        """Every model is worth an equal share."""
        return self.unit.points * self.models // self.unit.models

    @property
    def missing(self) -> int:
        return self.unit.models - self.models

    @property
    def label(self) -> str:
        return f"{self.unit.name} ({self.models})" if self.unit.models > 1 else self.unit.name

    def less(self, models: int) -> "Squad":
        return Squad(self.unit, max(0, self.models - models))


class Fielded(Squad, frozen=True):
    """As it stands on the table. An opponent learns its honours, and no more of its past."""

    honours: tuple[str, ...] = ()


class Strength(Record, frozen=True, kw_only=True, tag="strength"):
    """Its id is the detachment's."""

    points: int
    full: int
    units: tuple[Squad, ...] = ()  # if there are any, the points follow from them

    @property
    def missing(self) -> int:
        return self.full - self.points

    @property
    def allowance(self) -> int:
        """The most that it adds to another detachment's battle."""
        return self.points // 2

    @property
    def survivors(self) -> tuple[Squad, ...]:
        return tuple(squad for squad in self.units if squad.models)

    def of(self, squads: Iterable[Squad]) -> "Strength":
        """The same detachment's, with these as its units."""
        units = tuple(squads)
        points, full = sum([s.points for s in units]), sum([s.unit.points for s in units])
        return replace(self, units=units, points=points, full=full)

    def emptied(self) -> "Strength":
        return replace(self, points=0, units=tuple(Squad(s.unit, 0) for s in self.units))

    def renewed(self) -> "Strength":
        units = tuple(Squad(s.unit, s.unit.models) for s in self.units)
        return replace(self, points=self.full, units=units)


class LandingCraft(Record, frozen=True, kw_only=True, tag="landing_craft"):
    """Its id is the player's."""

    territory: str


class Command(Record, frozen=True, kw_only=True, tag="command"):
    """Its id is the player's."""

    strategy_rating: int
    by_unit: bool = False  # they keep a roster
    out: bool = False  # of the campaign, for good


def kind_of(view: View, detachment: Detachment) -> Kind:
    return DETACHMENT_RULES(view).kinds[detachment.kind]


def keeps_a_roster(view: View, player: str) -> bool:
    command = view.find(Command, player)
    return command is not None and command.by_unit


def is_out(view: View, player: str) -> bool:
    command = view.find(Command, player)
    return command is not None and command.out


@common(Absence, Command, Player)
def in_play(view: View) -> Sequence[str]:
    return [player for player in present(view) if not is_out(view, player)]


def on_map(view: View) -> list[Detachment]:
    return [detachment for detachment in view.all(Detachment) if detachment.territory]


@common_for(Detachment)
def detachments_of(view: View, player: str) -> Sequence[Detachment]:
    """Annihilated ones too."""
    return [detachment for detachment in view.all(Detachment) if detachment.owner == player]


def are_together(view: View, one: Detachment, other: Detachment) -> bool:
    """In the same territory, or in two that touch."""
    here = one.territory
    return bool(here) and other.territory in (here, *view.map.neighbours(here))


def whose(view: View, detachment: Detachment) -> str:
    """ "Combat Force of Iron Wardens"."""
    return f"{detachment.name} of {view.name(detachment.owner)}"


def force_note(view: View, detachment: Detachment) -> Note:
    """With its points, if this seat knows them."""
    kind = kind_of(view, detachment)
    strength = view.find(Strength, detachment.id)
    facts = [] if detachment.name == kind.name else [kind.name]
    if strength:
        facts.append(f"{strength.points:,} pts")
    return Note(
        detachment.name,
        " · ".join(facts),
        aside=view.map.labelled(detachment.territory),
        icon=kind.icon,
        player=detachment.owner,
        territory=detachment.territory,
    )


def put_in(tx: Transaction, detachment: Detachment, territory: str) -> Detachment:
    return DETACHMENTS.put_in(tx, detachment, territory, in_orbit=False)


@module.adds(UNCLAIMABLE)
def _under_enemy_guns(view: View, player: str) -> Iterator[tuple[str, str]]:
    for other in DETACHMENTS.enemies_of(view, player):
        yield other.territory, "Occupied: no flag goes where an enemy detachment stands."


@module.adds(NO_ENTRY)
def _absent_detachments(view: View, player: str) -> Iterator[tuple[str, str]]:
    for other in view.all(Detachment) if anyone_away(view) else ():
        away = other.territory and is_absent(view, other.owner)
        if away and not is_friend(view, player, other.owner):
            name = view.name(other.owner)
            yield other.territory, f"{name} is away this turn, and has a detachment there."


def force_word(view: View, detachment: Detachment) -> str:
    """Its name in a typed order. A second force of one kind is "combat2"."""
    kind = detachment.kind
    alike = [each.id for each in detachments_of(view, detachment.owner) if each.kind == kind]
    place = alike.index(detachment.id)
    return f"{kind}{place + 1}" if place else kind


def field_key(verb: str, detachment: Detachment) -> str:
    return f"{verb}_{detachment.id.rpartition('/')[2]}"
