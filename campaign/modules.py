"""A module is one rule's share of a rule set. Modules meet through moments and queries."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

import msgspec

from forlorn.campaign.records import RuleData
from forlorn.campaign.ruleset import Option, shipped_data
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.map.model import Map

P = ParamSpec("P")
T = TypeVar("T")


class Moment(Generic[P]):
    """Something that happens, such as a flag being placed. Calling it runs every trigger."""

    if TYPE_CHECKING:

        def __call__(self, tx: Transaction, /, *args: P.args, **_: P.kwargs) -> None: ...

    else:  # a hook's parameters have no names, so they are passed on as they come

        def __call__(self, *given):
            for trigger in given[0]._state.handlers.get(self, ()):
                trigger(*given)


class Query(Generic[P, T]):
    """A named question, such as income. Calling it gathers what every module adds."""

    if TYPE_CHECKING:

        def __call__(self, view: View, /, *args: P.args, **_: P.kwargs) -> list[T]: ...

    else:

        def __call__(self, *given):
            items = []
            for source in given[0]._state.handlers.get(self, ()):
                items += source(*given)
            return items


class Data(Generic[T]):
    """One TOML file of nouns and numbers. Calling it reads the campaign's own copy."""

    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self.shape = shape
        self._shipped: T | None = None
        self._last: tuple[dict[str, Any], T] | None = None  # a body, and what it reads as

    def __call__(self, view: View) -> T:
        value: T | None = view._state.memos.get(self)
        if value is None:
            value = self._convert(view.public())
            view._state.remember(self, value, [RuleData])
        return value

    def shipped(self) -> T:
        """What a new campaign would start with."""
        if self._shipped is None:
            self._shipped = msgspec.convert(shipped_data(self.name), self.shape)
        return self._shipped

    def check_on(self, map: Map, body: dict[str, Any]) -> None:
        """Refuses a club's copy that does not fit the map."""

    def _convert(self, view: View) -> T:
        copy = view.find(RuleData, self.name)
        # A campaign that is older than a file has no copy of it.
        if copy is None:
            return self.shipped()
        # A body never changes, and the lab's campaigns all share one.
        if not (last := self._last) or last[0] is not copy.body:
            self._last = last = copy.body, msgspec.convert(copy.body, self.shape)
        return last[1]


Trigger = Callable[Concatenate[Transaction, P], None]
Source = Callable[Concatenate[View, P], Iterable[T]]


class Module:
    """One rule's share of a rule set: its triggers, modifiers, options and data."""

    def __init__(
        self, *, options: Iterable[Option] = (), data: Iterable[Data[Any]] = (), needs: str = ""
    ) -> None:
        self.needs = needs  # the name of rule data: while that is empty, no handler is called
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
