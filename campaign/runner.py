"""Runs steps until one has to wait for a person."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from forlorn.campaign.dice import DiceNeeded
from forlorn.campaign.errors import Refusal
from forlorn.campaign.orders.carrying import answer_unasked, cancel, is_put_off
from forlorn.campaign.orders.records import Order, Sitting, StandingOrders
from forlorn.campaign.pending import Held, Pending, Queue, Rolling
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, PickTerritory, Prompt
from forlorn.campaign.records import EVERYONE, NOBODY, ORGANISER, PUBLIC, UMPIRE, Upset, tag_of
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common

# How a rule fails when a correction has taken away what it was about to work on.
SUBJECT_GONE = (LookupError, ValueError, ArithmeticError, AssertionError, StopIteration)


def seat_for(question: Question) -> str:
    """The seat whose view a question is asked from."""
    if not question.private:
        return PUBLIC
    return UMPIRE if question.actor == ORGANISER else question.actor


class Runner:
    """Holds the queue while a transaction works through it."""

    def __init__(self, tx: Transaction, queue: Queue[Pending]) -> None:
        self.tx, self._public = tx, tx.public()
        self.line: list[Any] = list(queue.line)  # each a `Step`, or a `Question` if it `asks`
        self.head_id = queue.head_id
        self.rolling, self._beside = queue.rolling, list(queue.beside)
        self._held: Held[Pending] | None = None
        self.waiting_on: Prompt | None = None  # at the head of the line, if it was built
        tx.asides = queue.asides

    def take_head(self) -> Any:
        self.head_id = ""
        return self.line.pop(0)

    def step_aside(self) -> None:
        """While the line waits for dice, what is done next gets a line of its own."""
        if self.rolling:
            self._held = _overtaken(Held(self.head_id, self.rolling, tuple(self.line)))
            self._beside = list(map(_overtaken, self._beside))
            self.head_id, self.rolling, self.line = "", None, []

    def resume(self, rolling: Rolling[Pending]) -> None:
        """Run a step again, now that its dice are in."""
        if rolling != self.rolling:
            held = next(each for each in self._beside if each.rolling == rolling)
            self._beside.remove(held)
            self.step_aside()
            self.line = list(held.line)
        # An aside may have changed what the step rolls. Dice that it no longer wants are dropped.
        cup, earlier = self.tx.cup, len(rolling.faces)
        cup.awaited = earlier, rolling.throw
        self.perform(rolling.step, rolling.answer, may_lapse=rolling.overtaken)
        if cup.used <= earlier:
            del cup.faces[cup.used :]
        cup.awaited = None

    def _rejoin(self) -> None:
        if held := self._held:
            if self.rolling:
                self._beside.append(Held(str(self.tx.number), self.rolling, tuple(self.line)))
                self.line = []
            self.head_id, self.rolling, self.line = held.id, held.rolling, [*self.line, *held.line]
        elif self._beside and not self.rolling:
            held = self._beside.pop(0)
            self.head_id, self.rolling, self.line = held.id, held.rolling, [*held.line, *self.line]

    def perform(self, step: Any, answer: Answer = None, *, may_lapse: bool = False) -> None:
        tx = self.tx
        first_die = tx.cup.used
        if self.rolling:  # the roll's id is spent
            self.rolling, self.head_id = None, ""
        tx.begin(step)
        try:
            if step.asks:
                step.resolve(tx, answer)
            else:
                step.run(tx)
        except DiceNeeded as needed:
            tx.drop_step()
            # The step runs again from its start once the faces are in.
            self.rolling = Rolling(step, answer, tuple(tx.cup.faces[first_die:]), needed.throw)
            self.head_id = ""
        except SUBJECT_GONE as fault:
            tx.drop_step()
            if may_lapse:
                tx.upset()
            if may_lapse and isinstance(step, Question) and not self._is_legal(step, answer):
                tx.log(EVERYONE, "A roll was dropped: what it was for ended while it waited.")
            else:
                self._lapse(step, fault)
        if tx.next_steps or tx.superseded:
            self.take_next_steps()

    def _is_legal(self, step: Question, answer: Answer) -> bool:
        with suppress(Refusal):
            if prompt := self._ask(step):
                prompt.check(answer)
                return True
        return False

    def take_next_steps(self) -> None:
        if superseded := self.tx.superseded:
            if self.line and self.line[0] in superseded:
                self.head_id = ""
            self.line = [new for step in self.line if (new := superseded.get(step, step))]
            superseded.clear()
        if self.tx.next_steps:
            self.line[:0] = self.tx.next_steps
            self.head_id = ""

    def finish(self, before_step: Callable[["Runner"], None]) -> Queue[Pending]:
        """Run on to the next prompt, and store what is left of the queue."""
        tx = self.tx
        while not self.rolling:
            before_step(self)
            if not (self._advance() or (tx.asides and self._clear_an_aside())):
                break
        if self._held or self._beside:
            self._rejoin()
        if spare := len(tx.cup.faces) - tx.cup.used:
            raise Refusal(f"That answer needs {spare} fewer dice than were given.")
        queue: Queue[Pending] = Queue(
            id="",
            audience=NOBODY,
            line=tuple(self.line),
            head_id=self.head_id or str(tx.number),
            asides=tx.asides,
            rolling=self.rolling,
            beside=tuple(self._beside),
        )
        tx.put(queue)
        return queue

    def _advance(self) -> bool:
        """Deal with the head of the line. False if it has to wait for a person."""
        self.waiting_on = None
        if not self.line:
            return False
        step = self.line[0]
        if step.asks:
            return self._put(step)
        if step.waits(self._public):
            return False
        self.perform(self.take_head())
        return True

    def _put(self, step: Question) -> bool:
        ordered = _any_orders(self._public)
        passed_over = self._is_passed_over(step)
        if ordered and is_put_off(self._public, step):
            self.take_head()
        elif step.always_waits and not (passed_over or self._is_upset()):
            return False
        elif (prompt := self._ask(step)) is None:
            self.take_head()
            self._excuse(step)
        elif passed_over:
            self.take_head()
            self._stand_in(step, prompt)
        elif (ordered or prompt.is_forced()) and (given := answer_unasked(self.tx, step, prompt)):
            self.perform(self.take_head(), given.answer)
        else:
            self.waiting_on = prompt
            return False
        return True

    def _excuse(self, step: Question) -> None:
        # A step that has lapsed has its line already.
        with suppress(*SUBJECT_GONE if self._is_upset() else ()):
            if self._is_passed_over(step):
                return
            if reason := step.why_skipped(self._public):
                self.tx.log(EVERYONE, reason, player="" if step.actor == ORGANISER else step.actor)
            cancel(self.tx, step, reason)

    def _clear_an_aside(self) -> bool:
        """Close one that nobody is going to answer. False if there is none."""
        tx = self.tx
        if not (self._is_upset() or tx.skipped or _gone(tx)):
            return False
        aside = next((each for each in tx.asides if self._is_dead(each.step)), None)
        if aside is None:
            return False
        step = aside.step
        if not aside.optional and isinstance(step, Question) and (prompt := self._ask(step)):
            self._stand_in(step, prompt)
        tx.close(step)
        return True

    def _stand_in(self, step: Question, prompt: Prompt) -> None:
        """Give the plainest answer, since the steps that follow may count on one."""
        tx = self.tx
        if step in tx.skipped:
            answer = tx.skipped.pop(step)
        elif isinstance(prompt, PickTerritory) and not prompt.decline:
            return  # a player who has left claims no more ground
        else:
            answer = prompt.blind_example()
        self.perform(step, prompt.check(answer))

    def _ask(self, step: Question) -> Prompt | None:
        try:
            prompt = step.ask(self.tx.as_seat(seat_for(step)) if step.private else self._public)
            if prompt and self._is_upset():
                _try_out(prompt)
        except SUBJECT_GONE as fault:
            self._lapse(step, fault)
            return None
        return prompt

    def _is_dead(self, step: Pending) -> bool:
        assert isinstance(step, Question)
        if self._is_upset():
            try:
                if prompt := step.ask(self.tx.as_seat(seat_for(step))):
                    _try_out(prompt)
            except SUBJECT_GONE as fault:
                self._lapse(step, fault)
                return True
        return self._is_passed_over(step)

    def _is_passed_over(self, step: Question) -> bool:
        skipped = self.tx.skipped
        return step.actor in _gone(self.tx) or (step in skipped if skipped else False)

    def _is_upset(self) -> bool:
        # For the next turn too, which a battle can be carried over to.
        upset = self._public.find(Upset, "")
        return upset is not None and self.tx.turn <= upset.turn + 1

    def _lapse(self, step: Pending, fault: Exception) -> None:
        """After a correction, a step that cannot go on is passed over, so that play can.

        This is a safety net: a rule should notice for itself. Random play fails on the warning.
        """
        if not self._is_upset():
            raise fault
        # The fault's own words could quote a secret.
        warning = "The step %s failed (%s) and was passed over. Please report this."
        logging.getLogger(__name__).warning(warning, tag_of(type(step)), type(fault).__name__)
        text = "A step no longer made sense after the organiser’s change, and was passed over."
        self.tx.log(EVERYONE, text)


def _overtaken(held: Held[Pending]) -> Held[Pending]:
    return replace(held, rolling=replace(held.rolling, overtaken=True))


@common(Sitting, Order, StandingOrders)
def _any_orders(view: View) -> bool:
    return view.keeps_any(Sitting, Order, StandingOrders)


@common(Player)
def _gone(view: View) -> set[str]:
    return {player.id for player in view.players if player.gone}


def _try_out(prompt: Prompt) -> None:
    try:
        list(prompt.about)
        prompt.check(prompt.example())
    except Refusal as refusal:
        raise LookupError("there is no legal answer") from refusal
