"""Going on without an answer that is not coming."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.asking import awaited
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Form, PickTerritory, Prompt, Toggle
from forlorn.campaign.records import ORGANISER, tag_of
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.challenges.spoils import PlaceWonFlag, TakeFlag
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.corrections.hooks import ASKED_AGAIN
from forlorn.rules.mechanics.expansion.expanding import Expand
from forlorn.rules.mechanics.fighting.losses import CheckLosses

# To pass at one of these is to give up what the player has earned.
_GAINS = (Expand, TakeFlag, PlaceWonFlag)

module = Module()


class Skip(Correction, frozen=True, tag="desk.skip"):
    """It names the question, so that in a replay it skips no other."""

    question: str
    whose: str

    def what(self, view: View) -> str:
        return f"Skip {self._named(view)}"

    def form(self, view: View) -> Form:
        step, prompt = self._step(view), self._prompt(view)
        title, fields = f"Skip {self._named(view)}", []
        if isinstance(step, CheckLosses) and isinstance(prompt, Form):
            # Any guess would lose points or forgive them. What was fielded is public by now.
            text = "Give the points that they lost, from the battle sheet."
            return Form(title=title, text=text, fields=prompt.fields)
        if isinstance(step, _GAINS) and isinstance(prompt, PickTerritory) and prompt.decline:
            label = f"They still get their flag, at {prompt.example()}"
            fields = [Toggle(key="flag", label=label, default=True)]
        elif later := ASKED_AGAIN(view, step):
            fields = [Toggle(key="later", label=later[0], default=True)]
        return Form(
            title=title,
            text="They pass or hold where they may. Otherwise the suggested answer is given.",
            fields=fields,
        )

    def standing(self, view: View, answer: Answer) -> dict[str, Answer]:
        return {}

    def effect(self, view: View, answer: Answer) -> str:
        return f"The organiser skipped {self._named(view)}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        if answer.get("later"):
            tx.superseded[self._step(tx)] = None
        elif isinstance(step := self._step(tx), CheckLosses):
            tx.skipped[step] = {key: lost for key, lost in answer.items() if key != "reason"}
        elif prompt := self._prompt(tx):
            given = prompt.example() if answer.get("flag") else prompt.blind_example()
            tx.skipped[self._step(tx)] = given

    def _prompt(self, view: View) -> Prompt | None:
        step = self._step(view)
        return step.ask(view.unveiled().as_seat(seat_for(step)))

    def _step(self, view: View) -> Question:
        return next(step for step in awaited(view) if _skip(step) == self)

    def _named(self, view: View) -> str:
        step = self._step(view)
        # A prompt's title is public, even when the prompt is not.
        named = step.in_line(view.public()) or self._prompt(view)
        what = f"“{named.title}”" if named else "the open question"
        return what if self.whose == ORGANISER else f"{what} for {view.name(self.whose)}"


def _skip(step: Question) -> Skip:
    return Skip(ORGANISER, tag_of(type(step)), step.actor)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    yield from dict.fromkeys(map(_skip, awaited(view)))
