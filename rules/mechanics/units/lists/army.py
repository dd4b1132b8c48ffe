"""What every reader gives back, and the one check of it against what the list says of itself."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.errors import CampaignError
from forlorn.map.direction import undirected
from forlorn.rules.mechanics.units.roster import (
    LONGEST_NAME,
    MOST_MODELS,
    MOST_POINTS,
    NO_SAVE,
    Unit,
    usual_role,
)

_MOST_LISTED: Final = 100_000
_LONGEST_LINE: Final = 400  # all that matters is at its ends, and patterns stay quick
_MOST_QUOTED: Final = 20
_MANY_LINES: Final = 3


class ListError(CampaignError):
    """This is not a list that can be read. The message says why."""


class Line(NamedTuple):
    number: int
    text: str


class ArmyList(Struct, frozen=True):
    name: str
    units: tuple[Unit, ...]
    warnings: tuple[str, ...]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)


def army_list(
    name: str,
    units: Iterable[Unit],
    stated: int | None,
    *,
    extras: Sequence[tuple[str, int]] = (),
    unclear: Sequence[Line] = (),
    unpriced: Sequence[Line] = (),
    remarks: Iterable[str] = (),
) -> ArmyList:
    """A reader accounts here for all that it did not take as a unit.

    `stated` is the list's own total. `extras` cost points but are no units. `unclear` lines look
    like units. `unpriced` lines may be anything, and matter only if no total vouches for the rest.
    """
    listed = tuple(map(_tidied, islice(units, _MOST_LISTED + 1)))
    if len(listed) > _MOST_LISTED:
        raise ListError(f"It is over the limit of {_MOST_LISTED:,} units.")
    points, warnings = sum(unit.points for unit in listed), []
    in_all = points + sum(cost for _, cost in extras)
    if stated is not None and stated != points:
        missing = " Part of it may be missing." if stated > in_all else ""
        warnings.append(
            f"The list says {stated:,} points, but its units come to {points:,}.{missing}"
        )
    if listed and not points:
        warnings.append("No unit has a cost in points, so the army comes to 0.")
    is_alone = len(listed) == 1 and len(unpriced) >= _MANY_LINES and stated not in (points, in_all)
    left_out = [
        *(
            f"“{clean(what)}” costs {cost:,} points but is no unit, and is left out."
            for what, cost in extras
            if cost
        ),
        *(f"Line {n} is left out, as its cost is unclear: “{clean(text)}”." for n, text in unclear),
    ]
    warnings += left_out[:_MOST_QUOTED]
    if rest := left_out[_MOST_QUOTED:]:
        warnings.append(f"More lines are left out: {len(rest):,} besides these.")
    if unpriced and (stated is None or is_alone):
        quoted = ", ".join(f"“{clean(text)}”" for _, text in unpriced[:_MOST_QUOTED])
        more = f", and {unquoted:,} more" if (unquoted := len(unpriced[_MOST_QUOTED:])) else ""
        warnings.append(f"Left out for want of a cost: {quoted}{more}.")
    return ArmyList(clean(name), listed, (*warnings, *remarks))


def clean(text: str) -> str:
    """One line that can be shown, and is short enough for a name."""
    words = " ".join(undirected(text[:_LONGEST_LINE]).split())
    words = "".join(each for each in words if unicodedata.category(each) not in ("Cc", "Cs"))
    words = unicodedata.normalize("NFC", " ".join(words.split()))
    return words if len(words) <= LONGEST_NAME else f"{words[: LONGEST_NAME - 1].rstrip()}…"


def lines_of(text: str) -> Iterator[Line]:
    """The lines that say something."""
    for number, line in enumerate(map(str.rstrip, text.splitlines()), 1):
        if len(line) > _LONGEST_LINE:
            line = f"{line[: _LONGEST_LINE - 40]}…{line[-40:]}"
        if line:
            yield Line(number, line)


def save_in(text: str) -> int:
    """The armour save in "3+", "3" or "3+/4++". An invulnerable one alone is none."""
    found = re.match(r"\s*([2-6])(?![0-9]|\+\+)", text)
    return int(found[1]) if found else NO_SAVE


def _tidied(unit: Unit) -> Unit:
    name = clean(unit.name) or "Unnamed unit"
    if not 0 <= unit.points <= MOST_POINTS:
        raise ListError(f"“{name}” has to cost from 0 to {MOST_POINTS:,} points.")
    if not 1 <= unit.models <= MOST_MODELS:
        raise ListError(f"“{name}” has to have from 1 to {MOST_MODELS:,} models.")
    return replace(unit, name=name, role=usual_role(clean(unit.role)))
