"""A mission in the one form in which a club writes its own, or changes any that is shipped."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Final

import msgspec
from msgspec import Struct

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.view import View
from forlorn.rules.mechanics.companion.script import Event, Length, ScoringLine
from forlorn.rules.mechanics.display.diagram import Diagram

Plain = dict[str, Any]
# By id: all of a new mission, and of a shipped one only the keys that differ.
Written = Mapping[str, Plain]

OUR_MISSIONS: Final = Data("our_missions", dict[str, Plain])
_fields = cache(msgspec.structs.fields)  # which reads a class's annotations at every call


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str


class Equipment(Rule, frozen=True):
    units: str = ""  # how many of each army's may have it: "1", "D3+1"


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    summary: str = ""
    in_pool: bool = True
    sides: tuple[int, ...] = (2,)  # each number of players that it is for
    needs: str = ""  # what each army must have
    terrain: str = ""
    rounds: int = 5
    goes_on: tuple[int, ...] = ()
    open_ended: bool = False
    markers: str = ""  # how many there are, if the diagram does not show them
    setup: tuple[Rule, ...] = ()
    objectives: tuple[Rule, ...] = ()
    scoring: tuple[ScoringLine, ...] = ()
    rules: tuple[Rule, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    events: tuple[Event, ...] = ()
    diagrams: dict[int, Diagram] = {}  # by the number of players

    @property
    def length(self) -> Length:
        return Length(self.rounds, self.goes_on, self.open_ended)

    def diagram(self, sides: int) -> Diagram | None:
        return self.diagrams.get(sides)


KEYS: Final = Scenario.__struct_fields__
BLANK: Final = Scenario(name="")


class Shelf(Struct, frozen=True, eq=False):
    """Shipped missions that are used alike."""

    title: str
    missions: Mapping[str, Scenario]
    keys: tuple[str, ...]  # those of a `Scenario` that its battles can honour
    # For a shelf that is a pool: the numbers of players that its battles have.
    seats: tuple[int, ...] = ()
    may_run_out: bool = False  # a battle can do without, if no mission is for its players
    advice: str = ""  # for whoever changes one


_SHELVES: Final = object()


def shelve(module: Module, shelf: Callable[[], Shelf]) -> None:
    """Like a hook, but it is asked of a rule set, which may have no campaign yet."""
    module.handlers.append((_SHELVES, cache(shelf)))


def shelves(rules: RuleSet) -> list[Shelf]:
    return [shelf() for shelf in rules.handlers.get(_SHELVES, ())]


def shelf_of(among: Iterable[Shelf], id: str) -> Shelf | None:
    """None for a club's own."""
    return next((shelf for shelf in among if id in shelf.missions), None)


def seats_in(among: Iterable[Shelf]) -> list[int]:
    """The numbers of players that a new mission can be for."""
    return sorted({number for shelf in among for number in shelf.seats}) or [2]


def keys_for(among: Sequence[Shelf], id: str) -> list[str]:
    """Those that can be set in that mission."""
    own = shelf_of(among, id)
    hosts = [own] if own else [each for each in among if each.seats]
    return [key for key in KEYS if any(key in each.keys for each in hosts)]


def changed(usual: Scenario, changes: Plain) -> Scenario:
    if not changes:
        return usual
    whole = plain(usual)
    drawn = changes.get("diagrams", {})
    if isinstance(drawn, dict):  # those for other numbers of players stay
        changes = changes | {"diagrams": whole.get("diagrams", {}) | drawn}
    return msgspec.convert(whole | changes, Scenario, str_keys=True)


def differences(usual: Scenario, mission: Scenario) -> Plain:
    """What `changed` would make that of."""
    keys = [key for key in KEYS if getattr(mission, key) != getattr(usual, key)]
    found = {key: plain(getattr(mission, key)) for key in keys if key != "diagrams"}
    drawn = {n: each for n, each in mission.diagrams.items() if each != usual.diagram(n)}
    return found | ({"diagrams": plain(drawn)} if drawn else {})


def plain(value: Any) -> Any:
    """As a file has it: with no defaults, and no fraction on a whole number."""
    match value:
        case Struct():
            given = ((x, getattr(value, x.name)) for x in _fields(type(value)))
            return {x.name: plain(each) for x, each in given if each not in (x.default, {})}
        case dict():
            return {str(key): plain(each) for key, each in value.items()}
        case tuple():
            return list(map(plain, value))
        case float() if value.is_integer():
            return int(value)
    return value


def every_mission(among: Iterable[Shelf], written: Written) -> dict[str, Scenario]:
    """The shipped ones as the club plays them, and then its own."""
    usual = {id: mission for shelf in among for id, mission in shelf.missions.items()}
    return {id: changed(usual.get(id, BLANK), written.get(id, {})) for id in usual | dict(written)}


def as_played(view: View, id: str, usual: Scenario) -> Scenario:
    return changed(usual, OUR_MISSIONS(view).get(id, {}))


def own_missions(view: View) -> dict[str, Scenario]:
    ours, shipped = OUR_MISSIONS(view), shelves(view.rules) if OUR_MISSIONS(view) else []
    return {id: changed(BLANK, each) for id, each in ours.items() if not shelf_of(shipped, id)}
