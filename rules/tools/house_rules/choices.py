"""A club's options and house rules, and the rule data that they come to."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import msgspec

from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import RuleData
from forlorn.campaign.ruleset import RuleSet, shipped_data
from forlorn.campaign.view import View
from forlorn.rules.tools.house_rules.own import check_together
from forlorn.rules.tools.house_rules.settings import Setting, settings
from forlorn.rules.tools.house_rules.tables import plain_table

Body = dict[str, Any]


@dataclass(frozen=True)
class HouseRules:
    """All of them, or only some changes."""

    options: dict[str, int | str] = field(default_factory=dict)
    house: dict[str, Any] = field(default_factory=dict)  # by the key of each setting

    def __or__(self, other: "HouseRules") -> "HouseRules":
        return HouseRules(self.options | other.options, self.house | other.house)

    def __bool__(self) -> bool:
        return bool(self.options or self.house)

    def changes_from(self, old: "HouseRules") -> "HouseRules":
        return HouseRules(
            {name: value for name, value in self.options.items() if value != old.options[name]},
            {key: value for key, value in self.house.items() if value != old.house[key]},
        )

    def checked(self, rules: RuleSet) -> "HouseRules":
        """Each in its usual form, or a `Refusal` that names the field."""
        options, known = rules.choose_options(self.options), settings(rules)
        for key in self.house:
            if key not in known:
                raise Refusal(f"{rules.title} has no house rule called “{key[:80]}”.")
        return HouseRules(
            {name: options[name] for name in self.options},
            {key: known[key].check(value) for key, value in self.house.items()},
        )

    def data(self, rules: RuleSet, base: Callable[[str], Body] = shipped_data) -> dict[str, Body]:
        """The files that these checked rules touch, rewritten. Their own shapes have a say too."""
        bodies: dict[str, Body] = {}
        for key, value in self.house.items():
            setting = settings(rules)[key]
            name = str(setting.path[0])
            if name not in bodies:
                bodies[name] = deepcopy(base(name))
            if value != _read(bodies, setting):
                _write(bodies, setting, value)
        for name, body in bodies.items():
            try:
                msgspec.convert(body, rules.data[name].shape)
            except msgspec.ValidationError as error:
                raise Refusal(_in_words(error, name, settings(rules))) from None
        if any(settings(rules)[key].bends for key in self.house):
            check_together(rules, _house(rules, {name: base(name) for name in rules.data} | bodies))
        return bodies


def usual(rules: RuleSet) -> HouseRules:
    house = {key: setting.usual for key, setting in settings(rules).items()}
    return HouseRules(rules.choose_options({}), house)


def in_force(view: View) -> HouseRules:
    bodies = {name: own_copy(view, name) for name in view.rules.data}
    options = {name: option(view) for name, option in view.rules.options.items()}
    return HouseRules(options, _house(view.rules, bodies))


def settled(view: View) -> HouseRules:
    """The options that can no longer change. A file that is loaded now leaves them alone."""
    options = view.rules.options.values()
    return HouseRules({option.name: option(view) for option in options if option.set_up_only})


def own_copy(view: View, name: str) -> Body:
    copy = view.find(RuleData, name)
    return copy.body if copy else shipped_data(name)


def _house(rules: RuleSet, bodies: Mapping[str, Body]) -> dict[str, Any]:
    return {key: _read(bodies, setting) for key, setting in settings(rules).items()}


def _read(bodies: Mapping[str, Body], setting: Setting) -> Any:
    with suppress(LookupError):  # a campaign may be older than the setting
        value: Any = bodies
        for step in setting.path:
            value = value[step]
        if setting.kind == "table":
            return plain_table(value)
        return value.strip() if isinstance(value, str) else value
    return setting.usual


def _write(bodies: dict[str, Body], setting: Setting, value: Any) -> None:
    own: Any = bodies
    shipped: Any = {name: shipped_data(name) for name in bodies}
    *way, last = setting.path
    for step in way:
        parent, shipped = own, shipped[step]
        try:
            own = own[step]
        except KeyError:  # a campaign may be older than the setting
            own = parent[step] = deepcopy(shipped)
    if setting.kind == "table":
        value = (own.get(last, shipped[last]) if isinstance(own, dict) else own[last]) | value
    own[last] = value


def _in_words(error: msgspec.ValidationError, name: str, known: Mapping[str, Setting]) -> str:
    reason, _, place = str(error).partition(" - at `$")
    start = name + place.rstrip("`").partition("[")[0]
    topics = {setting.topic for key, setting in known.items() if f"{key}.".startswith(f"{start}.")}
    return f"{topics.pop()}: {reason}" if len(topics) == 1 else reason
