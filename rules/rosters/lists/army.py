"""What every reader gives back."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.direction import undirected
from forlorn.campaign.errors import CampaignError
from forlorn.rules.rosters.units import (
    LONGEST_NAME,
    MOST_MODELS,
    MOST_POINTS,
    NO_SAVE,
    Unit,
    usual_role,
)

# A whole number, perhaps in groups: 2000, 2,000, 2.000 or 2 000.
NUMBER: Final = r"(?:[0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,2}|[0-9]{1,9})"

_MOST_LISTED: Final = 100_000
_LONGEST_LINE: Final = 400  # all that matters comes first, and patterns stay quick


class ListError(CampaignError):
    """This is not a list that can be read. The message says why."""


class ArmyList(Struct, frozen=True):
    name: str
    units: tuple[Unit, ...]
    warnings: tuple[str, ...]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)


def army_list(
    name: str, units: Iterable[Unit], stated: int | None, warnings: Iterable[str] = ()
) -> ArmyList:
    """`stated` is the total that the list gives for itself, if it does."""
    listed = tuple(map(_tidied, islice(units, _MOST_LISTED + 1)))
    if len(listed) > _MOST_LISTED:
        raise ListError(f"It is over the limit of {_MOST_LISTED:,} units.")
    points, remarks = sum(unit.points for unit in listed), list(warnings)
    if stated is not None and stated != points:
        missing = " Part of it may be missing." if stated > points else ""
        text = f"The list says {stated:,} points, but its units come to {points:,}.{missing}"
        remarks.insert(0, text)
    return ArmyList(clean(name), listed, tuple(remarks))


def clean(text: str) -> str:
    """One line that can be shown, and is short enough for a name."""
    words = " ".join(undirected(text[:_LONGEST_LINE]).split())
    words = "".join(each for each in words if unicodedata.category(each) not in ("Cc", "Cs"))
    words = unicodedata.normalize("NFC", " ".join(words.split()))
    return words if len(words) <= LONGEST_NAME else f"{words[: LONGEST_NAME - 1].rstrip()}…"


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, with their numbers."""
    for number, line in enumerate(text.splitlines(), 1):
        if line := line[:_LONGEST_LINE].rstrip():
            yield number, line


def whole_number(text: str) -> int:
    """Of text that matches NUMBER."""
    return int(re.sub("[^0-9]", "", text))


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
