"""Runs steps until one has to wait for a person."""

from forlorn.campaign.dice import DiceNeeded
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import NOBODY, ORGANISER, PUBLIC, UMPIRE
from forlorn.campaign.steps import Question, Queue, Rolling, Step
from forlorn.campaign.transaction import Transaction


def seat_for(question: Question) -> str:
    """The seat whose view a question is asked from."""
    if not question.private:
        return PUBLIC
    return UMPIRE if question.actor == ORGANISER else question.actor


class Runner:
    """Holds the queue while a transaction works through it."""

    def __init__(self, tx: Transaction, queue: Queue[Step]) -> None:
        self.tx = tx
        self.line = list(queue.line)
        self.head_id = queue.head_id
        self.rolling = queue.rolling
        tx.asides = list(queue.asides)

    def take_head(self) -> Step:
        self.head_id = ""
        return self.line.pop(0)

    def perform(self, step: Step, answer: Answer = None) -> None:
        tx = self.tx
        first_die = tx.cup.used
        if self.rolling:  # the roll's id is spent
            self.rolling, self.head_id = None, ""
        try:
            with tx.attempt():
                if isinstance(step, Question):
                    step.resolve(tx, answer)
                else:
                    step.run(tx)
        except DiceNeeded as needed:
            # The step runs again from its start once the faces are in.
            self.rolling = Rolling(step, answer, tuple(tx.cup.faces[first_die:]), needed.throw)
            self.head_id = ""
        if tx.next_steps:
            self.line[:0] = tx.next_steps
            self.head_id = ""

    def finish(self) -> None:
        """Run on to the next prompt, and store what is left of the queue."""
        tx = self.tx
        while self.line and not self.rolling:
            step = self.line[0]
            if not isinstance(step, Question):
                self.perform(self.take_head())
            elif (prompt := step.ask(tx.as_seat(seat_for(step)))) is None:
                self.take_head()
            elif prompt.is_forced() and not step.private:
                self.perform(self.take_head(), prompt.example())
            else:
                break
        if spare := len(tx.cup.faces) - tx.cup.used:
            raise Refusal(f"That answer needs {spare} fewer dice than were given.")
        queue: Queue[Step] = Queue(
            id="",
            audience=NOBODY,
            line=tuple(self.line),
            head_id=self.head_id or str(tx.number),
            asides=tuple(tx.asides),
            rolling=self.rolling,
        )
        tx.put(queue)
