"""A fourth or fifth detachment: copies of roster units, or points, at double cost."""

from collections.abc import Iterator, Mapping

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import (
    Allocation,
    Answer,
    Bin,
    Choice,
    Field,
    Number,
    Select,
    Tally,
    Text,
)
from forlorn.campaign.prompts.allocation import Placed
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.composition import Inspector, points_of
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, DETACHMENT_RULES
from forlorn.rules.mechanics.armies.forces import Detachment, detachments_of, keeps_a_roster
from forlorn.rules.mechanics.armies.landing import SLOTS, fresh_strength, usual_name
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.economy.hooks import PURCHASES, SUPPLIED, SUPPLY_FAULTS, SUPPLY_FIELDS
from forlorn.rules.mechanics.economy.supply import Land
from forlorn.rules.mechanics.units.roster import Roster, Unit
from forlorn.rules.mechanics.units.roster_field import items_of

KIND, NONE, BIN = "new_kind", "no", "new"

module = Module()


def extra_cost(view: View, points: int) -> int:
    return ARMIES(view).extra.cost_factor * DETACHMENT_RULES(view).cost(points)


def _extras(view: View, player: str) -> int:
    return sum(each.extra for each in detachments_of(view, player))


def _copies(view: View, player: str, placed: Placed) -> list[Unit]:
    return [unit for unit in view.get(Roster, player).units if unit.id in placed[BIN]]


def _size_field(view: View, player: str) -> Field:
    rules = DETACHMENT_RULES(view)
    if not keeps_a_roster(view, player):
        low, high = rules.smallest, rules.largest
        return Number(
            key="new_points", label="Points", low=low, high=high, step=25, unit="pts", default=low
        )

    def judge(placed: Placed, earlier: Mapping[str, Answer]) -> dict[str, Tally]:
        kind = earlier[KIND] if earlier.get(KIND) in SLOTS else COMBAT
        units = _copies(view, player, placed)
        faults = tuple(fault.text for fault in Inspector(view, player).faults(kind, units))
        total = f"{points_of(units):,} pts, {extra_cost(view, points_of(units))} RP"
        return {BIN: Tally(total, faults, f"New {rules.kinds[kind].name}")}

    return Allocation(
        key="new_units",
        label="Copies of roster units",
        items=items_of(view.get(Roster, player).units),
        bins=[Bin(BIN, "New detachment")],
        left_out="The roster",
        judge=judge,
    )


@module.adds(SUPPLY_FIELDS)
def _fields(view: View, player: str) -> Iterator[Field]:
    rules, group = DETACHMENT_RULES(view), "A further detachment (house rule)"
    cheapest = extra_cost(view, rules.smallest)
    if _extras(view, player) >= ARMIES(view).extra.most or view.total(player, "rp") < cheapest:
        return
    kinds = (Choice(id, rules.kinds[id].name, icon=rules.kinds[id].icon) for id in SLOTS)
    yield Select(
        key=KIND,
        label=f"Raise one, from {cheapest} RP",
        help="It lands at the craft, and can never redistribute.",
        group=group,
        folded=True,
        choices=[Choice(NONE, "No"), *kinds],
        default=NONE,
    )
    for field in (_size_field(view, player), Text(key="new_name", label="Its name", longest=40)):
        yield field.but(group=group, folded=True, when=(KIND, SLOTS))


def _ordered(view: View, player: str, answer: Answer) -> tuple[Detachment, int | list[Unit]] | None:
    if (kind := answer.get(KIND, NONE)) == NONE:
        return None
    number = len(SLOTS) + _extras(view, player) + 1
    detachment = Detachment(
        id=f"{player}/{number}",
        audience=EVERYONE,
        owner=player,
        kind=kind,
        name=answer["new_name"] or usual_name(view, kind, number),
        territory="",
        extra=True,
    )
    if keeps_a_roster(view, player):
        return detachment, _copies(view, player, answer["new_units"])
    return detachment, answer["new_points"]


@module.adds(SUPPLY_FAULTS)
def _faults(view: View, player: str, answer: Answer) -> Iterator[str]:
    if (ordered := _ordered(view, player, answer)) and not ordered[1]:
        yield "A new detachment needs at least one unit."


@module.adds(PURCHASES)
def _purchases(view: View, player: str, answer: Answer) -> Iterator[tuple[int, str]]:
    if ordered := _ordered(view, player, answer):
        points = fresh_strength(view, *ordered).full
        yield extra_cost(view, points), f"{ordered[0].name} raised, of {points:,} pts"


@module.on(SUPPLIED)
def _raise(tx: Transaction, player: str, answer: Answer) -> None:
    if ordered := _ordered(tx, player, answer):
        tx.put(fresh_strength(tx, *ordered))
        tx.put(ordered[0])
        tx.then(Land(ordered[0].id, answer["craft"]))
