"""A rule set is a value: phases, modules, options and data."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Final, Generic, ParamSpec, TypeVar

import msgspec

from forlorn import resources
from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.campaign.records import RuleData
from forlorn.campaign.steps import Step
from forlorn.campaign.view import View, common
from forlorn.map.model import Map

if TYPE_CHECKING:
    from forlorn.campaign.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")


class Moment(Generic[P]):
    """Something that happens, such as a flag being placed. Calling it runs every trigger."""

    def __call__(self, tx: "Transaction", /, *args: P.args, **_: P.kwargs) -> None:
        given = (tx, *args)  # a hook's parameters have no names, so there are no keywords
        for trigger in tx.rules.handlers.get(self, ()):
            trigger(*given)


class Query(Generic[P, T]):
    """A named question, such as income. Calling it gathers what every module adds."""

    def __call__(self, view: View, /, *args: P.args, **_: P.kwargs) -> list[T]:
        given = (view, *args)
        items: list[T] = []
        for source in view.rules.handlers.get(self, ()):
            items += source(*given)
        return items


@dataclass(frozen=True)
class Option:
    """A campaign option: a whole number from `low` to `high`, or one of `choices`."""

    name: str
    label: str
    default: int | str
    choices: Mapping[str, str] = field(default_factory=dict)  # value: label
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

    def __call__(self, view: View) -> int | str:
        return view.charter.options.get(self.name, self.default)


DICE: Final = Option(
    "dice", "Dice", "app", {"app": "Forlorn rolls them", "typed": "We roll them and type them in"}
)


@cache
def shipped_data(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.FOLDER / "rules" / f"{name}.toml").read_text("utf-8"))


class Data(Generic[T]):
    """One TOML file of nouns and numbers. Calling it reads the campaign's own copy."""

    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self.shape = shape
        self._shipped: T | None = None
        self._read = common(RuleData)(self._convert)

    def __call__(self, view: View) -> T:
        return self._read(view)

    def shipped(self) -> T:
        """What a new campaign would start with."""
        if self._shipped is None:
            self._shipped = msgspec.convert(shipped_data(self.name), self.shape)
        return self._shipped

    def _convert(self, view: View) -> T:
        copy = view.find(RuleData, self.name)
        # A campaign that is older than a file has no copy of it.
        if copy is None or copy.body is shipped_data(self.name):
            return self.shipped()
        return msgspec.convert(copy.body, self.shape)


Trigger = Callable[Concatenate["Transaction", P], None]
Source = Callable[Concatenate[View, P], Iterable[T]]


class Module:
    """One rule's share of a rule set: its triggers, modifiers, options and data."""

    def __init__(self, *, options: Iterable[Option] = (), data: Iterable[Data[Any]] = ()) -> None:
        self.options = tuple(options)
        self.data = tuple(data)
        self.handlers: list[tuple[object, Callable[..., Any]]] = []

    def on(self, moment: Moment[P]) -> Callable[[Trigger[P]], Trigger[P]]:
        return self._register(moment)

    def adds(self, query: Query[P, T]) -> Callable[[Source[P, T]], Source[P, T]]:
        return self._register(query)

    def _register(self, hook: object) -> Callable[[Any], Any]:
        def register(handler: Any) -> Any:
            self.handlers.append((hook, handler))
            return handler

        return register


@dataclass(frozen=True)
class Phase:
    id: str
    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class MapNeeds:
    """What a rule set asks of a map, and what it makes use of."""

    words: str = ""  # for the editor and the wizard, after the rule set's title
    checks: tuple[Callable[[Map, int], Iterable[str]], ...] = ()  # given the players' number
    fixed: bool = False  # it needs particular territories, so no generated map will do
    starts: bool = False  # it uses start positions
    landmarks: tuple[tuple[str, str, str], ...] = ()  # features of its own: id, name and icon
    # What it would leave off the map: the reason, and the territories.
    omits: Callable[[Map], Iterable[tuple[str, tuple[str, ...]]]] = lambda _: ()


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    id: str
    title: str
    summary: str
    version: int = 1  # raised when a rule changes; every entry records it
    map: str  # the shipped map that it starts with, or "" if it is played without one
    books: tuple[str, ...]  # its pages in docs/rules, the main one first
    borrowed: tuple[str, ...] = ()  # those that are another rule set's, lent with their data
    fewest_players: int = 2
    most_players: int = MAX_PLAYERS
    currencies: tuple[str, ...]
    opening: tuple[Step, ...]  # the set-up, ending in the step that starts turn 1
    phases: tuple[Phase, ...]
    modules: tuple[Module, ...]
    map_needs: MapNeeds = MapNeeds()
    one_offs: Callable[["RuleSet"], Iterable["OneOff"]] = lambda _: ()
    # It imports the game's own `Bot`, if it has one, so that no launch waits for the bots.
    bot: Callable[[], Any] = lambda: None

    @cached_property
    def options(self) -> dict[str, Option]:
        options = [*(option for module in self.modules for option in module.options), DICE]
        return {option.name: option for option in options}

    @cached_property
    def data(self) -> dict[str, Data[Any]]:
        return {data.name: data for module in self.modules for data in module.data}

    @cached_property
    def handlers(self) -> dict[object, list[Callable[..., Any]]]:
        handlers: dict[object, list[Callable[..., Any]]] = {}
        for module in self.modules:
            for hook, handler in module.handlers:
                handlers.setdefault(hook, []).append(handler)
        return handlers

    def choose_options(self, chosen: Mapping[str, int | str]) -> dict[str, int | str]:
        """Every option's value, with the defaults filled in."""
        for name in chosen:
            if name not in self.options:
                raise Refusal(f"There is no option “{name}”. Options: {', '.join(self.options)}.")
        return {
            name: option.parse(chosen.get(name, option.default))
            for name, option in self.options.items()
        }


@dataclass(frozen=True)
class OneOff:
    """A single game that a rule set offers, as a campaign of one turn."""

    title: str
    summary: str
    rules: RuleSet
    options: Mapping[str, int | str]
    players: tuple[int, ...] = (2,)  # how many it may have
