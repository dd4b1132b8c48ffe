"""The rule sets that a club can pick. Each is imported only when it is asked for.

A save names its records and steps by tag, so a rule set must import every kind that it can store,
or list its module in `RARE_KINDS`.
"""

import copyreg
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final

from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import OneOff, RuleSet
from forlorn.map.files import read_map
from forlorn.map.model import NO_MAP, Map
from forlorn.rules.custom import CUSTOM, template_files
from forlorn.rules.format_1 import FORMAT_1
from forlorn.rules.tools.house_rules.choices import HouseRules
from forlorn.rules.tools.house_rules.files import SUFFIX, read_rules

if TYPE_CHECKING:
    from forlorn.rules.custom.schema.definition import Definition

SIMPLEST: Final = "land-grab"
DEFAULT_RULES: Final = "forlorn"


def _game(id: str) -> RuleSet:
    rules: RuleSet = getattr(import_module(f"forlorn.rules.games.{id}.rule_set"), id.upper())
    return rules


@cache
def _with_treachery(id: str) -> RuleSet:
    from forlorn.rules.games.treachery.lending import lent_to

    return lent_to(_game(id))


GAMES: Final[dict[str, Callable[[], RuleSet]]] = {
    **{id: partial(_with_treachery, id) for id in ("forlorn", "flags")},
    **{id: partial(_game, id) for id in ("detachments", "locations", "missions", "treachery")},
}


class _Shipped(Mapping[str, RuleSet]):
    def __getitem__(self, id: str) -> RuleSet:
        """Any club's rules will open a save, which then brings its own definition."""
        return template_rules(SIMPLEST) if id == CUSTOM else GAMES[id]()

    def __contains__(self, id: object) -> bool:
        return id in GAMES

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


RULE_SETS: Final[Mapping[str, RuleSet]] = _Shipped()
FORMAT_1.import_rules = RULE_SETS.get


def _compiled(definition: "Definition") -> RuleSet:
    from forlorn.rules.custom.compiling import compile_definition

    return compile_definition(definition)


@cache
def template_rules(id: str) -> RuleSet:
    from forlorn.rules.custom.files import template

    return _compiled(template(id))


def templates() -> dict[str, RuleSet]:
    """The simplest comes first."""
    return {id: template_rules(id) for id in (SIMPLEST, *template_files())}


def on_offer() -> dict[str, RuleSet]:
    return {**RULE_SETS, **templates()}


def rule_set(name: str) -> RuleSet:
    """By its id, a template's id, or the path of a definition."""
    id = name.strip().lower()
    if id.endswith(SUFFIX):
        from forlorn.rules.custom.checks.review import read_checked
        from forlorn.rules.custom.files import definition_text

        return _compiled(read_checked(definition_text(Path(name))))
    if id in template_files():
        return template_rules(id)
    if id not in RULE_SETS:
        known = ", ".join([*RULE_SETS, *template_files()])
        raise Refusal(f"There is no rule set “{name[:80]}”. Choose from: {known}.")
    return RULE_SETS[id]


def shipped_rules(id: str) -> RuleSet:
    """A rules file names one of these, and so can lead to no other file."""
    if (known := id.strip().lower()) not in RULE_SETS:
        raise Refusal(f"There is no rule set “{id[:80]}”. Choose from: {', '.join(RULE_SETS)}.")
    return RULE_SETS[known]


def map_for(rules: RuleSet, chosen: str | Path | None = None, players: int = 5) -> Map:
    """The chosen map, or else the rule set's own."""
    if rules.map:
        return rules.usual_map(players) if chosen is None else read_map(chosen)
    if chosen is not None:
        raise Refusal(f"{rules.title} is played without a map. Leave the map out.")
    return NO_MAP


def one_offs() -> list[OneOff]:
    return [game for rules in RULE_SETS.values() for game in rules.one_offs(rules)]


# A rule set is full of functions, so it travels to the lab's processes by its id.
copyreg.pickle(RuleSet, lambda rules: (rule_set, (rules.id,)))


def rules_named(name: str) -> tuple[RuleSet, HouseRules]:
    """Anything that `rule_set` takes, or a rules file."""
    from forlorn.rules.custom.files import is_definition

    if Path(name).suffix.lower() == SUFFIX and not is_definition(Path(name)):
        return read_rules(Path(name), shipped_rules)
    return rule_set(name), HouseRules()
