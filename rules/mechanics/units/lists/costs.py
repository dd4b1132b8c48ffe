"""Finding the cost in a line of text."""

import re
from enum import IntEnum
from typing import Final, NamedTuple

from forlorn.rules.mechanics.units.lists.words import CURRENCY, NUMBER, whole_number


class Sureness(IntEnum):
    LOOSE = 0  # Rangers 140
    SET_OFF = 1  # Rangers (140)
    WORDED = 2  # Rangers 140 pts


class Priced(NamedTuple):
    name: str
    points: int
    sureness: Sureness


COST: Final = rf"(?P<points>{NUMBER}) ?{CURRENCY}"
_BARE: Final = r"(?P<points>[0-9][,.][0-9]{3}|[0-9]{1,4})"
# Nothing sets these off, so a spreadsheet's row would match, with its other cells as the name.
# Nor is a line of JSON a unit.
_NO_CELLS: Final = r"(?![^:]*\":)(?P<name>(?:[^\t;,]|, )*?)"
_SHAPES: Final = [
    (re.compile(pattern, re.I), sureness)
    for pattern, sureness in (
        # (140 pts), or [7 PL, 140pts, 1CP]
        (rf"(?P<name>.*?)[(\[](?:[^()\[\],]+, )*{COST}(?:, [^()\[\],]+)*[)\]]", Sureness.WORDED),
        (rf"(?P<name>[^\t]*)(?: ?[–—=]| -|:) {COST}(?:$|[,:]| [-–—(])", Sureness.WORDED),
        (rf"{_NO_CELLS}(?:^|,? |[\t:–—-])(?!0[0-9]){_BARE} ?{CURRENCY}$", Sureness.WORDED),
        (rf"{COST} ?[-–—:] (?P<name>.+)", Sureness.WORDED),
        # The stars tie a unit to its battalion.
        (rf"(?P<name>.+)[(\[]{_BARE}[)\]] ?(?:{CURRENCY})?[ *]*$", Sureness.SET_OFF),
        (rf"(?P<name>[^\t]+)(?: ?[–—=]| -) ?{_BARE}$", Sureness.SET_OFF),
        (r"(?P<points>[0-9]{2,4}) [-–—] (?P<name>.+)", Sureness.SET_OFF),
        # Above 31, so that it is no date.
        (
            rf"{_NO_CELLS}(?:,? |[\t:])(?P<points>3[2-9]|[4-9][0-9]|[1-9][0-9]{{2}})$",
            Sureness.LOOSE,
        ),
    )
]
_SOME_COST: Final = re.compile(
    rf"(?<![+0-9])[0-9]{{2,}} ?{CURRENCY}|[(\[\t][0-9]{{2,4}}(?:[)\]\t]|$)", re.I
)


def priced(line: str) -> Priced | None:
    if re.search("[0-9]", line):
        for shape, sureness in _SHAPES:
            if found := shape.match(line):
                name = " ".join(found["name"].split()).rstrip(" -–—=:@")
                return Priced(name, whole_number(found["points"]), sureness)
    return None


def mentions_a_cost(line: str) -> bool:
    """Other than one that is added to a unit's, as “+15 pts” is."""
    return bool(_SOME_COST.search(line))
