"""The one door to the state: what a seat may see."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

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

if TYPE_CHECKING:
    from forlorn.campaign.state import Sources, State

R = TypeVar("R", bound=Record)
F = TypeVar("F", bound=Fact)
T = TypeVar("T")

_NOTHING: dict[Any, Any] = {}


class View:
    """Filters on access and copies nothing, so it always shows the campaign as it is now."""

    def __init__(self, state: "State", seat: str) -> None:
        self._state = state
        self.seat = seat
        self.map = state.map
        self.rules = state.rules

    def find(self, kind: type[R], id: str) -> R | None:
        """A record, or None if it does not exist or is hidden: the seat cannot tell which."""
        record: R | None = self._state.tables.get(kind, _NOTHING).get(id)
        if record is None or PUBLIC in record.audience:  # nearly always, so spare the call
            return record
        return record if self._admits(record) else None

    def get(self, kind: type[R], id: str) -> R:
        record = self.find(kind, id)
        if record is None:
            raise KeyError(f"{self.seat} sees no {kind.__name__} {id}")
        return record

    def all(self, kind: type[R]) -> Sequence[R]:
        """In order of id, so that play does not depend on the order of writing or loading."""
        return self._visible(kind, self.seat)

    def derived(self, sources: "Sources", work_out: Callable[["View"], T]) -> T:
        """Remember something that depends on these kinds of record, until one of them changes."""
        memo = self._state.memo(sources)
        key = (work_out, self.seat)
        if key not in memo:
            memo[key] = work_out(self)
        value: T = memo[key]
        return value

    def common(self, sources: "Sources", work_out: Callable[["View"], T]) -> T:
        """As `derived`, from the public records alone, so that every seat shares the work."""
        try:
            value: T = self._state.memos[sources][work_out]
        except KeyError:
            value = self._state.memo(sources)[work_out] = work_out(self.public())
        return value

    def common_for(self, sources: "Sources", work_out: Callable[["View", str], T], id: str) -> T:
        """As `common`, for one player or territory at a time."""
        memo = self._state.memo(sources)
        if (key := (work_out, id)) not in memo:
            memo[key] = work_out(self.public(), id)
        value: T = memo[key]
        return value

    def filed(self, kind: type[F], *, since: int = 0, last: int | None = None) -> list[F]:
        """From the archive, oldest first: those from turn `since` on, or only the `last` few."""
        facts = self._state.journal.filed(kind, since, self._state.last_turn)
        seen = (fact for fact in facts if may_see(self.seat, fact.audience))
        return list(islice(seen, last))[::-1]

    def public(self) -> "View":
        return View(self._state, PUBLIC)

    def unveiled(self) -> "View":
        """For the engine alone, to tell a seat something public about a record that is not."""
        return View(self._state, UMPIRE)

    def as_seat(self, seat: str) -> "View":
        """Narrow the umpire's view to a player's."""
        if not may_see(self.seat, (seat,)):
            raise KeyError(f"{self.seat} cannot look as {seat}")
        return View(self._state, seat)

    def shared_by(self, *players: str) -> "View":
        """Narrow the umpire's view to what all of these players know."""
        seats = [self.as_seat(player).seat for player in players]
        return View(self._state, SHARED.join(seats))

    @property
    def clock(self) -> Clock:
        clock: Clock = self._state.tables[Clock][""]
        return clock

    @property
    def turn(self) -> int:
        turn: int = self._state.tables[Clock][""].turn
        return turn

    @property
    def charter(self) -> Charter:
        return self.get(Charter, "")

    @property
    def players(self) -> Sequence[Player]:
        return self.common(Player, _seated)

    def name(self, actor: str) -> str:
        if actor == ORGANISER:
            return "The organiser"
        return self.common(Player, _names).get(actor) or self.get(Character, actor).name

    def player_named(self, name: str) -> Player:
        for player in self.players:
            if player.name.casefold() == usual_form(name).casefold():
                return player
        names = ", ".join(player.name for player in self.players)
        raise Refusal(f"No player is called “{name}”. The players: {names}.")

    def total(self, player: str, currency: str) -> int:
        total = self.find(Total, f"{player}/{currency}")
        return total.amount if total else 0

    def _admits(self, secret: Record) -> bool:
        return may_see(self.seat, secret.audience)

    def _visible(self, kind: type[R], seat: str) -> Sequence[R]:
        if not (table := self._state.tables.get(kind)):
            return ()
        records: Sequence[R] | None = self._state.memos.get(kind, _NOTHING).get(seat)
        if records is None:
            every = map(table.__getitem__, sorted(table))
            records = self._state.memo(kind)[seat] = tuple(
                [each for each in every if PUBLIC in each.audience or may_see(seat, each.audience)]
            )
        return records


def _names(view: View) -> dict[str, str]:
    return {player.id: player.name for player in view.players}


def _seated(view: View) -> Sequence[Player]:
    return sorted(view.all(Player), key=lambda player: player.seat)
