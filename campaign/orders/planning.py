"""A player's turn, walked through ahead on a copy of the campaign that holds no rival's secret."""

from collections.abc import Callable, Iterator, Sequence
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
    fitting: list[Answer] = []  # the latest answer given to it, which need not be checked again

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
        self.fitting[:] = [answer]
        return Given(
            answers=(answer, *map(self.prompt.check, terms.fallbacks)),
            condition=condition,
            summary=self.ordering.summary(self.view, self.step, answer),
            idle=answer == self.prompt.blind_example(),
        )


class _Ahead:
    """The player's copy at one point of the turn. A state that it is given is never changed."""

    def __init__(self, state: State, player: str) -> None:
        self.state, self.view = state, View(state, player)
        self._tx: Transaction | None = None

    def changing(self) -> Transaction:
        if self._tx is None:
            self.state = self.state.copy()
            self.state.keeps_log = False
            self.view = View(self.state, self.view.seat)
            self._tx = Transaction(self.state, 0, self.view.seat, Cup((), None))
        return self._tx

    def due(self, ordering: Ordering[Any]) -> list[Question]:
        return list(ordering.due(self.view.public(), self.view.seat))

    def ask(self, ordering: Ordering[Any], step: Question) -> Prompt | None:
        return ordering.ask(self.view if step.private else self.view.public(), step)


class _Turn:
    """What is left of the turn for one player. `line` is None while it is all to come."""

    def __init__(self, state: State, player: str, line: Sequence[Pending] | None) -> None:
        copy = state.copy()
        for kind in state.secret_kinds:
            records = () if kind.apart_from_plans else state.tables[kind].values()
            copy.keep_only(kind, (each for each in records if may_see(player, each.audience)))
        copy.write(Queue, "", Queue(id="", audience=NOBODY))
        self.player, self.line, self.start = player, line, _Ahead(copy, player)
        view = View(state, player)
        phases = [phase.id for phase in view.rules.phases]
        left = phases[phases.index(view.clock.phase) :]
        self.orderings = [each for each in in_turn_order(view) if each.phase in left]
        self._under_way = "" if line is None else left[0]
        self._known: dict[object, list[Question]] = {}
        self._prompts: dict[Question, Prompt | None] = {}

    def known(self, ordering: Ordering[Any]) -> list[Question]:
        """Whatever their orders are, rivals see them asked for all that the public can foresee."""
        if ordering not in self._known:
            self._known[ordering] = self.start.due(ordering)
        return self._known[ordering]

    def foreseen(self, ordering: Ordering[Any], step: Question) -> Prompt | None:
        if step not in self._prompts:
            known = step in self.known(ordering)
            self._prompts[step] = self.start.ask(ordering, step) if known else None
        return self._prompts[step]

    def walk(self, now: _Ahead, place: int, steps: Sequence[Question] | None) -> "_Stop | None":
        """To the next slot, from the steps that are left of that ordering, or from its start."""
        for index, ordering in enumerate(self.orderings[place:], place):
            if index > place:
                self.orderings[index - 1].after(now.changing(), self.player)
            if index > place or steps is None:
                steps = self._begin(now, ordering)
            for done, step in enumerate(steps, 1):
                own = now.ask(ordering, step)
                if prompt := own or self.foreseen(ordering, step):
                    view = now.view if own else self.start.view
                    word, public = ordering.word(view, step), partial(self._shows, ordering, step)
                    blank = Slot(ordering, step, word, view, prompt, None, "", public)
                    return _Stop(blank, own is None, now.state, index, steps[done:])
        return None

    def _shows(self, ordering: Ordering[Any], step: Question) -> bool:
        return self.foreseen(ordering, step) is not None

    def _begin(self, now: _Ahead, ordering: Ordering[Any]) -> list[Question]:
        begun = ordering.phase == self._under_way
        if not begun:
            tx = now.changing()
            tx.update(tx.clock, phase=ordering.phase)
            ordering.before(tx, self.player)
        steps = dict.fromkeys([*now.due(ordering), *self.known(ordering)])
        return [step for step in steps if not begun or step in (self.line or ())]


class _Stop:
    """A slot, and the rest of the plan, which is kept while the slot's first choice stands."""

    def __init__(
        self, slot: Slot, ruled_out: bool, state: State, place: int, rest: Sequence[Question]
    ) -> None:
        self.id, self._slot, self._ruled_out = Order.id_for(slot.step), slot, ruled_out
        self._state, self._place, self._rest = state, place, rest
        self._assumed: list[Answer] = []  # the checked first choice, if it fits
        self._next: list[_Stop | None] = []  # empty until it has been looked for

    def slot(self, order: Order | None) -> Slot:
        if order is not self._slot.order:
            assumed, fault = [], ""
            if given := order and order.given:
                first, slot = given.answers[0], self._slot
                try:
                    assumed = [first if first in slot.fitting else slot.prompt.check(first)]
                except Refusal as refusal:
                    fault = str(refusal)
                if self._ruled_out:
                    assumed, fault = [], fault if given.idle else RULED_OUT
            if assumed != self._assumed:
                self._assumed, self._next = assumed, []
            self._slot = replace(self._slot, order=order, fault=fault)
        return self._slot

    def next(self, turn: _Turn) -> "_Stop | None":
        if not self._next and (self._rest or turn.orderings[self._place + 1 :]):
            now = _Ahead(self._state, turn.player)
            for answer in self._assumed:
                self._slot.ordering.assume(now.changing(), self._slot.step, answer)
            self._next = [turn.walk(now, self._place, self._rest)]
        return self._next[0] if self._next else None


def slots(state: State, player: str) -> Iterator[Slot]:
    """In the order of the turn. Each is built only once it is wanted."""
    real = View(state, player)
    if not real.turn or real.clock.finished or player not in PLANNERS(real):
        return
    line: Sequence[Pending] | None = state.tables[Queue][""].line
    if open_sitting(real) or any(isinstance(each, OpensOrders) for each in line or ()):
        line = None
    turn, stop = state.fleeting.get(player, (None, None))
    if turn is None or turn.line != line:
        turn = _Turn(state, player, line)
        stop = turn.walk(_Ahead(turn.start.state, player), 0, None)
        state.fleeting[player] = turn, stop
    while stop:
        yield stop.slot(real.find(Order, stop.id))
        stop = stop.next(turn)


def slots_in(view: View, turn: int) -> Iterator[Slot]:
    """As they would be with no order given. A later turn's are those of things as they stand."""
    state = view.copy_of_state()
    state.keep_only(Order, ())
    if turn > view.turn:
        clock = replace(view.clock, turn=turn, phase=view.rules.phases[0].id)
        state.write(Clock, clock.id, clock)
        state.write(Sitting, "", Sitting(id="", audience=EVERYONE, turn=turn))
    return slots(state, view.seat)
