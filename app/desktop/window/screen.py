"""An open campaign: the table or the curtain, and what their buttons do."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QStackedWidget, QToolTip, QWidget

from forlorn.app.desktop.inviting.hosting import Hosting
from forlorn.app.desktop.panels.prompts.form import FormPanel
from forlorn.app.desktop.panels.results import ResultsPanel
from forlorn.app.desktop.panels.roll_call import RollCall
from forlorn.app.desktop.panels.week import WeekDialog
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.keyboard import keeping_the_keyboard
from forlorn.app.desktop.widgets.layout import finish_layouts
from forlorn.app.desktop.widgets.messages import confirm, run, show_error
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import literal
from forlorn.app.desktop.window.curtain import Curtain
from forlorn.app.desktop.window.pins import PinDialog
from forlorn.app.desktop.window.scrubbing import Scrubber
from forlorn.app.desktop.window.table import Table
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError, Displaced, Refusal, SaveError
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.reports.reveal import Scene

if TYPE_CHECKING:
    from forlorn.app.desktop.window.theatre import Theatre

BOUNCE_MS = 400


class CampaignScreen(QStackedWidget):
    changed = Signal()
    displaced = Signal(Displaced)
    go_on_wanted = Signal()
    posts_wanted = Signal()

    plays_reveals = True

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.table = Table(session, self)
        self.scrubber = Scrubber(session, self.table)
        self.addWidget(self.table)
        self._seat_shown = (PUBLIC, "")
        self._moved_on = QElapsedTimer()
        self._task_shown: Asked | None = None
        self._head_shown = session.present.head
        self._called = False  # play is waiting for the player at the curtain
        self.hosting = Hosting(session, self)
        self.hosting.heard.connect(self._follow_phones)
        self.hosting.displaced.connect(self.displaced)

        now = self.table.now
        now.answered.connect(self._answer)
        now.entered.connect(self._enter)
        now.replay_wanted.connect(self.play_again)
        now.bulletin_wanted.connect(self.post_bulletin)
        now.undo_wanted.connect(self.undo)
        now.seat_wanted.connect(self._go_to_seat)
        now.read.connect(self._read)
        now.resumed.connect(self.resume_replay)
        now.orders_wanted.connect(partial(self._act, session.get_orders_out))
        self._listen_to(now.roll_call)
        planner = self.table.planner
        planner.changed.connect(self.show_session)
        planner.sealed.connect(self._seal)
        planner.left.connect(partial(self._act, self._pass_the_screen))
        planner.failed.connect(partial(self._report, "That order was not taken"))
        planner.list.undo.clicked.connect(self.undo)
        self.table.prompt_chosen.connect(self._choose)
        self.table.army_changed.connect(self.show_session)
        self.table.army_failed.connect(partial(self._report, "The army was not changed"))
        self.scrubber.moved.connect(self._show_stop)
        self.scrubber.failed.connect(partial(self._report, "The past cannot be shown"))
        self.table.timeline.week_wanted.connect(self.open_week)
        seats = self.table.top_bar.seats
        seats.aboutToShow.connect(partial(self.fill_seat_menu, seats))

    @cached_property
    def curtain(self) -> Curtain:
        curtain = Curtain()
        curtain.lifted.connect(self._lift)
        curtain.organiser_answers.connect(self._answer_for_them)
        curtain.public_wanted.connect(partial(self._act, self.session.leave))
        curtain.undo_wanted.connect(self.undo)
        curtain.went_back.connect(self._go_to_seat)
        curtain.replay_wanted.connect(self.play_again)
        curtain.bulletin_wanted.connect(self.post_bulletin)
        self._listen_to(curtain.roll_call)
        self.currentChanged.connect(curtain.clear)
        self.addWidget(curtain)
        return curtain

    def _listen_to(self, roll_call: RollCall) -> None:
        roll_call.seat_wanted.connect(self._go_to_seat)
        roll_call.go_on_wanted.connect(self.go_on_wanted)
        roll_call.posts_wanted.connect(self.posts_wanted)

    def show_session(self) -> None:
        session = self.session
        self.scrubber.pause()
        if self._seat_shown != (session.seat, session.curtain):
            self._seat_shown = (session.seat, session.curtain)
            QToolTip.hideText()
            self._close_dialogs()
        if session.curtain:
            if (focus := self.table.focusWidget()) and self.table.isVisible():
                focus.clearFocus()  # or Qt would look for somewhere to pass the keyboard on to
            self.setCurrentWidget(self.curtain)  # first, as a hidden table needs no laying out
        # Under the curtain too: that takes away all that was the last seat's.
        self.table.show_session()
        if session.curtain:
            self.curtain.show_session(session, self.table.banners)
        else:
            self.setCurrentWidget(self.table)
            self.table.take_focus()
        if fault := session.present.backups.fault:
            self.table.refuse(fault)
        if session.reveal_is_due and not session.lingering:
            self._play()
        if session.shared:
            self._note_what_is_shown()
        self.changed.emit()
        finish_layouts()

    def _close_dialogs(self) -> None:
        """Sought among the windows, which are far fewer than this one's widgets."""
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and self._owns(dialog):
                dialog.close()

    def _owns(self, widget: QWidget | None) -> bool:
        return widget is not None and (widget is self or self._owns(widget.parentWidget()))

    def _note_what_is_shown(self) -> None:
        session = self.session
        self._task_shown, self._called = session.current, session.is_due(session.curtain)
        self._head_shown = session.present.head
        self.hosting.note_what_is_shown()

    def _follow_phones(self, before: Scene) -> None:
        """Whatever is being typed or picked stays, and so does the keyboard."""
        session, task, now = self.session, self._task_shown, self.table.now
        if self.currentWidget() not in (self.table, self.curtain):
            return  # a reveal is playing, and all is shown again after it
        session.follow_phones(before, self._called)
        if task and not task.optional and task.prompt and not session.is_a_seal(task):
            session.choose(task.id)
        if session.looking_back:
            return
        same = self._seat_shown == (session.seat, session.curtain) and not session.reveal_is_due
        ids = {asked.id if asked else "" for asked in (task, session.current)}
        same_task = len(ids) == 1 or isinstance(now.panel, ResultsPanel)
        picking = session.is_planning or not isinstance(now.panel, FormPanel | ResultsPanel | None)
        if same and (session.curtain or (same_task and picking)):
            self.table.show_news()
            for roll_call in (now.roll_call, self.curtain.roll_call):
                roll_call.show_seals(session.view, self.table.banners)
            return
        with keeping_the_keyboard(self) if same and same_task else nullcontext():
            self.show_session()
        if not (same and same_task):
            self._moved_on.start()  # a click that was meant for the old task must not answer this

    def invite(self) -> None:
        from forlorn.app.desktop.inviting.dialog import InviteDialog  # only now, for a quick launch

        try:
            run(InviteDialog(self.session, self.hosting, self.window()))
        except CampaignError as error:
            self._report("Players cannot be invited", error)
        self.hosting.poll()
        self.show_session()

    def post_bulletin(self) -> None:
        from forlorn.app.desktop.chat.dialog import BulletinDialog  # likewise

        try:
            if dialog := unless_cancelled(
                self, lambda: BulletinDialog(self.session.present, self.window())
            ):
                run(dialog)
        except CampaignError as error:
            self._report("The bulletin cannot be shown", error)

    @cached_property
    def theatre(self) -> "Theatre":
        from forlorn.app.desktop.window.theatre import Theatre  # only now, to keep launch quick

        theatre = Theatre(self.session.present.map)
        theatre.ended.connect(self._after_reveal)
        self.addWidget(theatre)
        return theatre

    def play_again(self) -> None:
        self.session.reveal_is_due = self.session.reveal is not None
        self._act(self.session.move_on)

    def _play(self) -> None:
        self.session.reveal_is_due = False
        if self.session.reveal and self.plays_reveals:
            self.setCurrentWidget(self.theatre)
            self.theatre.play(self.session.reveal)

    def _after_reveal(self) -> None:
        if self.currentWidget() is self.theatre:
            self.show_session()
            self._moved_on.start()

    def resume_replay(self) -> None:
        self._act(self.session.resume_replay, "The replay cannot go on")

    def undo(self) -> None:
        session = self.session
        if session.shared and not session.is_planning and session.present.head != self._head_shown:
            self.show_session()
            show_error(self, "Nothing was undone", "A phone has answered since. Look again first.")
            return
        self._act(self.session.undo, "That cannot be undone")

    def open_week(self) -> None:
        self._consult(WeekDialog)

    def open_house_rules(self) -> None:
        from forlorn.app.desktop.house_rules.dialog import (
            HouseRulesDialog,  # only now, to keep launch quick
        )

        self._consult(HouseRulesDialog)

    def print_rules(self) -> None:
        from forlorn.app.desktop.house_rules.dialog import rules_printer

        self._consult(rules_printer)

    def catch_up(self) -> None:
        if self.session.shared:  # `hosting` does so, and disturbs less
            return
        try:
            if self.session.catch_up():
                self.show_session()
        except Displaced as error:
            self.displaced.emit(error)
        except CampaignError as error:
            # No dialog: closing one activates the window, which would bring us back here.
            self.table.refuse(str(error))

    def fill_seat_menu(self, menu: QMenu) -> None:
        session = self.session
        menu.clear()
        public = menu.addAction("&Public view", partial(self._act, session.leave))
        public.setEnabled(session.seat != PUBLIC or bool(session.curtain))
        menu.addSeparator()
        for player in session.view.players:
            banner = banner_of(session.view, player.id)
            seat = menu.addAction(literal(banner.in_full), partial(self._go_to_seat, player.id))
            seat.setIcon(crest_icon(banner))
            seat.setEnabled(player.id != session.seat)
        menu.addSeparator()
        has_pin = session.campaign.has_pin(session.player)
        menu.addAction("&Set my PIN…", self._set_pin).setEnabled(bool(session.player))
        clear = partial(self._act, partial(session.campaign.set_pin, session.player, ""))
        menu.addAction("&Clear my PIN", clear).setEnabled(has_pin)
        menu.addSeparator()
        look = menu.addAction("&Organiser: look at all secrets…", partial(self._go_to_seat, UMPIRE))
        look.setEnabled(session.seat != UMPIRE)
        if session.looking_back:
            for action in menu.actions()[1:]:
                action.setEnabled(False)

    def _consult(self, kind: Callable[[Campaign, QWidget], QDialog]) -> None:
        """Run a dialog that may make entries of its own."""
        session, before = self.session, self.session.present.head
        dialog = kind(session.campaign, self.window())
        dialog.exec()
        dialog.deleteLater()
        if session.present.head != before:
            session.forget()
            self._act(session.move_on)

    def _show_stop(self) -> None:
        # The keyboard never goes to Confirm, where the key that ends a scrub would answer.
        if not (self.session.looking_back and self.table.past.entries.hasFocus()):
            self.table.timeline.setFocus()
        self.table.show_session()
        self.changed.emit()

    def _act(self, action: Callable[[], object], failure: str = "That could not be done") -> None:
        try:
            action()
        except CampaignError as error:
            self._report(failure, error)
        else:
            self.show_session()

    def _report(self, title: str, error: CampaignError) -> None:
        if not isinstance(error, Displaced):  # which has a dialog of its own
            show_error(self, title, str(error))
        if isinstance(error, SaveError):
            self.catch_up()

    def _answer(self, prompt_id: str, answer: Answer) -> None:
        if not self._is_a_bounce():
            self._act(partial(self.session.answer, prompt_id, answer), "That answer was not taken")
            self._moved_on.start()

    def _seal(self) -> None:
        if not self._is_a_bounce():
            self._act(self.session.seal, "The orders were not sealed")
            self._moved_on.start()

    def _pass_the_screen(self) -> None:
        self.session.leave()
        self.session.move_on()

    def _enter(self, prompt_id: str, answer: Answer) -> None:
        """One of several on the screen: the keyboard stays where it is."""
        focus = self.focusWidget()
        self._act(partial(self.session.answer, prompt_id, answer), "That answer was not taken")
        if focus and focus.isVisible():
            focus.setFocus()

    def _is_a_bounce(self) -> bool:
        """A doubled click or Enter must not answer the next question, or lift the next curtain."""
        return self._moved_on.isValid() and self._moved_on.elapsed() < BOUNCE_MS

    def _read(self) -> None:
        if not self._is_a_bounce():
            self._act(self.session.move_on)
            self._moved_on.start()

    def _choose(self, prompt_id: str) -> None:
        self._act(partial(self.session.choose, prompt_id))

    def _go_to_seat(self, seat: str) -> None:
        if seat != UMPIRE:
            self._act(partial(self.session.call, seat))
        elif confirm(
            self,
            "Look at everyone’s secrets?",
            "The log will tell all the players that the organiser looked.",
            "Look",
        ):
            self._act(self.session.look_at_secrets)

    def _lift(self, pin: str) -> None:
        if self._is_a_bounce():
            return
        try:
            self.session.take_seat(self.session.curtain, pin)
        except Refusal as refusal:
            self.curtain.refuse(str(refusal))
        except CampaignError as error:
            self._report("The curtain could not be lifted", error)
        else:
            self.show_session()
            self._moved_on.start()

    def _answer_for_them(self) -> None:
        player = self.session.curtain
        if confirm(
            self,
            f"Answer for {self.session.view.name(player)}?",
            "You will see their secrets, and the log will tell all the players so.",
            "Answer for them",
        ):
            self._act(partial(self.session.answer_for, player))

    def _set_pin(self) -> None:
        dialog = PinDialog(self.session.campaign, self.session.player, self)
        dialog.accepted.connect(self.show_session)
        dialog.open()
