"""Mistakes in one block or part: a name that does not exist, or a thing that it cannot know."""

from collections.abc import Iterator
from typing import Final

from msgspec.inspect import DictType, LiteralType, StrType, Type, VarTupleType

from forlorn import resources
from forlorn.rules.custom.checks.problem import Path, Problem, guess, hint, quoted
from forlorn.rules.custom.checks.walk import Visit, entry_of, rolls
from forlorn.rules.custom.schema.conditions import AnyOf, Compare
from forlorn.rules.custom.schema.counts import Armies, Items, Picked, Players
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.effects import ChooseOne
from forlorn.rules.custom.schema.fields import DICE_PATTERN, WHO, Part
from forlorn.rules.custom.schema.outline import bare, fields_of, marks, members, names_in
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.mechanics.words import listed

# What each kind of name is called, and where a new one goes.
KINDS: Final = {
    "action": ("action", "[actions]"),
    "building": ("building", "[buildings]"),
    "currency": ("currency", "[currencies]"),
    "edge": ("edge type", "[edges]"),
    "figure": ("figure", "[figures]"),
    "grade": ("grade of victory", "[results.grades]"),
    "group": ("group", "a tile's or building's groups"),
    "item": ("item", "[shop]"),
    "number": ("number", "a tile's or building's numbers"),
    "phase": ("phase", "[calendar]"),
    "region": ("region", "the map's places"),
    "season": ("season", "[calendar.seasons]"),
    "state": ("state", "[states]"),
    "table": ("table", "[tables]"),
    "team": ("team", "[teams.sides]"),
    "tile": ("tile type", "[tiles]"),
}
_UNKNOWN: Final = {
    "here": ("a territory", "Use a moment that has one, “for_each”, or “choose_territory” first."),
    "opponent": ("an opponent", "Use a moment that has one, such as battle_won."),
    "battle": ("a battle", "Use a moment or figure of a battle, such as battle_won."),
    "army": ("an army", "Use a moment that has one, or “choose_army” first."),
    "roll": ("a roll", 'Put { do = "roll" } before it, and this in a later effect.'),
    "chosen": ("a chosen player", 'Put { do = "choose_player" } before it.'),
    "number": ("a chosen number", 'Put { do = "choose_number" } before it.'),
}


def unknown_names(definition: Definition, visit: Visit) -> Iterator[Problem]:
    block = visit.block
    for field in fields_of(block):
        value, key, kinds = getattr(block, field.name), field.encode_name, names_in(field.type)
        if isinstance(block, Rule | Modifier | Ban) and key == "of" and value:
            entry = entry_of(block)
            if not (kinds := entry.of if entry else ()) and (entry or isinstance(block, Modifier)):
                fix = "Leave it out. To narrow the sentence down, give it a condition."
                yield visit.problem(key, "This sentence takes no “of”.", fix)
        if marks(field.type).get("icon") and value and value not in resources.icon_codes():
            likely = guess(value, dict.fromkeys(resources.icon_codes(), ""))
            fix = f"Did you mean {quoted(likely)}?" if likely else "Pick one in the designer."
            yield visit.problem(key, f"There is no icon {quoted(value)}.", fix)
        if not kinds or (not value and not field.required):
            continue
        known = definition.names(*kinds)
        ids: dict[Path, str] = {(key,): value}
        if not isinstance(value, str):
            ids = {(key, id if isinstance(value, dict) else n): id for n, id in enumerate(value)}
        # A map file brings regions that the definition does not list.
        drawn = "region" in kinds and definition.map.kind == "drawn"
        for path, id in ids.items():
            if id not in known and not (drawn and f'"{id}"' in definition.map.drawn):
                yield visit.problem(path, *_no_such(id, kinds, known))


def _no_such(id: str, kinds: tuple[str, ...], known: dict[str, str]) -> tuple[str, str]:
    called = listed((KINDS.get(kind, (kind,))[0] for kind in kinds), "or")
    fix = hint(id, known)
    if kinds[0] in KINDS and not guess(id, known):
        fix = f"Add it to {KINDS[kinds[0]][1]}. {fix.replace('Use', 'Or use', 1)}".strip()
    return f"There is no {called} {quoted(id)}." if id else f"No {called} is named.", fix


def unmet_needs(definition: Definition, visit: Visit) -> Iterator[Problem]:
    for key, need in _needs(definition, visit.block) if isinstance(visit.block, Part) else ():
        if need not in visit.known:
            what, fix = _UNKNOWN[need]
            yield visit.problem(key, f"This is about {what}, and there is none at that point.", fix)


def _needs(definition: Definition, part: Part) -> Iterator[tuple[str, str]]:
    yield from (("", need) for need in part.needs)
    for field in fields_of(part):
        value = getattr(part, field.name)
        if field.name == "within" and value is not None:
            yield field.name, "here"
        elif isinstance(value, str) and value in WHO and isinstance(bare(field.type), LiteralType):
            yield from ((field.name, need) for need in WHO[value][1])
    state = definition.states.get(getattr(part, "state", ""))
    match part:
        case Picked():
            yield "", "number"
        case Items(committed=True) | Armies(role="fighting" | "supporting"):
            yield "", "battle"
        case _ if state and state.on != "player" and not isinstance(part, Armies | Players):
            yield "state", "here" if state.on == "territory" else "army"


def slips(definition: Definition, visit: Visit) -> Iterator[Problem]:
    block = visit.block
    match block:
        case Compare(at_least=None, at_most=None):
            yield visit.problem("", "It compares with nothing.", "Add “at_least” or “at_most”.")
        case AnyOf(of=()) | ChooseOne(between=()) | Rule(then=()):
            yield visit.problem("", "Its list is empty.", "Fill it in, or take it out.")
        case Armies() | Players() if block.state in definition.states:
            wanted = "army" if isinstance(block, Armies) else "player"
            if (on := definition.states[block.state].on) != wanted:
                text = f"The state {quoted(block.state)} is never on any {wanted}."
                yield visit.problem("state", text, f'Change its on = "{on}" to "{wanted}".')
    low, high = getattr(block, "at_least", None), getattr(block, "at_most", None)
    if isinstance(low, int) and isinstance(high, int) and low > high:
        yield visit.problem("at_most", f"{high:,} is below “at_least”, {low:,}.", "Swap them.")
    for field in fields_of(block):
        if _has_dice(getattr(block, field.name), field.type) and not rolls(visit, field.name):
            fix = "Write a number. Only effects, income and speed roll dice."
            text = "Dice are not rolled here, and would count as their average."
            yield visit.problem(field.encode_name, text, fix, blocks=False)


def _has_dice(value: object, kind: Type) -> bool:
    for each in members(kind):
        if isinstance(each, DictType) and isinstance(value, dict):
            return any(_has_dice(item, each.value_type) for item in value.values())
        if isinstance(each, VarTupleType) and isinstance(value, tuple):
            return any(_has_dice(item, each.item_type) for item in value)
        if isinstance(each, StrType) and isinstance(value, str):
            return each.pattern == DICE_PATTERN
    return False
