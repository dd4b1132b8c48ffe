"""The mistakes in a definition's missions."""

from collections.abc import Iterator

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.checks.problem import Problem
from forlorn.rules.custom.checks.walk import Visit
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.mechanics.missions.checking import check_missions, check_one
from forlorn.rules.mechanics.words import capitalised


def missions(definition: Definition, seen: list[Visit]) -> Iterator[Problem]:
    """The first in each mission, and then any in the pool."""
    it, found = definition.missions, []
    for id, changes in it.written.items():
        try:
            check_one(it.shelves, id, changes)
        except Refusal as refusal:
            fix = "For the pack’s own, set pack = true." * (id.isdecimal() and not it.pack)
            found.append(Problem(("missions", "written", id), str(refusal), fix))
    yield from found
    try:
        check_missions(it.shelves, {} if found else it.written)
    except Refusal as refusal:
        yield Problem(("missions", "written"), capitalised(str(refusal)), "")
