"""In Supply, the first three detachments may exchange units if they are together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Allocation, Answer, Bin, Field, Item, Number, Tally, Toggle
from forlorn.campaign.prompts.allocation import Placed
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.composition import Inspector
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import is_locked
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    Strength,
    are_together,
    detachments_of,
    field_key,
    force_word,
    keeps_a_roster,
    kind_of,
)
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.armies.veterans import regroup
from forlorn.rules.mechanics.economy.hooks import PURCHASES, SUPPLIED, SUPPLY_FAULTS, SUPPLY_FIELDS
from forlorn.rules.mechanics.units.roster import describe

KEY = "redistribute"

module = Module()


def _partners(view: View, player: str) -> list[Detachment]:
    """Those that have another to exchange with."""
    free = [d for d in detachments_of(view, player) if not d.extra and not is_locked(view, d)]
    return [d for d in free if any(other != d and are_together(view, d, other) for other in free)]


def _bin(detachment: Detachment) -> str:
    return field_key("detachment", detachment)


def _regrouped(view: View, forces: Sequence[Detachment], placed: Placed) -> list[Strength]:
    """A unit takes its losses with it."""
    strengths = [view.get(Strength, each.id) for each in forces]
    squads = [squad for strength in strengths for squad in strength.units]
    return [
        strength.of(squad for squad in squads if squad.unit.id in placed[_bin(each)])
        for each, strength in zip(forces, strengths, strict=True)
    ]


def _unit_faults(
    view: View, forces: Sequence[Detachment], detachment: Detachment, after: Strength
) -> Iterator[str]:
    """Size counts units at their roster points, whatever they have lost."""
    if set(after.units) == set(view.get(Strength, detachment.id).units):
        return
    units = [squad.unit for squad in after.units]
    yield from (f.text for f in Inspector(view, detachment.owner).faults(detachment.kind, units))
    if not after.survivors:
        yield "It needs a unit that is not destroyed."
    for far in (each for each in forces if not are_together(view, each, detachment)):
        for squad in view.get(Strength, far.id).units:
            if squad in after.units:
                yield f"{squad.unit.name} is too far away, at {view.map.called(far.territory)}."


def _by_unit(view: View, forces: Sequence[Detachment]) -> Allocation:
    squads = {_bin(each): view.get(Strength, each.id).units for each in forces}

    def judge(placed: Placed, _: Mapping[str, Answer]) -> dict[str, Tally]:
        return {
            _bin(each): Tally(faults=tuple(_unit_faults(view, forces, each, after)))
            for each, after in zip(forces, _regrouped(view, forces, placed), strict=True)
        }

    needs = Inspector(view, forces[0].owner).needs
    return Allocation(
        key="units",
        label="Units",
        items=[
            Item(
                squad.unit.id,
                squad.unit.name,
                describe(squad.unit) + (f"; {squad.missing} lost" if squad.missing else ""),
                squad.unit.points,
            )
            for each in squads.values()
            for squad in each
        ],
        bins=[Bin(_bin(d), d.name, needs(d.kind), kind_of(view, d).icon) for d in forces],
        default={bin: [squad.unit.id for squad in each] for bin, each in squads.items()},
        left_out="",
        judge=judge,
    )


def _by_points(view: View, forces: Sequence[Detachment]) -> Iterator[Field]:
    rules = DETACHMENT_RULES(view)
    for each in forces:
        full = view.get(Strength, each.id).full
        yield Number(
            key=field_key("size", each),
            word=f"size {force_word(view, each)}",
            other_word=f"size {each.name}",
            label=f"{each.name}, at full strength",
            low=min(rules.smallest, full),
            high=max(rules.largest, full),
            step=25,
            unit="pts",
            default=full,
        )


@module.adds(SUPPLY_FIELDS)
def _fields(view: View, player: str) -> Iterator[Field]:
    cost, group = ARMIES(view).redistribution_cost, "Redistribution"
    if view.total(player, "rp") < cost or not (forces := _partners(view, player)):
        return
    yield Toggle(
        key=KEY,
        label=f"Redistribute, {cost} RP",
        help="Any exchange between detachments in the same or touching hexes.",
        group=group,
        folded=True,
    )
    fields = [_by_unit(view, forces)] if keeps_a_roster(view, player) else _by_points(view, forces)
    yield from (field.but(group=group, folded=True, when=(KEY, [True])) for field in fields)


def _changes(
    view: View, player: str, answer: Answer
) -> list[tuple[Detachment, Strength, Strength]]:
    """Each detachment that the answer alters, with its strength before and after."""
    if not answer.get(KEY):
        return []
    forces = _partners(view, player)
    before = [view.get(Strength, each.id) for each in forces]
    if keeps_a_roster(view, player):
        after = _regrouped(view, forces, answer.get("units", {}))
    else:
        sizes = (answer[field_key("size", each)] for each in forces)
        after = [
            replace(old, full=size, points=size - old.missing)
            for old, size in zip(before, sizes, strict=True)
        ]
    return [
        (detachment, old, new)
        for detachment, old, new in zip(forces, before, after, strict=True)
        if old.full != new.full or set(old.units) != set(new.units)
    ]


@module.adds(SUPPLY_FAULTS)
def _points_faults(view: View, player: str, answer: Answer) -> Iterator[str]:
    changes = [] if keeps_a_roster(view, player) else _changes(view, player, answer)
    if gain := sum(new.full - old.full for _, old, new in changes):
        which = "many" if gain > 0 else "few"
        yield f"Redistribution only moves points, and the new sizes have {abs(gain):,} too {which}."
    givers = [each for each, old, new in changes if new.full < old.full]
    takers = [each for each, old, new in changes if new.full > old.full]
    for giver, taker in product(givers, takers):
        if not are_together(view, giver, taker):
            yield f"Too far: the {giver.name} is not in or beside the hex of the {taker.name}."
    for each, old, new in changes:
        if new.points < 1:
            yield f"The {each.name} has only {old.points:,} pts left, and must keep some."


@module.adds(PURCHASES)
def _purchases(view: View, player: str, answer: Answer) -> Iterator[tuple[int, str]]:
    if changes := _changes(view, player, answer):
        sizes = ", ".join(f"{each.name} {new.full:,} pts" for each, _, new in changes)
        yield ARMIES(view).redistribution_cost, f"Redistribution ({sizes})"


@module.on(SUPPLIED)
def _redistribute(tx: Transaction, player: str, answer: Answer) -> None:
    regroup(tx, [strength for _, _, strength in _changes(tx, player, answer)])
