"""A player's turn, walked through ahead on a copy of the campaign that holds no rival's secret."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.dice import Cup
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Terms
from forlorn.campaign.orders.kinds import PLANNERS, Ordering, in_turn_order
from forlorn.campaign.orders.records import Given, Order, Sitting, open_sitting
from forlorn.campaign.orders.sitting import OpensOrders
from forlorn.campaign.pending import Pending, Queue
from forlorn.campaign.prompts import Answer, PickPath, PickTerritory, Prompt
from forlorn.campaign.prompts.fields import check_under
from forlorn.campaign.records import EVERYONE, NOBODY, Clock, may_see
from forlorn.campaign.state import State
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View

MOST_FALLBACKS: Final = 8
RULED_OUT: Final = "Your earlier orders leave no room for this one."


class Slot(Struct, frozen=True):
    """One order that a player can give, whether or not they have."""

    ordering: Ordering[Any]
    step: Question
    word: str
    view: View  # the player's, with their earlier orders assumed
    prompt: Prompt
    order: Order | None
    fault: str  # why the order no longer fits
    foreseeable: Callable[[], bool]  # or only their orders call for it, and rivals may not know

    @property
    def given(self) -> Given | None:
        return self.order.given if self.order else None

    @property
    def takes_fallbacks(self) -> bool:
        return isinstance(self.prompt, PickPath | PickTerritory)

    def order_for(self, answer: Answer, terms: Terms) -> Given:
        """Given a checked answer. Its fallbacks and condition may get a `Refusal`."""
        most = MOST_FALLBACKS if self.takes_fallbacks else 0
        if len(terms.fallbacks) > most:
            raise Refusal(f"This order takes {f'at most {most}' if most else 'no'} fallbacks.")
        fields = {field.key: field for field in self.ordering.conditions(self.view, self.step)}
        if unknown := [key for key in terms.condition if key not in fields]:
            raise Refusal(f"This order has no condition “{unknown[0][:40]}”.")
        condition = {
            key: check_under(fields[key].label, fields[key], value)
            for key, value in terms.condition.items()
            if value is not None and value is not False
        }
        return Given(
            answers=(answer, *map(self.prompt.check, terms.fallbacks)),
            condition=condition,
            summary=self.ordering.summary(self.view, self.step, answer),
            idle=answer == self.prompt.blind_example(),
        )


class _Moment:
    """The copy at one point of the turn. It never changes, so what follows from it is kept."""

    def __init__(self, state: State, player: str) -> None:
        self.view, self._state = View(state, player), state
        self._next: dict[object, _Moment | None] = {}  # None where nothing changed
        self._due: dict[object, list[Question]] = {}
        self._prompts: dict[Question, Prompt | None] = {}
        self._checked: dict[object, tuple[Answer, str]] = {}

    def then(self, key: object, work: Callable[[Transaction], object]) -> "_Moment":
        if key not in self._next:
            state = self._state.copy()
            work(tx := Transaction(state, 0, self.view.seat, Cup((), None)))
            self._next[key] = _Moment(state, self.view.seat) if tx.changes else None
        return self._next[key] or self

    def due(self, ordering: Ordering[Any]) -> list[Question]:
        if ordering not in self._due:
            self._due[ordering] = list(ordering.due(self.view.public(), self.view.seat))
        return self._due[ordering]

    def ask(self, ordering: Ordering[Any], step: Question) -> Prompt | None:
        if step not in self._prompts:
            view = self.view if step.private else self.view.public()
            self._prompts[step] = ordering.ask(view, step)
        return self._prompts[step]

    def would_ask(self, ordering: Ordering[Any], step: Question) -> bool:
        return step in self.due(ordering) and self.ask(ordering, step) is not None

    def check(self, key: object, prompt: Prompt, answer: Answer) -> tuple[Answer, str]:
        """The checked answer, or else what is wrong with it."""
        if key not in self._checked:
            try:
                self._checked[key] = prompt.check(answer), ""
            except Refusal as refusal:
                self._checked[key] = None, str(refusal)
        return self._checked[key]


def slots(state: State, player: str) -> Iterator[Slot]:
    """In the order of the turn. Each is built only once it is wanted."""
    real = View(state, player)
    if not real.turn or real.clock.finished or player not in PLANNERS(real):
        return
    now = start = _start(state, player)
    phases = [phase.id for phase in real.rules.phases]
    queue: Queue[Pending] = state.tables[Queue][""]
    all_to_come = open_sitting(real) or any(isinstance(each, OpensOrders) for each in queue.line)
    for ordering in in_turn_order(real):
        ahead = phases.index(ordering.phase) - phases.index(real.clock.phase)
        if ahead < 0:
            continue
        begun = not (ahead or all_to_come)
        if not begun:
            now = now.then(ordering, partial(_begin, ordering, player))
        known = start.due(ordering)
        # Whatever their orders are, rivals see them asked for all that the public can foresee.
        for step in dict.fromkeys([*now.due(ordering), *known]):
            if begun and step not in queue.line:
                continue
            at = now if now.ask(ordering, step) else start
            if (at is not now and step not in known) or not (prompt := at.ask(ordering, step)):
                continue
            order, fault = real.find(Order, Order.id_for(step)), ""
            if given := order and order.given:
                key = step, repr(given.answers[0])
                answer, fault = at.check(key, prompt, given.answers[0])
                if at is not now and not given.idle:
                    fault = RULED_OUT
            word = ordering.word(at.view, step)
            foreseeable = partial(start.would_ask, ordering, step)
            yield Slot(ordering, step, word, at.view, prompt, order, fault, foreseeable)
            if at is now and given and not fault:
                now = now.then(key, partial(_assume, ordering, step, answer))
        now = now.then((ordering, "over"), partial(ordering.after, player=player))


def slots_in(view: View, turn: int) -> Iterator[Slot]:
    """As they would be with no order given. A later turn's are those of things as they stand."""
    state = view.copy_of_state()
    state.keep_only(Order, ())
    if turn > view.turn:
        clock = replace(view.clock, turn=turn, phase=view.rules.phases[0].id)
        state.write(Clock, clock.id, clock)
        state.write(Sitting, "", Sitting(id="", audience=EVERYONE, turn=turn))
    return slots(state, view.seat)


def _start(state: State, player: str) -> _Moment:
    if player not in state.fleeting:
        copy = state.copy()
        for kind in state.secret_kinds:
            records = () if kind.apart_from_plans else state.tables[kind].values()
            copy.keep_only(kind, (each for each in records if may_see(player, each.audience)))
        copy.write(Queue, "", Queue(id="", audience=NOBODY))
        state.fleeting[player] = _Moment(copy, player)
    start: _Moment = state.fleeting[player]
    return start


def _begin(ordering: Ordering[Any], player: str, tx: Transaction) -> None:
    tx.update(tx.clock, phase=ordering.phase)
    ordering.before(tx, player)


def _assume(ordering: Ordering[Any], step: Question, answer: Answer, tx: Transaction) -> None:
    ordering.assume(tx, step, answer)
