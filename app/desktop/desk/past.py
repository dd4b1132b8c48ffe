"""Choosing an old answer, to amend it or to rewind to it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from forlorn.app.desktop.desk.act import MARGINS, AnswerDialog, may_look
from forlorn.app.desktop.desk.listing import Listing
from forlorn.app.desktop.desk.preview import PreviewDialog
from forlorn.app.desktop.panels.prompts import PANELS
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.app.desktop.widgets.progress import let_go, working
from forlorn.app.desktop.widgets.text import button, label
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.amending.amendment import Amendment, OldQuestion, holds_secrets
from forlorn.campaign.amending.rewriting import LONGEST_REASON, public_title, rewind
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Text
from forlorn.campaign.view import View
from forlorn.map.progress import Cancelled, report, tracked
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import count
from forlorn.rules.reports import turn_name
from forlorn.rules.tools.desk.differences import in_words
from forlorn.rules.tools.desk.preview import Given, answers_given

_READING = "Reading the history…"


def _listing_of(answers: Sequence[Given], view: View) -> Listing:
    listing = Listing("Answers, newest first")
    crests = {player.id: crest_icon(banner_of(view, player.id)) for player in view.players}
    for given in tracked(answers, _READING, 1000):
        whose = f" · {view.name(given.actor)}" if given.actor in crests else ""
        listing.add_row(
            f"{turn_name(given.turn, view.rules.turn_word)}{whose} · {given.title}",
            given.outcome or ("Answered in private." if given.private else "Answered."),
            crests.get(given.actor),
        )
    return listing


class PastDialog(QDialog):
    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        """May raise `Cancelled`."""
        view = campaign.view()
        with working(parent):
            report(_READING)
            given = list(answers_given(campaign))[::-1]
            listing = _listing_of(given, view)
        super().__init__(parent)
        self._campaign, self._given, self.list = campaign, given, listing
        self.words = QLineEdit(
            placeholderText=worded(view, "Find an answer: a player, a territory, “result”…")
        )
        self.words.setAccessibleName("Find an answer")
        self.words.textChanged.connect(self.list.narrow_to)
        self._amend = button("Amend…", "primary", "pencil", does=self._amend_chosen)
        self._rewind = button("Rewind to here…", icon="rewind", does=self._rewind_to_chosen)
        close = button("Close", does=self.reject)
        self.list.currentRowChanged.connect(self._review)
        self.list.itemDoubleClicked.connect(self._amend_chosen)
        text = (
            "Amending changes one answer and plays the later ones again. "
            "Rewinding takes back that answer and all since. Either way, the dice stand."
        )
        self.setLayout(
            column(
                label("Amend or rewind", "heading"),
                label(text if self._given else "Nothing has been answered yet.", "muted"),
                self.words,
                self.list,
                row(self._rewind, None, close, self._amend),
                margins=MARGINS,
            )
        )
        self.setWindowTitle("Amend or rewind")
        size_within_screen(self, 760, 640)
        self._amend.setDefault(True)
        self.list.narrow_to("")
        self._review()

    def _chosen(self) -> Given | None:
        return self._given[place] if (place := self.list.currentRow()) >= 0 else None

    def _review(self) -> None:
        chosen = self._chosen()
        self._amend.setEnabled(chosen is not None)
        self._rewind.setEnabled(chosen is not None and not chosen.is_roll)

    def _amend_chosen(self) -> None:
        if not (chosen := self._chosen()):
            return
        try:
            with working(self):
                question = OldQuestion(self._campaign, chosen.number)
            amendment = self._new_answer(question) if self._may_ask(question) else None
            try:
                if amendment:
                    run(PreviewDialog(amendment, self))
            finally:
                let_go([*question.pages, *(amendment.pages if amendment else ())], in_cycles=True)
        except Cancelled:
            return
        except CampaignError as error:
            show_error(self, "That cannot be amended", str(error))
        else:
            if amendment and amendment.committed:
                self.accept()

    def _may_ask(self, question: OldQuestion) -> bool:
        if type(question.asked.prompt) not in PANELS:
            raise Refusal("It has a dialog of its own. Rewind to it, or change it from today.")
        if holds_secrets(question.pages):
            what = f"what amending “{public_title(question.entry)}” would do"
            if not may_look(self._campaign, what, self):
                return False
            question.catch_up()
        return True

    def _new_answer(self, question: OldQuestion) -> Amendment | None:
        amendments: list[Amendment] = []

        def take(answer: Answer) -> None:
            if question.was_answered(answer):
                raise Refusal("That is the answer that was given. Change it to what is right.")
            with working(self):
                amendments.append(Amendment(question, answer))

        prompt = question.asked.prompt
        assert prompt
        if isinstance(prompt, Form):
            prompt = prompt.filled_in(question.entry.answer)
        else:
            then = Note("The answer given", in_words(question.entry.answer, prompt), icon="history")
            prompt = prompt.but(about=[*prompt.about, then])
        prompt = prompt.but(confirm="Preview")
        return amendments[0] if run(AnswerDialog(prompt, question.view, take, self)) else None

    def _rewind_to_chosen(self) -> None:
        chosen = self._chosen()
        assert chosen

        def take(answer: Answer) -> None:
            with working(self):
                let_go(rewind(self._campaign, chosen.number, answer["reason"]))

        turn = turn_name(chosen.turn, self._campaign.rules.turn_word).lower()
        lost = sum(not given.is_roll for given in self._given if given.number >= chosen.number)
        form = Form(
            title=f"Rewind to “{chosen.title}”",
            text=(
                f"This takes back {count(lost, 'answer')}, and play goes on from there, in "
                f"{turn}. A roll that comes again shows the same dice. "
                "The present history is kept, and the log tells everyone."
            ),
            fields=[Text(key="reason", label="Reason, for the log", longest=LONGEST_REASON)],
            confirm="Rewind",
        )
        if run(AnswerDialog(form, self._campaign.view(), take, self)):
            self.accept()
