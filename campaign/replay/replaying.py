"""Plays old answers again, each to the question with its turn, step, actor and subject."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Final, Protocol

from forlorn.campaign.acts import act_id
from forlorn.campaign.asking import Asked, OpenPrompts
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Terms
from forlorn.campaign.modules import Moment
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.pending import Queue
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import EVERYONE, NOBODY, ORGANISER, UMPIRE, Audience
from forlorn.campaign.replay.answers import DROP, Key, OldAnswer, key_of
from forlorn.campaign.runner import Runner
from forlorn.campaign.view import View
from forlorn.map.progress import report

# An old answer has no place in the amended history.
ANSWER_DROPPED: Final[Moment[[OldAnswer]]] = Moment()

NOT_ASKED: Final = "It is no longer asked."
REPLAYING: Final = "Playing the later answers again…"


class InPlay(Protocol):
    """All that a replay needs of a campaign."""

    def view(self, seat: str = ...) -> View: ...

    def open_prompts(self) -> OpenPrompts: ...

    def act_prompt(self, id: str, seat: str) -> Asked: ...

    def resolve(
        self,
        asked: Asked,
        answer: Answer,
        *,
        terms: Terms | None,
        spent: OldAnswer,
        replaying: bool,
    ) -> None: ...

    def enter(
        self,
        step: str,
        actor: str,
        work: Callable[[Runner], None],
        *,
        answer: Answer,
        audience: Audience,
    ) -> None: ...


def carry_on(campaign: InPlay) -> tuple[OldAnswer, str] | None:
    """Replay up to a new question or roll, or an answer that has to be given again.

    That answer is returned, with the reason.
    """
    left = deque(campaign.view(UMPIRE).all(OldAnswer))  # so as not to sort them at every step
    total = len(left)
    while left and (move := _next(campaign, left)):
        report(REPLAYING, total - len(left), total)
        old, asked = move
        left.remove(old)
        if asked is None:
            _drop(campaign, old, NOT_ASKED)
            continue
        try:
            _play(campaign, old, asked)
        except Refusal as refusal:
            if not asked.optional:
                return old, reason_for(old, str(refusal))
            _drop(campaign, old, reason_for(old, str(refusal)))
    return None


def is_unfinished(campaign: InPlay) -> bool:
    """Whether an old answer's question is open, as it is when a replay has been cut short."""
    left = campaign.view(UMPIRE).all(OldAnswer)
    return bool(left and _next(campaign, left))


def answers_waiting(view: View) -> int:
    """How many there are is no secret."""
    return len(view.unveiled().all(OldAnswer))


def superseded(waiting: Sequence[OldAnswer], turn: int, asked: Asked) -> OldAnswer | None:
    """The old answer that is done with, once a person has answered this question afresh."""
    return None if asked.optional else _first(waiting, key_of(turn, asked.step))


def reason_for(old: OldAnswer, refusal: str) -> str:
    """The refusal of a private answer could quote it."""
    return refusal if old.seen_by == EVERYONE else "It is no longer a legal answer."


def _next(campaign: InPlay, left: Sequence[OldAnswer]) -> tuple[OldAnswer, Asked | None] | None:
    """The next old answer to deal with, and its prompt if it still has one."""
    view, prompts = campaign.view(UMPIRE), campaign.open_prompts()
    turn, queue = view.turn, view.get(Queue, "")
    if queue.rolls:
        return None
    head = key_of(turn, queue.line[0]) if queue.line else None
    for old in _due(view, left, head):
        queued = None if old.terms else next(prompts.queued(partial(old.answers, turn)), None)
        if asked := queued or _order(campaign, old) or _act(campaign, old):
            return old, asked
        # One for the main line may yet be asked in this phase, in another order.
        if _is_overdue(view, old) or (old.during == head and not old.in_line):
            return old, None
    if view.clock.finished:
        return left[0], None
    return None


def _due(view: View, left: Sequence[OldAnswer], head: Key | None) -> Iterator[OldAnswer]:
    """In order, those that the new history has caught up with."""
    turn = view.turn

    def waiting() -> Iterator[OldAnswer]:  # read only as far as need be: it is mostly the first
        return takewhile(lambda old: old.turn <= turn, left)

    if for_head := _first(waiting(), head):
        yield from takewhile(lambda old: old is not for_head, left)
        yield for_head
        return
    for old in waiting():
        in_step = old is left[0] and old.phase == view.clock.phase
        if in_step or _is_overdue(view, old) or old.during == head or view.clock.finished:
            yield old


def _is_overdue(view: View, old: OldAnswer) -> bool:
    phases = [phase.id for phase in view.rules.phases]
    if old.turn == view.turn and old.phase in phases:
        return view.clock.phase in phases[phases.index(old.phase) + 1 :]
    return old.turn < view.turn


def _first(answers: Iterable[OldAnswer], key: Key | None) -> OldAnswer | None:
    return next((old for old in answers if old.key == key), None) if key else None


def _order(campaign: InPlay, old: OldAnswer) -> Asked | None:
    """What was answered in turn is taken as an order only where the turn is now sealed."""
    view = campaign.view()
    if old.turn != view.turn or (old.in_line and not old.terms and not open_sitting(view)):
        return None
    return campaign.open_prompts().ahead(old.step, old.actor, old.subject)


def _act(campaign: InPlay, old: OldAnswer) -> Asked | None:
    if old.actor != ORGANISER or old.in_line:
        return None
    try:
        return campaign.act_prompt(act_id(old.step, old.subject), UMPIRE)
    except Refusal:
        return None


def _play(campaign: InPlay, old: OldAnswer, asked: Asked) -> None:
    assert asked.step and asked.prompt
    view = asked.slot.view if asked.slot else campaign.view(asked.seat)
    answer = old.restated(asked.step, asked.prompt, view)
    campaign.resolve(asked, answer, terms=old.terms, spent=old, replaying=True)


def _drop(campaign: InPlay, old: OldAnswer, reason: str) -> None:
    def work(runner: Runner) -> None:
        tx = runner.tx
        tx.delete(old)
        when = f"{tx.rules.turn_word} {old.turn}"
        tx.log(EVERYONE, f"An old answer was dropped: {old.title} ({when}). {reason}")
        ANSWER_DROPPED(tx, old)
        runner.take_next_steps()

    campaign.enter(DROP, ORGANISER, work, answer=reason, audience=NOBODY)
