"""The schema as data, for whatever walks it."""

from functools import cache
from typing import Any, cast

from msgspec import inspect as kinds

from forlorn.rules.custom.schema.definition import Definition


@cache  # and not a constant, which every launch would wait for
def outline() -> kinds.StructType:
    return cast(kinds.StructType, kinds.type_info(Definition))


def bare(kind: kinds.Type) -> kinds.Type:
    return bare(kind.type) if isinstance(kind, kinds.Metadata) else kind


def members(kind: kinds.Type) -> list[kinds.Type]:
    """Each type that a value of this one may be."""
    kind = bare(kind)
    if isinstance(kind, kinds.UnionType):
        return [member for each in kind.types for member in members(each)]
    return [kind]


def marks(kind: kinds.Type) -> dict[str, Any]:
    """Its title and description, and what it `names`."""
    if isinstance(kind, kinds.Metadata):
        return marks(kind.type) | (kind.extra or {}) | (kind.extra_json_schema or {})
    inner = kind.types if isinstance(kind, kinds.UnionType) else ()
    return {key: value for each in inner for key, value in marks(each).items()}


@cache
def blocks() -> dict[type, kinds.StructType]:
    """Every block and part, in the order in which a definition first holds it."""
    found: dict[type, kinds.StructType] = {}

    def search(kind: kinds.Type) -> None:
        for each in members(kind):
            if isinstance(each, kinds.StructType) and each.cls not in found:
                found[each.cls] = each
                for field in each.fields:
                    search(field.type)
            elif isinstance(each, kinds.VarTupleType):
                search(each.item_type)
            elif isinstance(each, kinds.DictType):
                search(each.value_type)

    search(outline())
    return found


def fields_of(block: object) -> tuple[kinds.Field, ...]:
    return blocks()[type(block)].fields


def names_in(kind: kinds.Type) -> tuple[str, ...]:
    """The kinds of id that it holds: as itself, as a list's items or as a table's keys."""
    match bare(kind):
        case kinds.VarTupleType(item_type=inner) | kinds.DictType(key_type=inner):
            return names_in(inner)
    return tuple(marks(kind).get("names", ()))
