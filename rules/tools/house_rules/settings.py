"""What can be changed in a rule set's data: whatever stands in a table marked `house = true`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from string import Formatter
from typing import Any, Literal

from msgspec import inspect

from forlorn import resources
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Number, Text
from forlorn.campaign.ruleset import RuleSet, shipped_data
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.words import capitalised
from forlorn.rules.tools.house_rules.tables import check_dice, check_table, plain_table

_HIGHEST = 10_000
_LONGEST = 2000
_INITIALS = ("vp", "rp", "xp", "cp", "hq")


@dataclass(frozen=True, kw_only=True)
class Setting:
    key: str  # as in a rules file: "detachments.exploration"
    path: tuple[str | int, ...]  # the data file, and the way down to it
    topic: str = ""  # the house rule that it is part of
    names: tuple[str, ...] = ()  # the way down from its topic: ("Combat Patrol", "Power")
    kind: Literal["number", "wording", "dice", "table"] = "number"
    usual: Any = None
    low: int = 0
    high: int = _HIGHEST

    @property
    def title(self) -> str:
        return ", ".join((self.topic, *self.names))

    @property
    def label(self) -> str:
        return self.names[-1] if self.names else ""

    @property
    def group(self) -> str:
        """The entry that it describes, where its topic lists several."""
        return ": ".join(self.names[:-1])

    def check(self, value: Any) -> Any:
        """The value in its usual form, or a `Refusal` that names the field."""
        try:
            match self.kind:
                case "number":
                    return Number(key="", label="", low=self.low, high=self.high).check(value)
                case "dice":
                    return check_dice(value)
                case "wording":
                    return _check_wording(value, self.usual)
        except Refusal as refusal:
            raise Refusal(f"{self.title}: {refusal}".strip()) from None
        return check_table(value, self.usual, self.title)


@cache
def settings(rules: RuleSet) -> dict[str, Setting]:
    found = (
        setting
        for name, data in rules.data.items()
        for setting in _within(
            Setting(key=name, path=(name,)), shipped_data(name), inspect.type_info(data.shape)
        )
    )
    return {
        each.key: replace(each, topic=f"{book_title(str(each.path[0]))}: {each.topic}")
        if each.path[0] in rules.borrowed
        else each
        for each in sorted(found, key=lambda each: each.path[0] in rules.borrowed)
    }


@cache
def book_title(book: str) -> str:
    return (resources.RULE_BOOKS / f"{book}.md").read_text("utf-8").partition("\n")[0].lstrip("# ")


def _within(place: Setting, value: Any, shape: inspect.Type) -> Iterator[Setting]:
    shape = _bare(shape, value)
    if isinstance(value, dict) and value.get("house") is True and not place.topic:
        topic = value.get("title") or value.get("name") or _in_words(place.key.rpartition(".")[2])
        place = replace(place, topic=topic, names=())
    if place.topic and isinstance(shape, inspect.StructType) and issubclass(shape.cls, Table):
        yield replace(place, kind="table", usual=plain_table(value))
    elif isinstance(value, dict | list):
        yield from _parts(place, value, shape)
    elif place.topic and isinstance(shape, inspect.IntType):
        low = shape.gt + 1 if shape.gt is not None else shape.ge
        high = shape.lt - 1 if shape.lt is not None else shape.le
        low = (0 if value >= 0 else -_HIGHEST) if low is None else low
        yield replace(place, usual=value, low=low, high=_HIGHEST if high is None else high)
    elif place.topic and isinstance(shape, inspect.StrType):
        if re.fullmatch(r"\d*D\d+", value):
            yield replace(place, kind="dice", usual=value)
        elif not re.fullmatch(r"[a-z0-9_./-]*", value):  # a name that the rule's code knows
            yield replace(place, kind="wording", usual=value.strip())


def _parts(place: Setting, whole: Any, shape: inspect.Type) -> Iterator[Setting]:
    for step, value in whole.items() if isinstance(whole, dict) else enumerate(whole):
        if step in ("title", "name") and whole.get("house") is True and not place.names:
            continue  # it is how the rule is found in the rule book
        inner, about = _shape_of(step, shape), value if isinstance(value, dict) else {}
        name = step if isinstance(step, str) else str(about.get("id", step + 1))
        meta = (inner.extra_json_schema or {}) if isinstance(inner, inspect.Metadata) else {}
        label = meta.get("title") or about.get("name") or about.get("title") or _in_words(name)
        names = place.names if step == "rows" else (*place.names, label)
        part = replace(place, key=f"{place.key}.{name}", path=(*place.path, step), names=names)
        yield from _within(part, value, inner)


def _shape_of(step: str | int, whole: inspect.Type) -> inspect.Type:
    match whole:
        case inspect.StructType():
            return next((f.type for f in whole.fields if f.encode_name == step), inspect.AnyType())
        case inspect.DictType():
            return whole.value_type
        case inspect.CollectionType():
            return whole.item_type
        case inspect.TupleType():
            return whole.item_types[int(step)]
    return inspect.AnyType()


def _bare(shape: inspect.Type, value: Any) -> inspect.Type:
    """Without its annotations, and if it is a union, the member that this value is."""
    if isinstance(shape, inspect.Metadata):
        return _bare(shape.type, value)
    if isinstance(shape, inspect.UnionType):
        kinds = {int: inspect.IntType, str: inspect.StrType, dict: inspect.StructType}
        members = (_bare(member, value) for member in shape.types)
        wanted = kinds.get(type(value), inspect.CollectionType)
        return next((each for each in members if isinstance(each, wanted)), inspect.AnyType())
    return shape


def _in_words(key: str) -> str:
    words = key.split("_")
    return capitalised(" ".join(word.upper() if word in _INITIALS else word for word in words))


def _check_wording(value: Any, usual: str) -> str:
    words = Text(key="", label="", longest=_LONGEST, lines=2).check(value)
    if not words:
        raise Refusal("it needs some words.")
    if "{" in usual and not _blanks(words) <= _blanks(usual):
        raise Refusal(f"braces can hold only what the usual wording has in them: “{usual}”")
    return words


def _blanks(words: str) -> set[tuple[str | None, ...]]:
    """What a rule would fill in."""
    try:
        return {part[1:] for part in Formatter().parse(words) if part[1] is not None}
    except ValueError:
        return {("a brace without its pair",)}
