"""Whether a club's sentences are well made, and ask only for what their game offers."""

from collections.abc import Iterator
from typing import Any

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.checks.problem import Problem, hint, quoted
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.checks.shape import misfits
from forlorn.rules.custom.checks.walk import Visit, visits
from forlorn.rules.custom.files import check_limits, from_plain, to_plain
from forlorn.rules.custom.lending.offer import KINDS, LISTED, Offer
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import Part
from forlorn.rules.custom.schema.outline import fields_of, names_in


def well_formed(written: dict[str, Any], plain: dict[str, Any]) -> dict[str, Any]:
    """`plain` is the whole definition that they are part of."""
    check_limits(written)
    if problem := next(misfits(plain), None):
        raise Refusal(str(problem))
    return {key: value for key, value in to_plain(from_plain(plain)).items() if key in KINDS}


def check_sense(definition: Definition, offer: Offer) -> None:
    found = [each for visit in visits(definition) for each in _unoffered(definition, visit, offer)]
    for problem in (*found, *problems(definition)):
        if problem.blocks and problem.path and problem.path[0] in KINDS:
            raise Refusal(f"Our own rules: {problem}")


def _unoffered(definition: Definition, visit: Visit, offer: Offer) -> Iterator[Problem]:
    block, used = visit.block, []
    if isinstance(block, Part):
        family = str(block.__struct_config__.tag_field)
        used.append((family, str(block.__struct_config__.tag), offer.of(family)))
    for field in fields_of(block):
        value, kinds = getattr(block, field.name), names_in(field.type)
        if kinds and value and isinstance(value, str):
            listed = kinds[0] in LISTED
            known = offer.of(kinds[0]) if listed else list(definition.names(*kinds))
            used.append((field.encode_name, value, known))
    for key, id, known in used:
        if id not in known:
            text = f"{definition.title} has no {quoted(id)} here."
            yield visit.problem(key, text, hint(id, known) or "Leave it out.")
