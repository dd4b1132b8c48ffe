"""Which units of a roster stay off the table, when their side is scaled down."""

from collections.abc import Collection, Sequence

from forlorn.campaign.prompts import Choice, Several
from forlorn.rules.mechanics.armies.engagements import LineUp
from forlorn.rules.mechanics.armies.forces import Squad
from forlorn.rules.mechanics.fighting.unit_outcomes import Toll

Entered = Sequence[tuple[Squad, Toll]]


def left_off_field(line_up: LineUp, most: int) -> Several:
    return Several(
        key="left_off",
        label="Left off the table",
        help=f"They earn nothing. Above {most:,} pts, the last units with no entry count too.",
        choices=[Choice(s.unit.id, s.label, f"{s.points:,} pts") for s in line_up.fielded],
        default=[],
    )


def took_part(entered: Entered) -> set[str]:
    return {squad.unit.id for squad, toll in entered if toll.lost or toll.down or toll.kills}


def beyond_the_table(entered: Entered, named: Collection[str], most: int) -> str:
    """Why these casualties cannot be of a side that fielded `most` points."""
    if took_part(entered).intersection(named):
        return "A unit that was left off the table has no losses and no kills."
    lost = sum(s.points - (0 if toll.down else s.less(toll.lost).points) for s, toll in entered)
    return f"That is {lost:,} pts lost or Down, of {most:,} on the table." if lost > most else ""


def left_off(
    line_up: LineUp, most: int, named: Collection[str] = (), present: Collection[str] = ()
) -> set[str]:
    """Those named, and then the last that are not known to be present, until the rest fit."""
    off = set(named)
    for squad in reversed(line_up.fielded):
        fielded = sum(each.points for each in line_up.fielded if each.unit.id not in off)
        if fielded > most and squad.unit.id not in present:
            off.add(squad.unit.id)
    return off
