"""What an amendment would change, shown before it does."""

from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QWidget

from forlorn.app.desktop.desk.act import MARGINS, AnswerDialog
from forlorn.app.desktop.desk.answering import map_of
from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.panels.inspector import section_parts
from forlorn.app.desktop.widgets.layout import (
    Scroll,
    column,
    frame,
    refill,
    row,
    size_within_screen,
)
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.app.desktop.widgets.progress import working
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.campaign.amending.amendment import Amendment
from forlorn.campaign.amending.rewriting import LONGEST_REASON, described
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import PUBLIC
from forlorn.map.progress import Cancelled, report
from forlorn.rules import reports
from forlorn.rules.tools.desk.differences import MOST_PINS
from forlorn.rules.tools.desk.preview import carry_out, preview


class PreviewDialog(QDialog):
    def __init__(self, amendment: Amendment, parent: QWidget) -> None:
        super().__init__(parent)
        self._amendment = amendment
        question = amendment.question
        self.map = map_of(amendment.after()) if question.campaign.rules.map else None
        self.reason = named("Reason", QLineEdit(placeholderText="Why? It goes in the public log."))
        self.reason.setMaxLength(LONGEST_REASON)
        self._sections = column(gap=0)
        self._was, self._now = self._tab("As it was"), self._tab("As amended")
        self._now.setChecked(True)
        self._further = button("Answer it now, and see further…", icon="debug-step-over")
        self._further.clicked.connect(self._go_on)
        self._further.setAutoDefault(False)
        self.go = button("Amend", "primary", "check-bold", does=self._commit)
        self._cancel = button("Cancel", does=self.reject)

        notes = Scroll(margins=(0, 0, 10, 0))
        notes.fill(self._sections)
        side = column(notes, self._further, grows=notes)
        body = row(words := frame(side), gap=14)
        if self.map:
            words.setFixedWidth(380)
            picture = column(row(None, self._was, self._now, None), self.map)
            picture.setStretchFactor(self.map, 1)
            body.addLayout(picture, 1)
        title = label(f"Amend {described(question.campaign, question.entry)}", "heading")
        self._state = label("Nothing has changed yet. The old history will be kept.", "muted")
        buttons = row(self.reason, None, self._cancel, self.go)
        buttons.setStretchFactor(self.reason, 100)
        self.setLayout(column(title, self._state, body, buttons, margins=MARGINS, grows=body))
        self.setWindowTitle("Preview of an amendment")
        size_within_screen(self, 1160 if self.map else 600, 720)
        self.go.setDefault(True)
        self.reason.setFocus()
        self._show_amendment()

    def _tab(self, text: str) -> QPushButton:
        tab = button(text, does=self._show_map)
        tab.setCheckable(True)
        tab.setAutoExclusive(True)
        tab.setAutoDefault(False)
        return tab

    def _show_amendment(self) -> None:
        amendment = self._amendment
        with working(self):
            sections = preview(amendment)
            self._boards = reports.board(amendment.before()), reports.board(amendment.after())
            report()
        banners = {**self._boards[0].banners, **self._boards[1].banners}
        refill(self._sections, *section_parts(sections, banners, self._go_to))
        stop = amendment.stop
        is_public = bool(stop and stop.step and stop.seat == PUBLIC)
        self._further.setVisible(is_public and not amendment.committed)
        if self.map:
            changed = [note.territory for each in sections for note in each.notes if note.territory]
            self.map.set_highlight(Highlight(pins=tuple(changed[:MOST_PINS])))
            self._show_map()

    def _show_map(self) -> None:
        if self.map:
            self.map.set_board(self._boards[self._now.isChecked()])

    def _go_to(self, note: Note) -> None:
        if self.map:
            self.map.reveal(note.territory)

    def _go_on(self) -> None:
        def take(answer: Answer) -> None:
            try:
                with working(self):
                    self._amendment.go_on(answer)
            except Cancelled:
                self.reject()  # half a replay is no preview

        stop = self._amendment.stop
        assert stop and stop.prompt
        if run(AnswerDialog(stop.prompt, self._amendment.after(), take, self)) and self.isVisible():
            try:
                self._show_amendment()
            except Cancelled:
                self.reject()

    def _commit(self) -> None:
        if self._amendment.committed:
            self.accept()
            return
        try:
            with working(self):
                carry_out(self._amendment, self.reason.text())
        except (Cancelled, CampaignError) as error:
            show_error(self, "Nothing was amended", str(error) or "It was cancelled.")
            self.reject()
        else:
            try:
                self._sum_up()
            except Cancelled:
                self._state.setText("It is amended. Its summary was cancelled.")

    def _sum_up(self) -> None:
        """New dice have been rolled by now, so this can reach further than the preview did."""
        self.setWindowTitle("Amended")
        self._state.setText("It is amended. This is what has changed, and what to print again.")
        self.reason.hide()
        self._cancel.hide()
        self._further.hide()
        self.go.setText("Done")
        self._show_amendment()
