"""Every block and part of a definition, with what play will know when it gets there."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple, get_args

from forlorn.rules.custom.checks.problem import Path, Problem
from forlorn.rules.custom.schema.battles import ArmySize, Attempt, Grade
from forlorn.rules.custom.schema.counts import Sum
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.economy import Action, Building, EventTable, Ware
from forlorn.rules.custom.schema.effects import ChooseNumber, ChooseOne, Effect
from forlorn.rules.custom.schema.fields import Block, Known
from forlorn.rules.custom.schema.ground import Tile
from forlorn.rules.custom.schema.moments import DEEDS, FIGURES, MOMENTS, Entry
from forlorn.rules.custom.schema.outline import fields_of
from forlorn.rules.custom.schema.sentences import Ban, Modifier, OwnFigure, Rule

_ANYTHING: Final = (*get_args(Known), "number")
_BATTLE: Final = MOMENTS["battle_ends"].knows
_FIELDS_KNOW: Final = {
    "speed": FIGURES["speed"].knows,
    "deploy_limit": ("here",),
    "support_points": _BATTLE,
    "dice_battle": _BATTLE,
}


class Visit(NamedTuple):
    block: Any
    path: Path = ()
    known: frozenset[str] = frozenset()
    rolls: bool = False  # whether dice here are thrown
    within: str = ""

    def problem(self, key: str | Path, text: str, fix: str, *, blocks: bool = True) -> Problem:
        more = key if isinstance(key, tuple) else (key,) * bool(key)
        return Problem((*self.path, *more), text, fix, blocks, self.within)


def entry_of(sentence: Rule | Modifier | Ban) -> Entry | None:
    """Its moment, figure or deed, if that is one of Forlorn's."""
    if isinstance(sentence, Rule):
        return MOMENTS.get(sentence.when)
    return (
        FIGURES.get(sentence.to) if isinstance(sentence, Modifier) else DEEDS.get(sentence.cannot)
    )


def visits(definition: Definition) -> list[Visit]:
    return list(_walk(Visit(definition)))


def rolls(visit: Visit, field: str) -> bool:
    """Whether dice in this field of it are thrown, and not taken at their average."""
    if isinstance(visit.block, Effect):
        return field != "only_if" and not isinstance(visit.block, ChooseNumber)
    passed_on = field == "each" or isinstance(visit.block, Sum)
    return field in ("income", "speed", "dice") or (visit.rolls and passed_on)


def _walk(visit: Visit) -> Iterator[Visit]:
    block = visit.block
    listed = bool(visit.path) and isinstance(visit.path[-1], int)
    within = getattr(block, "name", "") * listed or visit.within
    yield (visit := visit._replace(known=visit.known.union(_knows(block)), within=within))
    for field in fields_of(block):
        more = block.gives if field.name == "where" else _FIELDS_KNOW.get(field.name, ())
        if visit.path == ("expansion",) and field.name == "price":
            more = FIGURES["claim_price"].knows
        path, value = (*visit.path, field.encode_name), getattr(block, field.name)
        known = visit.known.union(more)
        yield from _inside(Visit(value, path, known, rolls(visit, field.name), within))


def _inside(visit: Visit) -> Iterator[Visit]:
    value, known = visit.block, visit.known
    if isinstance(value, Block):
        yield from _walk(visit)
    elif isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _inside(visit._replace(block=item, path=(*visit.path, key), known=known))
            known = known.union(_gives(item))


def _gives(effect: object) -> Iterator[str]:
    if isinstance(effect, Effect):
        yield from ("number",) if isinstance(effect, ChooseNumber) else effect.gives
    for option in effect.between if isinstance(effect, ChooseOne) else ():
        for each in option.then:
            yield from _gives(each)


def _knows(block: object) -> tuple[str, ...]:
    match block:
        case Rule() | Modifier() | Ban():
            knows: tuple[str, ...] = entry.knows if (entry := entry_of(block)) else _ANYTHING
            shortfall = ("number",) * (getattr(block, "when", "") == "unpaid")
            return (*knows, *shortfall, *("here",) * bool(getattr(block, "for_each", "")))
        case OwnFigure() | EventTable(used="by_rules"):
            return _ANYTHING  # that whatever calls on it knows
        case EventTable():
            return ("roll",) * bool(block.dice)
        case Action(taken="instead_of_move"):
            return ("army", "here")
        case Tile() | Building() | Ware(on_territory=True) | Action(on_territory=True):
            return ("here",)
        case ArmySize() | Grade():
            return _BATTLE
        case Attempt():
            return FIGURES["capture_roll"].knows
    return ()
