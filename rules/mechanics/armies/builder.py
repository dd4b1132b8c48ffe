"""The builder, which shares a roster among the first three detachments."""

from collections.abc import Mapping, Sequence

from forlorn.campaign.prompts import Allocation, Answer, Bin, Tally
from forlorn.campaign.prompts.allocation import Placed
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.composition import Fault, Inspector
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES, OCCUPATION
from forlorn.rules.mechanics.armies.landing import SLOTS, kinds_in
from forlorn.rules.mechanics.units.roster import Roster, Unit
from forlorn.rules.mechanics.units.roster_field import items_of


def units_by_slot(view: View, player: str, placed: Placed) -> list[list[Unit]]:
    units = view.get(Roster, player).units
    return [[unit for unit in units if unit.id in placed[slot]] for slot in SLOTS]


def _faults(
    view: View, player: str, placed: Placed, kinds: Sequence[str]
) -> dict[str, list[Fault]]:
    """By slot, and under "" the roster's own."""
    inspector = Inspector(view, player)
    found = map(inspector.faults, kinds, units_by_slot(view, player, placed))
    whole = inspector.roster_faults(view.get(Roster, player).units)
    return {"": whole, **dict(zip(SLOTS, found, strict=True))}


def failed_checks(view: View, player: str, answer: Answer) -> tuple[str, ...]:
    faults = _faults(view, player, answer["detachments"], kinds_in(answer))
    return tuple(dict.fromkeys(fault.check for each in faults.values() for fault in each))


def builder_field(view: View, player: str) -> Allocation:
    kinds = DETACHMENT_RULES(view).kinds
    units, inspector = view.get(Roster, player).units, Inspector(view, player)

    def judge(placed: Placed, earlier: Mapping[str, Answer]) -> dict[str, Tally]:
        faults = _faults(view, player, placed, kinds_in(earlier))
        third = kinds_in(earlier)[-1]
        renamed = {} if third == OCCUPATION else {OCCUPATION: f"Second {kinds[third].name}"}
        return {
            slot: Tally("", tuple(fault.text for fault in found), renamed.get(slot, ""))
            for slot, found in faults.items()
        }

    def suggest(earlier: Mapping[str, Answer]) -> Placed:
        groups = inspector.share_out(units, kinds_in(earlier))
        return {slot: [u.id for u in each] for slot, each in zip(SLOTS, groups, strict=True)}

    return Allocation(
        key="detachments",
        label="Detachments",
        items=items_of(units),
        bins=[Bin(id, kinds[id].name, inspector.needs(id), kinds[id].icon) for id in SLOTS],
        default=suggest({}),
        left_out="",
        judge=judge,
        strict=False,
        suggest=suggest,
    )
