"""Army Forge's text export."""

import re
from collections.abc import Iterator
from typing import Final

from forlorn.rules.mechanics.units.lists.army import (
    ArmyList,
    ListError,
    army_list,
    clean,
    lines_of,
    save_in,
)
from forlorn.rules.mechanics.units.lists.costs import mentions_a_cost
from forlorn.rules.mechanics.units.lists.words import NUMBER, whole_number
from forlorn.rules.mechanics.units.roster import Unit

_HEADER: Final = re.compile(rf"\+\+(?P<name>.*?)\[[A-Z:]+ (?P<points>{NUMBER}) ?pts\]", re.I)
_STAT_LINE: Final = re.compile(r"\[[0-9]{1,4}\]\s{1,9}Q[0-9]", re.I)
_UNIT: Final = re.compile(
    r"(?:(?P<copies>[0-9]{1,3})x )?(?P<name>.+?) ?\[(?P<models>[0-9]{1,4})\] "
    rf"Q[0-9]\+ D(?P<defence>[0-9])\+ ?\|(?:[^|]*\|)?? ?(?P<points>{NUMBER}) ?pts",
    re.I,
)


def recognises(text: str) -> bool:
    return bool(_STAT_LINE.search(text))


def read(text: str) -> ArmyList:
    headers = (_HEADER.search(line) for _, line in lines_of(text) if "++" in line)
    header = next(filter(None, headers), None)
    name, stated = (header["name"], whole_number(header["points"])) if header else ("", None)
    others = (line for line in lines_of(text) if not _STAT_LINE.search(line.text))
    unclear = [line for line in others if "++" not in line.text and mentions_a_cost(line.text)]
    return army_list(name, _units(text), stated, unclear=unclear)


def _units(text: str) -> Iterator[Unit]:
    for number, line in lines_of(text):
        if not _STAT_LINE.search(line):
            continue
        if not (found := _UNIT.match(" ".join(line.split()))):
            raise ListError(f"Line {number} has no cost, or is cut short: “{clean(line)}”.")
        unit = Unit(
            name=found["name"],
            points=whole_number(found["points"]),  # of each copy
            models=int(found["models"]),
            save=save_in(found["defence"]),
        )
        yield from [unit] * int(found["copies"] or 1)
