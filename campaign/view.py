"""The one door to the state: what a seat may see."""

from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from itertools import islice
from typing import Concatenate, ParamSpec, TypeVar

from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import Character, Player, usual_form
from forlorn.campaign.records import (
    ORGANISER,
    PUBLIC,
    SHARED,
    UMPIRE,
    Charter,
    Clock,
    Fact,
    Record,
    Total,
    may_see,
)
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.state import Index, State

R = TypeVar("R", bound=Record)
F = TypeVar("F", bound=Fact)
K = TypeVar("K", bound=Hashable)
P = ParamSpec("P")
T = TypeVar("T")
X = TypeVar("X", bound=Index)


class View:
    """Filters on access and copies nothing, so it always shows the campaign as it is now."""

    __slots__ = ("_state", "map", "seat")

    def __init__(self, state: State, seat: str) -> None:
        self._state = state
        self.seat = seat
        self.map = state.map

    @property
    def rules(self) -> RuleSet:
        return self._state.rules

    def find(self, kind: type[R], id: str) -> R | None:
        """A record, or None if it does not exist or is hidden: the seat cannot tell which."""
        record: R | None = self._state.tables[kind].get(id)
        if record is None or PUBLIC in record.audience:  # nearly always, so spare the call
            return record
        return record if self._admits(record) else None

    def get(self, kind: type[R], id: str) -> R:
        record: R | None = self._state.tables[kind].get(id)
        if record is None or not (PUBLIC in record.audience or self._admits(record)):
            raise KeyError(f"{self.seat} sees no {kind.__name__} {id}")
        return record

    def all(self, kind: type[R]) -> Sequence[R]:
        """In order of id, so that play does not depend on the order of writing or loading."""
        state = self._state
        if not state.tables[kind]:
            return ()
        if kind in state.secret_kinds:
            return self._visible(kind)
        records: Sequence[R] = state.memos[kind] if kind in state.memos else self._every(kind)
        return records

    def filed(self, kind: type[F], *, since: int = 0, last: int | None = None) -> list[F]:
        """From the archive, oldest first: those from turn `since` on, or only the `last` few."""
        facts = self._state.journal.filed(kind, since, self._state.last_turn)
        seen = (fact for fact in facts if may_see(self.seat, fact.audience))
        return list(islice(seen, last))[::-1]

    def photo(self, id: str) -> bytes:
        """Its id is its key: only a seat that sees the record which names it can ask for it."""
        return self._state.journal.photo(id)

    def public(self) -> "View":
        return self if self.seat == PUBLIC else View(self._state, PUBLIC)

    def unveiled(self) -> "View":
        """For the engine alone, to tell a seat something public about a record that is not."""
        return View(self._state, UMPIRE)

    def copy_of_state(self) -> State:
        """For the engine alone, to work out what lies ahead."""
        return self._state.copy()

    def as_seat(self, seat: str) -> "View":
        """Narrow the umpire's view to a player's."""
        if self.seat != UMPIRE and not may_see(self.seat, (seat,)):
            raise KeyError(f"{self.seat} cannot look as {seat}")
        return View(self._state, seat)

    def shared_by(self, *players: str) -> "View":
        """Narrow the umpire's view, or that of one of these players, to what they all know."""
        seats = players if self.seat in players else [self.as_seat(each).seat for each in players]
        return View(self._state, SHARED.join(seats))

    @property
    def clock(self) -> Clock:
        clock: Clock = self._state.tables[Clock][""]
        return clock

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def charter(self) -> Charter:
        charter: Charter = self._state.tables[Charter][""]
        return charter

    @property
    def players(self) -> Sequence[Player]:
        return _seated(self)

    def name(self, actor: str) -> str:
        player: Player | None = self._state.tables[Player].get(actor)
        if player:
            return player.name
        return "The organiser" if actor == ORGANISER else self.get(Character, actor).name

    def player_named(self, name: str) -> Player:
        for player in self.players:
            if player.name.casefold() == usual_form(name).casefold():
                return player
        names = ", ".join(player.name for player in self.players)
        raise Refusal(f"No player is called “{name}”. The players: {names}.")

    def total(self, player: str, currency: str) -> int:
        total: Total | None = self._state.tables[Total].get(f"{player}/{currency}")  # all public
        return total.amount if total else 0

    def keeps_any(self, *kinds: type[Record]) -> bool:
        """For the engine alone, to spare itself a search: hidden ones count too."""
        return any(map(self._state.tables.get, kinds))

    def _admits(self, secret: Record) -> bool:
        return self.seat in secret.audience or may_see(self.seat, secret.audience)

    def _visible(self, kind: type[R]) -> Sequence[R]:
        state, seat = self._state, self.seat
        if (kind, seat) not in state.memos:
            table = state.tables[kind]
            seen = [id for id, record in table.items() if may_see(seat, record.audience)]
            state.remember((kind, seat), tuple(map(table.__getitem__, sorted(seen))), [kind])
        records: Sequence[R] = state.memos[kind, seat]
        return records

    def _every(self, kind: type[R]) -> Sequence[R]:
        """Hidden ones too."""
        state = self._state
        if kind not in state.memos:
            table = state.tables[kind]
            state.remember(kind, tuple(map(table.__getitem__, sorted(table))), [kind])
        records: Sequence[R] = state.memos[kind]
        return records


def common(*sources: type[Record]) -> Callable[[Callable[[View], T]], Callable[[View], T]]:
    """Remember a function's result until a record of one of these kinds changes.

    It is given the public view, whoever calls it, so that every seat can share the result.
    """

    def decorate(work_out: Callable[[View], T]) -> Callable[[View], T]:
        @wraps(work_out)
        def recall(view: View) -> T:
            try:
                value: T = view._state.memos[work_out]
                return value
            except KeyError:
                pass
            value = work_out(view.public())
            view._state.remember(work_out, value, sources)
            return value

        return recall

    return decorate


def common_for(
    *sources: type[Record],
) -> Callable[[Callable[[View, K], T]], Callable[[View, K], T]]:
    """As `common`, for one player or territory at a time."""

    def decorate(work_out: Callable[[View, K], T]) -> Callable[[View, K], T]:
        @wraps(work_out)
        def recall(view: View, id: K) -> T:
            state = view._state
            if work_out not in state.memos:
                state.remember(work_out, {}, sources)
            values: dict[K, T] = state.memos[work_out]
            if id not in values:
                values[id] = work_out(view.public(), id)
            return values[id]

        return recall

    return decorate


def for_now(work_out: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """As `common`, until anything in the game changes, so that a bot shares its prompt's work."""

    @wraps(work_out)
    def recall(view: View, /, *args: P.args, **keywords: P.kwargs) -> T:
        kept, key = view._state.fleeting, (work_out, *args, *keywords.items())
        if key not in kept:
            kept[key] = work_out(view.public(), *args, **keywords)
        value: T = kept[key]
        return value

    return recall


def indexed(
    kind: type[Record], make: Callable[[View], X], *sources: type[Record]
) -> Callable[[View], X]:
    """As `common`, but a change to a record of this kind amends the result, which is kept."""

    def index(view: View) -> X:
        state, made = view._state, make(view.public())
        if state.original:  # which may come to share it, and then neither can amend it
            state.remember(index, made, (kind, *sources))
        else:
            state.remember(index, made, sources)
            state.indexes[kind][index] = made
        return made

    def recall(view: View) -> X:
        try:
            value: X = view._state.memos[index]
        except KeyError:
            return index(view)
        return value

    return recall


@common(Player)
def _seated(view: View) -> Sequence[Player]:
    return sorted(view.all(Player), key=lambda player: player.seat)
