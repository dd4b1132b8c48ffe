"""A rule set is a value: phases, modules, options and data."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Final, Protocol

from msgspec import Struct

from forlorn import resources
from forlorn.campaign.errors import Refusal
from forlorn.campaign.pending import Pending
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.campaign.records import Charter
from forlorn.map.files import read_map
from forlorn.map.model import NO_MAP, Map

if TYPE_CHECKING:
    pass


Handlers = dict[object, list[Callable[..., Any]]]  # by hook


class Chartered(Protocol):
    """All that an option needs of a view."""

    @property
    def charter(self) -> Charter: ...


class Option(Struct, frozen=True):
    """A campaign option: a whole number from `low` to `high`, or one of `choices`."""

    name: str
    label: str
    default: int | str
    choices: Mapping[str, str] = {}  # value: label
    low: int = 0
    high: int = 0
    set_up_only: bool = False  # it acts as the campaign is founded, so it cannot change later

    def parse(self, value: int | str) -> int | str:
        text = str(value).strip().lower()
        if text in self.choices:
            return text
        if self.choices:
            raise Refusal(f"The option {self.name} is one of: {', '.join(self.choices)}.")
        if not (text.isdecimal() and len(text) < 10 and self.low <= int(text) <= self.high):
            raise Refusal(f"The option {self.name} is a number from {self.low} to {self.high}.")
        return int(text)

    def __call__(self, view: Chartered) -> int | str:
        return view.charter.options.get(self.name, self.default)


DICE: Final = Option(
    "dice", "Dice", "app", {"app": "Forlorn rolls them", "typed": "We roll them and type them in"}
)


@cache
def shipped_data(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.FOLDER / "rules" / f"{name}.toml").read_text("utf-8"))


class DataFile(Protocol):
    name: str
    shape: Any  # the type that it is read as

    def check_on(self, map: Map, body: dict[str, Any]) -> None: ...


class Share(Protocol):
    """All that a rule set needs of a `Module`."""

    options: tuple[Option, ...]
    needs: str
    handlers: list[tuple[object, Callable[..., Any]]]

    @property
    def data(self) -> tuple[DataFile, ...]: ...


class Phase(Struct, frozen=True):
    id: str
    title: str
    steps: tuple[Pending, ...]


class MapNeeds(Struct, frozen=True, kw_only=True):
    """What a rule set asks of a map, and what it makes use of."""

    words: str = ""  # for the editor and the wizard, after the rule set's title
    checks: tuple[Callable[[Map, int], Iterable[str]], ...] = ()  # given the players' number
    fixed: bool = False  # it needs particular territories, so no generated map will do
    model: str = ""  # the shipped map whose features and planet rules a generated one takes after
    starts: bool = False  # it uses start positions
    landmarks: tuple[tuple[str, str, str], ...] = ()  # features of its own: id, name and icon
    # What it would leave off the map: the reason, and the territories.
    omits: Callable[[Map], Iterable[tuple[str, tuple[str, ...]]]] = lambda _: ()


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    id: str
    title: str
    summary: str
    version: int = 2  # raised in a release that changes a rule or its words; entries record it
    map: str  # the shipped map that it starts with, or "" if it is played without one
    books: tuple[str, ...]  # its pages in docs/rules, the main one first
    borrowed: tuple[str, ...] = ()  # those that are another rule set's, lent with their data
    fewest_players: int = 2
    most_players: int = MAX_PLAYERS
    currencies: tuple[str, ...]
    turn_word: str = "turn"
    sentences: tuple[str, ...] = ()  # the names of a club's own, which the lab watches for
    opening: tuple[Pending, ...]  # the set-up, ending in the step that starts turn 1
    phases: tuple[Phase, ...]
    turn: tuple[Pending, ...] = ()  # its steps, if they are not simply each phase and then its end
    modules: tuple[Share, ...]
    map_needs: MapNeeds = field(default_factory=MapNeeds)
    # Options of its own that a version 1 rules file lacks, with the values that it is played by.
    not_in_version_1: Mapping[str, int | str] = field(default_factory=dict)
    one_offs: Callable[["RuleSet"], Iterable["OneOff"]] = lambda _: ()
    # It imports the game's own `Bot`, if it has one, so that no launch waits for the bots.
    bot: Callable[[], Any] = lambda: None

    @cached_property
    def options(self) -> dict[str, Option]:
        options = [*(option for module in self.modules for option in module.options), DICE]
        return {option.name: option for option in options}

    @cached_property
    def data(self) -> dict[str, DataFile]:
        return {data.name: data for module in self.modules for data in module.data}

    @cached_property
    def handlers(self) -> Handlers:
        return _by_hook(self.modules)

    @cached_property
    def needs(self) -> set[str]:
        return {module.needs for module in self.modules if module.needs}

    @cached_property
    def usual_handlers(self) -> Handlers:
        """For a campaign that has none of the rule data which some modules need."""
        return _by_hook(module for module in self.modules if not module.needs)

    @cached_property
    def kept(self) -> dict[str, dict[str, Any]]:
        """The rule data that a new campaign stores, by name."""
        return {name: shipped_data(name) for name in self.data}

    def defined_by(self, body: dict[str, Any]) -> "RuleSet":
        """The rule set of a campaign that holds this definition."""
        return self

    def source(self) -> str:
        """The text of its definition, if it is made from one."""
        return ""

    def page(self, book: str, options: Mapping[str, int | str]) -> str:
        """One of its `books`, in Markdown."""
        return (resources.RULE_BOOKS / f"{book}.md").read_text("utf-8")

    def usual_map(self, players: int) -> Map:
        return read_map(self.map) if self.map else NO_MAP

    def choose_options(self, chosen: Mapping[str, int | str]) -> dict[str, int | str]:
        """Every option's value, with the defaults filled in."""
        for name in chosen:
            if name not in self.options:
                known = ", ".join(self.options)
                raise Refusal(f"There is no option “{name[:80]}”. Options: {known}.")
        return {
            name: option.parse(chosen.get(name, option.default))
            for name, option in self.options.items()
        }


class OneOff(Struct, frozen=True):
    """A single game that a rule set offers, as a campaign of one turn."""

    title: str
    summary: str
    rules: RuleSet
    options: Mapping[str, int | str]
    players: tuple[int, ...] = (2,)  # how many it may have


def _by_hook(modules: Iterable[Share]) -> Handlers:
    handlers: Handlers = {}
    for module in modules:
        for hook, handler in module.handlers:
            handlers.setdefault(hook, []).append(handler)
    return handlers
