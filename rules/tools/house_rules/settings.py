"""What can be changed in a rule set's data: tables marked `house`, and `editable` fields."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from string import Formatter
from typing import Any, Literal

from msgspec import Struct, field, inspect
from msgspec.structs import replace

from forlorn import resources
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Number, Text
from forlorn.campaign.ruleset import RuleSet, shipped_data
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.missions.scenario import OUR_MISSIONS
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.words import capitalised
from forlorn.rules.tools.house_rules import own
from forlorn.rules.tools.house_rules.tables import check_dice, check_table, plain_table

_HIGHEST = 10_000
_LONGEST = 2000
_INITIALS = ("vp", "rp", "xp", "cp", "hq")


class Setting(Struct, frozen=True, kw_only=True):
    key: str  # as in a rules file: "detachments.exploration"
    path: tuple[str | int, ...]  # the data file, and the way down to it
    topic: str = ""  # the house rule that it is part of
    names: tuple[str, ...] = ()  # the way down from its topic: ("Combat Patrol", "Power")
    kind: Literal["number", "wording", "dice", "table", "switch", "own"] = "number"
    usual: Any = None
    low: int = 0
    high: int = _HIGHEST
    marks: Mapping[str, Any] = field(default_factory=dict)  # from `editable`
    form: Callable[[Any], Any] = lambda value: value  # checks what a club has written, if "own"

    @property
    def bends(self) -> bool:
        """Whether it departs from the rule book, and so is no stand-in for a lost rule."""
        return "topic" in self.marks or self.kind == "own"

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
                    return _check_wording(value, self)
                case "switch" if not isinstance(value, bool):
                    raise Refusal("it is true or false.")
                case "switch" | "own":
                    return self.form(value)
        except Refusal as refusal:
            raise Refusal(f"{self.title}: {refusal}".strip()) from None
        return check_table(value, self.usual, self.title)


@cache
def settings(rules: RuleSet) -> dict[str, Setting]:
    has = {"", *rules.books, *rules.currencies}
    found = (
        setting
        for name, data in rules.data.items()
        for setting in _within(
            Setting(key=name, path=(name,)), shipped_data(name), inspect.type_info(data.shape)
        )
        if setting.marks.get("needs", "") in has and _book_of(setting) in has
    )
    in_order = sorted(
        (*found, *_own(rules)),
        key=lambda x: (x.path[0] in rules.borrowed, x.bends, x.kind == "own", x.bends and x.topic),
    )
    return {
        each.key: replace(each, topic=f"{book_title(str(each.path[0]))}: {each.topic}")
        if each.path[0] in rules.borrowed
        else each
        for each in in_order
    }


def _book_of(setting: Setting) -> str:
    """For a setting of a feature, the rule book that alone plays it, if any."""
    if setting.path[:2] != (FEATURE_RULES.name, "features"):
        return ""
    return FEATURE_RULES.shipped().features[str(setting.path[2])].book


def _own(rules: RuleSet) -> Iterator[Setting]:
    blank = partial(Setting, kind="own", usual={})
    if FEATURE_RULES.name in rules.data:
        path = (FEATURE_RULES.name, "own")
        yield blank(key=own.FEATURES, path=path, topic="Our own features", form=own.check_features)
    if not rules.source():  # a definition holds its own
        form = partial(own.check_missions, rules)
        yield blank(key=own.MISSIONS, path=(OUR_MISSIONS.name,), topic="Missions", form=form)
    if written := own.sentences_of(rules):
        form = partial(written.check_form, rules)
        yield blank(key=own.SENTENCES, path=(own.SENTENCES,), topic="Our own rules", form=form)


@cache
def book_title(book: str) -> str:
    return (resources.RULE_BOOKS / f"{book}.md").read_text("utf-8").partition("\n")[0].lstrip("# ")


def _within(place: Setting, value: Any, shape: inspect.Type) -> Iterator[Setting]:
    if isinstance(shape, inspect.Metadata) and "topic" in (marks := shape.extra or {}):
        if marks.get("if_it_has") and not value:
            return
        place = replace(place, topic=marks["topic"], marks=marks)
    shape = _bare(shape, value)
    if isinstance(value, dict) and value.get("house") is True and not place.topic:
        topic = value.get("title") or value.get("name") or _in_words(place.key.rpartition(".")[2])
        place = replace(place, topic=topic, names=())
    if place.topic and isinstance(shape, inspect.StructType) and issubclass(shape.cls, Table):
        yield replace(place, kind="table", usual=plain_table(value))
    elif isinstance(value, dict | list):
        yield from _parts(place, value, shape)
    elif place.bends and isinstance(shape, inspect.BoolType):
        yield replace(place, kind="switch", usual=value)
    elif place.topic and isinstance(shape, inspect.IntType):
        low = shape.gt + 1 if shape.gt is not None else shape.ge
        high = shape.lt - 1 if shape.lt is not None else shape.le
        low = (0 if value >= 0 else -_HIGHEST) if low is None else low
        yield replace(place, usual=value, low=low, high=_HIGHEST if high is None else high)
    elif place.topic and isinstance(shape, inspect.StrType):
        if re.fullmatch(r"\d*D\d+", value):
            yield replace(place, kind="dice", usual=value)
        # A word in small letters is a name that the rule's code knows.
        elif "optional" in place.marks or not re.fullmatch(r"[a-z0-9_./-]*", value):
            yield replace(place, kind="wording", usual=value.strip())


def _parts(place: Setting, whole: Any, shape: inspect.Type) -> Iterator[Setting]:
    if isinstance(shape, inspect.StructType) and not place.topic:  # with what it leaves out
        whole = {f.encode_name: whole.get(f.encode_name, f.default) for f in shape.fields} | whole
    for step, value in whole.items() if isinstance(whole, dict) else enumerate(whole):
        if step in ("title", "name") and whole.get("house") is True and not place.names:
            continue  # it is how the rule is found in the rule book
        inner, about = _shape_of(step, shape), value if isinstance(value, dict) else {}
        name = step if isinstance(step, str) else str(about.get("id", step + 1))
        meta = (inner.extra_json_schema or {}) if isinstance(inner, inspect.Metadata) else {}
        label = meta.get("title") or about.get("name") or about.get("title") or _in_words(name)
        names = place.names if step == "rows" else (*place.names, label)
        if isinstance(step, int) and place.bends:
            names = (*place.names[:-1], f"{place.label} {label}")
        elif len(place.path) == 1 and not (place.topic or meta):  # a list of the file's own
            names = ()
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


def _check_wording(value: Any, setting: Setting) -> str:
    usual, longest = setting.usual, setting.marks.get("longest", _LONGEST)
    words = Text(key="", label="", longest=longest, lines=1 + (longest == _LONGEST)).check(value)
    if not words and "optional" not in setting.marks:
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
