"""Going on without an answer that is not coming."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.asking import awaited
from forlorn.campaign.prompts import Answer, Form
from forlorn.campaign.records import ORGANISER, tag_of
from forlorn.campaign.ruleset import Module
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.desk.correction import Correction

module = Module()


class Skip(Correction, frozen=True, tag="desk.skip"):
    """It names the question, so that in a replay it skips no other."""

    question: str
    whose: str

    def what(self, view: View) -> str:
        return f"Skip {self._named(view)}"

    def form(self, view: View) -> Form:
        return Form(
            title=f"Skip {self._named(view)}",
            text=(
                "Where the step allows it, they pass or hold. "
                "Otherwise it takes its first legal answer, so that the turn can go on."
            ),
        )

    def effect(self, view: View, answer: Answer) -> str:
        return f"The organiser skipped {self._named(view)}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        tx.skipped.append(self._step(tx))

    def _step(self, view: View) -> Question:
        return next(step for step in awaited(view) if _skip(step) == self)

    def _named(self, view: View) -> str:
        step = self._step(view)
        # A prompt's title is public, even when the prompt is not.
        named = step.in_line(view.public()) or step.ask(view.unveiled().as_seat(seat_for(step)))
        what = f"“{named.title}”" if named else "the open question"
        return what if self.whose == ORGANISER else f"{what} for {view.name(self.whose)}"


def _skip(step: Question) -> Skip:
    return Skip(ORGANISER, tag_of(type(step)), step.actor)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    yield from dict.fromkeys(map(_skip, awaited(view)))
