"""One place in a definition, with its type: how to read it, and how to change it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import NODEFAULT, structs
from msgspec.inspect import DictType, Field, NoneType, StructType, Type, VarTupleType

from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import Block
from forlorn.rules.custom.schema.outline import fields_of, marks, members, outline

_T = TypeVar("_T", bound=Type)


@dataclass(frozen=True, eq=False)
class Spot:
    path: Path
    kind: Type
    value: Any
    parent: "Spot | None" = None
    default: Any = NODEFAULT

    @property
    def key(self) -> str | int:
        return self.path[-1]

    @property
    def owner(self) -> Any:
        """The block that it is in."""
        assert self.parent
        return self.parent.value if isinstance(self.parent.value, Block) else self.parent.owner

    @property
    def is_set(self) -> bool:
        return bool(self.value != self.default)

    @property
    def optional(self) -> bool:
        return self.may_be(NoneType) is not None

    def mark(self, name: str) -> Any:
        return marks(self.kind).get(name, "")

    def may_be(self, wanted: type[_T]) -> _T | None:
        return next((each for each in members(self.kind) if isinstance(each, wanted)), None)

    def blocks(self) -> list[Any]:
        """The classes that it may hold."""
        return [each.cls for each in members(self.kind) if isinstance(each, StructType)]

    def inside(self) -> list["Spot"]:
        """A block's fields, or the items of a list or table."""
        value = self.value
        if isinstance(value, Block):
            return [self._field(each) for each in fields_of(value)]
        if isinstance(value, dict):
            return [self.item(key, each) for key, each in value.items()]
        if isinstance(value, tuple) and self.may_be(VarTupleType):
            return [self.item(index, each) for index, each in enumerate(value)]
        return []

    def item(self, key: str | int, value: Any = None) -> "Spot":
        table, items = self.may_be(DictType), self.may_be(VarTupleType)
        kind = table.value_type if table else items.item_type if items else self.kind
        return Spot((*self.path, key), kind, value, self)

    def along(self, path: Path) -> Iterator["Spot"]:
        """Each spot on the way down a path, as far as it goes."""
        for each in self.inside() if path else ():
            if each.key == path[0]:
                yield each
                yield from each.along(path[1:])

    def everything(self) -> Iterator["Spot"]:
        for each in self.inside():
            yield each
            yield from each.everything()

    def _field(self, field: Field) -> "Spot":
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        value = getattr(self.value, field.name)
        return Spot((*self.path, field.encode_name), field.type, value, self, default)


def top(definition: Definition) -> Spot:
    return Spot((), outline(), definition)


def put(whole: Any, path: Path, value: Any) -> Any:
    """A copy with one thing changed. A new key, or the place after a list's end, adds it."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(whole, dict):
        return whole | {key: put(whole.get(key), rest, value)}
    if isinstance(key, int):
        return (*whole[:key], put(whole[key] if rest else None, rest, value), *whole[key + 1 :])
    name = next(each.name for each in fields_of(whole) if each.encode_name == key)
    return structs.replace(whole, **{name: put(getattr(whole, name), rest, value)})


def without(items: Any, key: str | int) -> Any:
    if isinstance(items, dict):
        return {each: value for each, value in items.items() if each != key}
    return tuple(each for index, each in enumerate(items) if index != key)


def moved(items: Any, place: int, to: int) -> Any:
    order = list(items.items() if isinstance(items, dict) else items)
    order.insert(to, order.pop(place))
    return type(items)(order)


def rekeyed(table: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if key == old else key: value for key, value in table.items()}
