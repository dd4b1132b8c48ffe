"""What every correction has: a reason, and a line in the public log."""

from abc import abstractmethod
from typing import ClassVar, Final

from forlorn.campaign.acts import Act
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Select, Text
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.lapses import open_titles, sweep
from forlorn.rules.mechanics.own_words import worded

MENU: Final = "Correct from today"

_REASON: Final = Text(
    key="reason",
    label="Reason",
    help="Say why, for the public log.",
    longest=200,
    pattern=".+",
    sample="It was entered wrongly",
)


def player_field(view: View) -> Select:
    choices = [Choice(player.id, player.name, player=player.id) for player in view.players]
    return Select(key="player", label="Player", choices=choices)


def defaults(form: Form, answer: Answer) -> dict[str, Answer]:
    return {field.key: field.given(answer).default for field in form.fields}


class Correction(Act, frozen=True):
    """Sets something as it should be from now on. No rule follows from it, and no die."""

    noun: ClassVar[str] = ""  # for the menu: "An owner". Without one, the form's title serves

    def what(self, view: View) -> str:
        return worded(view, self.noun) or self.form(view).title

    @abstractmethod
    def form(self, view: View) -> Form:
        """Without the reason, which is added to it."""

    @abstractmethod
    def effect(self, view: View, answer: Answer) -> str:
        """What the answer does, as a sentence that gives away no secret."""

    @abstractmethod
    def apply(self, tx: Transaction, answer: Answer) -> None:
        """Make the change. It has been logged already."""

    def standing(self, view: View, answer: Answer) -> dict[str, Answer]:
        """What the answer corrects, as it is now. A replay keeps the difference that it made."""
        return defaults(self.form(view), answer)

    def listing(self, view: View) -> Note:
        return Note(self.what(view), label=MENU)

    def ask(self, view: View) -> Form:
        form = self.form(view)
        return form.but(
            fields=[*form.fields, _REASON],
            confirm="Correct it",
            preview=lambda answer: [
                Note(self.effect(view, answer), icon="pencil"),
                *form.preview(answer),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        text = f"Correction: {self.effect(tx, answer)} Reason: {answer['reason']}"
        place = answer.get("territory", "")
        tx.log(EVERYONE, text, player=answer.get("player", ""), territory=place, headline=True)
        were_open = open_titles(tx)
        tx.upset()
        self.apply(tx, answer)
        sweep(tx, were_open)
