"""All of a definition's mistakes at once."""

import re
from itertools import islice
from pathlib import Path
from typing import Final

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.checks import parts, whole
from forlorn.rules.custom.checks.loops import loops
from forlorn.rules.custom.checks.missions import missions
from forlorn.rules.custom.checks.problem import Problem, quoted
from forlorn.rules.custom.checks.secrets import secrets
from forlorn.rules.custom.checks.shape import misfits
from forlorn.rules.custom.checks.walk import visits
from forlorn.rules.custom.checks.work import overwork
from forlorn.rules.custom.files import check_limits, definition_text, from_plain, parse_plain
from forlorn.rules.custom.schema.definition import Definition

MOST_PROBLEMS: Final = 100
_OF_EACH_PART: Final = (parts.unknown_names, parts.unmet_needs, parts.slips)
_OF_THE_WHOLE: Final = (
    whole.clashes,
    whole.ground,
    whole.map_slips,
    whole.calendar,
    whole.teams,
    secrets,
    whole.tables,
    whole.unused,
    whole.idle,
    whole.ending,
    missions,
    loops,
    overwork,
)
# The likely cause of a TOML error, by its line and then its message.
_SLIPS: Final = (
    ("^```", "Take out the lines of backticks that came with the text."),
    ("[“”\u2018’].*(Invalid|Expected)", 'Use straight quotes, ", and not the curly ones.'),
    ("\xa0.*(Invalid|Expected)", "It has a no-break space. Type its spaces again."),
    ("overwrite|twice|Duplicate|redefine", "It is given twice. Each rule begins with [[rules]]."),
    (r"\{[^}\n]*\n|, *\}", "Keep each { } on one line, with no comma before the }."),
    (r"= *(True|False)\b", "Write true and false in small letters."),
    (r"= *[0-9]+,[0-9]{3}", "Write numbers without commas."),
    ("Invalid value", 'Put text and dice in quotes, as in "D6", and close each [ and {.'),
    ("Illegal character|Unterminated", "Close the quotes."),
    ("Unclosed", "Put commas between the items, and close each [ and {."),
    ("Expected '='", "Write key = value, with _ in place of any space in the key."),
    ("", "Look for a missing quote, comma or bracket, here or on the line before."),
)


def problems(definition: Definition) -> list[Problem]:
    seen = visits(definition)
    found: list[Problem] = []
    for visit in seen:
        found += (each for check in _OF_EACH_PART for each in check(definition, visit))
        if len(found) >= MOST_PROBLEMS:
            break
    found += (each for check in _OF_THE_WHOLE for each in check(definition, seen))
    return list(dict.fromkeys(found))[:MOST_PROBLEMS]


def problems_in(text: str) -> list[Problem]:
    """Names and sense are looked at once the keys and values are right."""
    return _reviewed(text)[1]


def problems_of_file(path: Path) -> list[Problem]:
    """One that is not there is an error, but one that is too large is a problem of its own."""
    try:
        return problems_in(definition_text(path))
    except Refusal as refusal:
        if not path.is_file():
            raise
        return [Problem((), str(refusal), "")]


def checked(definition: Definition) -> Definition:
    _refuse(problems(definition))
    return definition


def read_checked(text: str) -> Definition:
    definition, found = _reviewed(text)
    _refuse(found)
    assert definition
    return definition


def _refuse(found: list[Problem]) -> None:
    if blocking := [str(each) for each in found if each.blocks]:
        raise Refusal("\n".join(["This definition cannot be played.", *blocking]))


def _reviewed(text: str) -> tuple[Definition | None, list[Problem]]:
    try:
        check_limits(plain := parse_plain(text))
        if found := list(islice(misfits(plain), MOST_PROBLEMS)):
            return None, found
        definition = from_plain(plain)
    except Refusal as refusal:
        return None, [_unreadable(str(refusal), text)]
    return definition, problems(definition)


def _unreadable(message: str, text: str) -> Problem:
    if not (at := re.search(r"TOML: (.*) \(at (?:line (\d+).*|end of document)\)", message)):
        return Problem((), message, "")
    lines = text.rstrip().split("\n")
    number = min(int(at[2] or len(lines)), len(lines))
    line = lines[number - 1].strip()[:300]
    fix = next(fix for slip, fix in _SLIPS if re.search(slip, f"{line}\n{at[1]}", re.DOTALL))
    return Problem((f"line {number}",), f"{quoted(line)} is not valid TOML: {at[1][:80]}.", fix)
