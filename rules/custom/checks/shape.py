"""Every key and value that does not fit the schema. Converting would stop at the first."""

import re
from collections.abc import Iterator
from typing import Any, Final

import msgspec
from msgspec import inspect as kinds

from forlorn.rules.custom.checks.problem import Path, Problem, guess, hint, quoted
from forlorn.rules.custom.schema.fields import DICE_PATTERN
from forlorn.rules.custom.schema.outline import bare, members, outline
from forlorn.rules.mechanics.words import listed

_FAMILIES: Final = {"count": "count", "is": "condition", "do": "effect"}
_PYTHON: Final[dict[type, tuple[type, ...]]] = {
    bool: (kinds.BoolType,),
    int: (kinds.IntType,),
    str: (kinds.StrType, kinds.LiteralType),
    list: (kinds.VarTupleType, kinds.TupleType),
    dict: (kinds.StructType, kinds.DictType),
}


def misfits(plain: dict[str, Any]) -> Iterator[Problem]:
    return _misfits(plain, outline(), ())


def _misfits(value: Any, wanted: kinds.Type, path: Path) -> Iterator[Problem]:
    if isinstance(bare(wanted), kinds.AnyType):  # a mission's keys have checks of their own
        return
    fitting = [each for each in members(wanted) if isinstance(each, _PYTHON.get(type(value), ()))]
    match fitting[0] if fitting else None:
        case None:
            yield _wrong_kind(value, wanted, path)
        case kinds.StructType():
            name = value.get("name") if path and isinstance(path[-1], int) else ""
            for each in _table(value, fitting, path):
                yield msgspec.structs.replace(each, within=each.within or str(name or ""))
        case kinds.DictType(key_type=keys, value_type=values):
            for key, item in value.items():
                yield from _misfits(key, keys, (*path, key))
                yield from _misfits(item, values, (*path, key))
        case kinds.VarTupleType(item_type=items, min_length=fewest):
            if len(value) < (fewest or 0):
                yield Problem(path, "The list is empty.", "Put at least one in it.")
            for index, item in enumerate(value):
                yield from _misfits(item, items, (*path, index))
        case kinds.TupleType(item_types=types):
            if len(value) != len(types):
                yield Problem(path, f"The list has {len(value)}.", f"Give exactly {len(types)}.")
            for index, (item, kind) in enumerate(zip(value, types, strict=False)):
                yield from _misfits(item, kind, (*path, index))
        case kinds.LiteralType(values=choices) if value not in choices:
            yield Problem(
                path, f"{quoted(value)} is not a choice here.", hint(value, map(str, choices))
            )
        case kinds.IntType(ge=int(low), le=int(high)) if not low <= value <= high:
            yield Problem(path, "The number is out of range.", f"Use {low:,} to {high:,}.")
        case kinds.IntType(ge=int(low)) if value < low:
            yield Problem(path, "The number is too low.", f"Use {low:,} or more.")
        case kinds.StrType() as text:
            yield from _text(value, text, path)


def _table(table: dict[str, Any], choices: list[Any], path: Path) -> Iterator[Problem]:
    block: kinds.StructType = choices[0]
    if mark := block.tag_field:
        family, tags = _FAMILIES[mark], {each.tag: each for each in choices}
        if not isinstance(tag := table.get(mark), str):
            example = (
                f'{{ {mark} = "{guess(" ".join(table), {t: t for t in tags}) or block.tag}" }}'
            )
            yield Problem(path, f"It does not say which {family} it is.", f"Begin it {example}.")
            return
        if tag not in tags:
            yield Problem((*path, mark), f"There is no {family} {quoted(tag)}.", hint(tag, [*tags]))
            return
        block = tags[tag]
    fields, meant = {field.encode_name: field for field in block.fields}, set()
    for key, value in table.items():
        if key in fields:
            yield from _misfits(value, fields[key].type, (*path, key))
        elif key != mark:
            meant.add(guess(key, {each: each for each in fields}))
            yield Problem((*path, key), f"There is no key {quoted(key)} here.", _key(key, fields))
    for key, field in fields.items():
        if field.required and key not in table and key not in meant:
            fix = f"Add it, as {_described(field.type)}."
            yield Problem(path, f"The key {quoted(key)} is missing.", fix)


def _key(key: str, fields: dict[str, kinds.Field]) -> str:
    if other := next((k for k in ("if", "while") if k in fields and key in ("if", "while")), ""):
        return f"Did you mean {quoted(other)}?"
    outer = {field.encode_name: field.type for field in outline().fields}
    if key in outer and not isinstance(bare(outer[key]), _PYTHON[dict] + _PYTHON[list]):
        return "Move it to the top of the file, above the first [heading]."
    return hint(key, list(fields))


def _text(value: str, wanted: kinds.StrType, path: Path) -> Iterator[Problem]:
    if len(value) > (wanted.max_length or len(value)):
        yield Problem(path, "The text is too long.", f"Keep to {wanted.max_length:,} letters.")
    elif len(value) < (wanted.min_length or 0):
        yield Problem(path, "The text is empty.", "Write something.")
    elif wanted.pattern and not re.search(wanted.pattern, value):
        if "#" in wanted.pattern:
            yield Problem(path, f"{quoted(value)} is not a colour.", 'Write it as "#EF5B6B".')
        elif wanted.pattern != DICE_PATTERN:
            joiner = "_" if "_" in wanted.pattern else "-"
            plain = re.sub("[^a-z0-9]+", joiner, value.lower()).strip(joiner)
            example = f", as in {quoted(plain)}" if re.search(wanted.pattern, plain) else ""
            fix = f"Begin with a small letter, and use only those, digits and {joiner}{example}."
            yield Problem(path, f"{quoted(value)} cannot be used as an id.", fix)
        elif re.fullmatch(r"[-+]?[0-9, ]+", value):
            yield Problem(path, f"{quoted(value)} is text.", "Write a number without quotes.")
        else:
            fix = 'Write dice as "D6", "2D6+1" or "D6x10", and a count as { count = "…" }.'
            yield Problem(path, f"{quoted(value)} is neither a number nor dice.", fix)


def _wrong_kind(value: object, wanted: kinds.Type, path: Path) -> Problem:
    fix = f"Write {_described(wanted)}."
    match value, members(wanted)[0]:
        case float(), _:
            fix += " For a fraction of a count, use “per” and “each”."
        case dict(), kinds.VarTupleType():
            fix = f"Put it in [ ], or double the brackets of its heading: [[…{path[-1]}]]."
        case list(), kinds.StructType() | kinds.DictType() if len(path) == 1:
            entry = ".id" if isinstance(bare(wanted), kinds.DictType) else ""
            fix = f"Give its heading single brackets: [{path[0]}{entry}]."
    given = {dict: "a table", list: "a list", bool: str(value).lower()}.get(type(value))
    return Problem(path, f"This cannot be {given or quoted(value)}.", fix)


def _described(wanted: kinds.Type) -> str:
    def one(kind: kinds.Type) -> str:
        match kind:
            case kinds.BoolType():
                return "true or false, without quotes"
            case kinds.IntType():
                return "a whole number without quotes"
            case kinds.StrType(pattern=pattern):
                return "dice in quotes" if pattern == DICE_PATTERN else "text in quotes"
            case kinds.LiteralType(values=values):
                return listed((f'"{each}"' for each in values), "or")
            case kinds.VarTupleType() | kinds.TupleType():
                return "a list in [ ]"
            case kinds.StructType(tag_field=str(mark)):
                return f'{{ {mark} = "…" }}'
            case kinds.DictType(value_type=values) if kinds.IntType in map(type, members(values)):
                return "each id with its amount, as in { gold = 3 }"
        return "a table in { }"

    every = (each for each in members(wanted) if not isinstance(each, kinds.NoneType))
    return listed(dict.fromkeys(map(one, every)), "or")
