"""The one panel that says what happens now, to whom, and by which rule."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from forlorn.app.desktop.panels.log import news_sketch
from forlorn.app.desktop.panels.prompts import PANELS
from forlorn.app.desktop.panels.prompts.base import Alternative, PromptPanel, Stage, Unfinished
from forlorn.app.desktop.panels.prompts.form import FormPanel
from forlorn.app.desktop.panels.reported import reported
from forlorn.app.desktop.panels.results import ResultsPanel, gathered
from forlorn.app.desktop.panels.roll_call import RollCall
from forlorn.app.desktop.panels.stage import BESIDE, COLUMN, WIDE, StagePanel, room_for
from forlorn.app.desktop.panels.summary import REPLAY, week_cards
from forlorn.app.desktop.panels.waiting import Listed, PromptTile, fill_prompt_menu, line_up
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.glyphs import hex_glyph
from forlorn.app.desktop.widgets.layout import (
    Item,
    Leftover,
    Part,
    Scroll,
    card,
    column,
    frame,
    laid_out_once,
    refill,
    row,
    rule,
)
from forlorn.app.desktop.widgets.marks import marks
from forlorn.app.desktop.widgets.notes import notes_sketch
from forlorn.app.desktop.widgets.sketch import Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import button, label, literal, tag, tooltip
from forlorn.app.desktop.widgets.theme import ground, restyle
from forlorn.app.desktop.widgets.tiles import ENTER, Tile
from forlorn.campaign.asking import Asked
from forlorn.campaign.errors import Refusal
from forlorn.campaign.orders.kinds import orderings
from forlorn.campaign.prompts import Answer, Form, Prompt
from forlorn.campaign.records import PUBLIC, UMPIRE, may_see
from forlorn.campaign.replay.replaying import answers_waiting
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.mechanics.battles.entry import ResultQuestion
from forlorn.rules.mechanics.own_words import worded

if TYPE_CHECKING:
    from forlorn.app.desktop.session import Session

_SIDE = 18
_RESULTS = "Battle results"
_MOST_NEWS = 12
_TALL = 850
_MOST_LISTED = 6  # open prompts; a menu has them all


class NowPanel(QWidget):
    answered = Signal(str, object)  # a prompt's id, and the answer
    entered = Signal(str, object)  # the same, for one of several that stay on the screen
    drafted = Signal()
    prompt_chosen = Signal(str)
    seat_wanted = Signal(str)
    topic_wanted = Signal(str)
    act_wanted = Signal(str)
    photos_wanted = Signal(str)  # of a battle
    undo_wanted = Signal()
    replay_wanted = Signal()
    bulletin_wanted = Signal()
    orders_wanted = Signal()
    resumed = Signal()  # a replay that was paused
    read = Signal()  # the seated player has seen their outcome

    def __init__(self) -> None:
        super().__init__()
        ground(self, "panel")
        self.setAccessibleName("Now")
        self.panel: PromptPanel[Any] | None = None
        self.stage = StagePanel()
        self.stage.entered.connect(self.confirm)
        self._results: ResultsPanel | None = None
        self._task: tuple[int, list[Item | Part]] = COLUMN, []  # the stage's room and contents
        self._prompt_id = self._topic = self._seat = ""
        self._half_done: dict[str, dict[str, Answer]] = {}
        self._main_action: Callable[[], None] = self.read.emit

        self._who = Drawing()
        self._all = button("", "menu")  # a short screen has room for few of the open prompts
        self._all.setAccessibleName("All open questions")
        self._all.setMenu(menu := QMenu(self._all))
        self._prompts: list[Asked] = []
        menu.aboutToShow.connect(self._fill_menu)
        self._open_prompts = column(gap=0, margins=(10, 0, 10, 4))
        self._divider = rule()
        self._body = column(gap=9, margins=(_SIDE, 0, 8, 0))
        self._consequences = Drawing(role="notice")
        self.status = label("", "small")
        self.main_button = button("", "primary", "check-bold")
        self.main_button.setMinimumHeight(40)
        self.main_button.clicked.connect(self.confirm)
        self._undo = button("Undo", "tight", "undo")
        self._undo.setMinimumHeight(40)
        self._undo.clicked.connect(self.undo_wanted)
        self._alternatives = column(gap=6)
        self._others: list[Alternative] = []
        self._rest = column(gap=2)
        self._lately = Drawing(role="card")
        self._scroll = Scroll(margins=(0, 0, 10, 0), steady=True, on="panel")
        self.roll_call = RollCall(1)
        self.roll_call.setContentsMargins(_SIDE, 0, _SIDE, 0)
        self._scroll.fill(self._body, column(self._consequences, margins=(_SIDE, 0, 8, 0)))
        self._leftover = Leftover(
            column(self._rest, column(self._lately, margins=(8, 8, 8, 0)), gap=2), (10, 0, 10, 0)
        )
        self.swap = button("", "link", "swap-horizontal")  # between the stage and the map
        self._rules_link = button("Read the rules", "link", "book-open-variant")
        self._rules_link.setAccessibleName("Read the rules for this")
        self._rules_link.clicked.connect(self._open_topic)

        main = row(self.main_button, self._undo, gap=6)
        main.setStretchFactor(self.main_button, 1)
        self.offers = column()  # buttons that lead to other prompts
        self._replay = button(REPLAY, "link", "replay")
        self._replay.clicked.connect(self.replay_wanted)
        self._orders = button("My orders", "link", "email-edit-outline")
        self._orders.setToolTip("Leave orders ahead, or change your standing orders")
        self._orders.clicked.connect(self.orders_wanted)
        above = (self.status, self._replay, self._orders)
        self._answering = frame(column(*above, self.offers, self._alternatives, main, gap=6))
        self.resume = button("Go to this task", "primary", "arrow-right")
        self.resume.setMinimumHeight(40)
        self.resume.hide()
        actions = column(self._answering, self.resume, margins=(_SIDE, 0, _SIDE, 0))
        links = frame(row(self._rules_link, None, self.swap, margins=(_SIDE, 0, _SIDE, 0)))
        links.setFixedHeight(26)  # with or without them, so that Confirm is always in one place
        head = row(tag("Now", "caption", "accent"), self._all, self._who)
        head.setContentsMargins(_SIDE, 0, _SIDE, 0)
        head.setStretchFactor(self._who, 1)
        layout = column(
            head,
            column(self._open_prompts, self._divider, gap=0),
            self._scroll,
            self.roll_call,
            self._leftover,
            actions,
            links,
            margins=(0, 12, 0, 8),
        )
        layout.setStretchFactor(self._leftover, 1)
        self._page = frame(layout)
        self.setLayout(column(self._page))

    def show_session(self, session: "Session", stage: Stage, widest: int = WIDE) -> None:
        """`widest` is the most room that a task may take."""
        self._widest = widest
        self._set_aside(session)
        self._stage, self.panel = stage, None
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            focus.clearFocus()  # or Qt would pass the keyboard on, as Tab does
        with laid_out_once(self._page, self._answering, self._scroll.inner):
            self._fill(session, stage)

    def clear(self, session: "Session") -> None:
        """Under the curtain, nothing of the last seat may stay in a widget."""
        self._set_aside(session)
        self.panel, self._task, self._prompts = None, (COLUMN, []), []
        self._show_task()
        for layout in (self._body, self._open_prompts):
            refill(layout)
        for drawing in (self._consequences, self._lately):
            drawing.show_sketch(Sketch())
        self.status.setText("")
        self._offer("", self.read.emit)
        self._show_alternatives("")

    def offer_the_task(self, unseen: bool) -> None:
        """While it is out of sight, it can be gone to and not confirmed."""
        self._answering.setVisible(not unseen)
        self.resume.setVisible(unseen)

    def confirm(self) -> None:
        if not self.resume.isHidden():
            self.resume.click()
        elif self.main_button.isEnabled() and not self.main_button.isHidden():
            self._main_action()

    def refuse(self, reason: str, tone: str = "bad") -> None:
        self.status.setText(reason)
        self.status.show()
        restyle(self.status, "tone", tone)

    def first_stop(self) -> QWidget | None:
        return self.panel.first_stop() if self.panel else None

    def enter(self) -> None:
        """Bring the keyboard here from wherever it is."""
        buttons = (each for each in self.findChildren(QPushButton) if each.isVisible())
        usable = next((each for each in buttons if each.isEnabled()), self)
        (self.first_stop() or usable).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.confirm()
        else:
            super().keyPressEvent(event)

    def _fill(self, session: "Session", stage: Stage) -> None:
        asked = None if session.lingering else session.current
        together = gathered(session.prompts, session.view)
        self._closing = together[0] if together else None
        asked = self._closing if asked in together else asked
        prompt = asked.prompt if asked else None
        self._task = COLUMN, []
        self._topic = prompt.topic if prompt else ""
        self._rules_link.setVisible(bool(self._topic))
        self.main_button.show()
        if session.lingering:
            body = self._outcome()
        elif session.replay_is_paused:
            body = self._paused(session.view)
        elif asked is None:
            body = self._ending(session)
        elif session.is_a_seal(asked):
            body = self._call_the_roll(asked)
        elif prompt is None:
            body = self._awaited(asked, session.view.name(asked.actor))
        elif asked == self._closing:
            body = self._gather(asked, session)
        else:
            body = self._question(asked, prompt, session.view)
        if session.week and session.seat == PUBLIC:
            room, items = self._task
            room = BESIDE if room == COLUMN else room
            cards = Part(week_cards, session.week, stage.banners, room, self.bulletin_wanted)
            self._task = room, [cards, *items]
        self._show_task()
        self._replay.setVisible(session.reveal is not None and session.seat == PUBLIC)
        view = session.view
        self.roll_call.show_seals(view, stage.banners)
        if session.replay_is_paused:
            self.roll_call.hide()
        self._orders.setVisible(bool(session.player and view.turn and orderings(view)))
        if secrets := session.secret_news:
            told = news_sketch("For your eyes only", secrets, stage.banners)
            news = Part(Drawing, told, "notice")
            body.insert(len(body) if session.lingering else 0, news)
        refill(self._body, *body)
        self._scroll.verticalScrollBar().setValue(0)
        self._show_who(session, asked.actor if asked else session.player)
        listed = (a for a in session.prompts if not session.is_a_seal(a))
        apart = [a for a in listed if a not in together[1:]]
        self._show_open_prompts([] if session.lingering else apart, asked)
        self._show_alternatives(session.why_no_undo())
        self._show_rest(session, asked)
        self._review()

    def _show_task(self) -> None:
        room, items = self._task
        if self._results and self._results is not self.panel:
            self._results.hide()
            items = [*items, self._results]  # kept, with all that was typed in it
        if self.panel is None or self.panel is not self._results:
            self.stage.page.verticalScrollBar().setValue(0)
        self.stage.present(room, *items)
        if self.panel and self.panel in items:
            self.panel.show()

    def _set_aside(self, session: "Session") -> None:
        """Keep what has been typed, for as long as its prompt is open to this seat."""
        if isinstance(self.panel, FormPanel):
            self._half_done[self._prompt_id] = self.panel.typed()
        still_open = {asked.id for asked in session.prompts if session.seat == self._seat}
        self._half_done = {id: each for id, each in self._half_done.items() if id in still_open}
        self._seat = session.seat

    def _question(self, asked: Asked, prompt: Prompt, view: View) -> list[Item | Part]:
        self._prompt_id = asked.id
        if isinstance(prompt, Form):
            prompt = prompt.filled_in(self._half_done.get(asked.id, prompt.suggested))
        room = min(room_for(prompt), self._widest)
        home = self._scroll if room == COLUMN else self.stage.page
        self.panel = PANELS[type(prompt)](prompt, replace(self._stage, per_row=room), home.inner)
        self._attend(self.panel)
        self._offer(prompt.confirm, self._send_draft)
        about = notes_sketch(prompt.about, self._stage.banners)
        task: list[Item | Part] = [Part(Drawing, about, "card")] if prompt.about else []
        if isinstance(asked.step, ResultQuestion) and (
            said := reported(view, asked.step.subject, self._stage.banners, self._send)
        ):
            task.append(card(*said, role="notice"))
        task.append(self.panel)
        for act in prompt.acts:
            task.append(button(act.label, "link", "pencil", partial(self.act_wanted.emit, act.id)))
        title = self._title(prompt.title, prompt.text)
        if room == COLUMN:
            return [title, *task]
        self._task = room, task
        return [title]

    def _gather(self, closing: Asked, session: "Session") -> list[Item | Part]:
        form = closing.prompt
        assert isinstance(form, Form)
        if self._results is None:
            self._results = ResultsPanel(form, self._stage, self.stage.page.inner)
            self._results.prompt_chosen.connect(self.prompt_chosen)
            self._results.photos_wanted.connect(self.photos_wanted)
            self._results.answered.connect(self.entered)
            self._attend(self._results)
        self._prompt_id, self.panel = closing.id, self._results
        self._results.stage = replace(self._stage, per_row=BESIDE)
        self._results.show_prompts(closing, session.prompts, session.view)
        self._offer(form.confirm, self._close_battles)
        self._task = WIDE, [self._results]
        return [self._title(_RESULTS, form.text)]

    def _attend(self, panel: PromptPanel[Any]) -> None:
        panel.attended.connect(self.stage.page.ensureWidgetVisible)
        panel.changed.connect(self._review)

    def _close_battles(self) -> None:
        results = self._results
        assert results
        results.send_changes()
        if not results.has_changes and self.panel is results:
            self._send_draft()

    def _awaited(self, asked: Asked, name: str) -> list[Item | Part]:
        action = "Look at the secrets" if asked.seat == UMPIRE else "Take the seat"
        self._offer(action, partial(self.seat_wanted.emit, asked.seat))
        text = f"{name} {'may answer' if asked.optional else 'answers'} this in private."
        return [self._title(asked.title, text)]

    def _call_the_roll(self, asked: Asked) -> list[Item | Part]:
        self._offer("Take the seat", partial(self.seat_wanted.emit, asked.actor))
        text = "Each player plans all their orders in private. Click any name to sit down."
        return [self._title("Orders", text)]

    def _outcome(self) -> list[Item | Part]:
        self._offer("Continue", self.read.emit)
        return [self._title("What happened", "Read this, then pass the screen on.")]

    def _paused(self, view: View) -> list[Item | Part]:
        self._offer("Carry on", self.resumed.emit)
        text = f"Nothing is lost. Old answers still to play again: {answers_waiting(view):,}."
        return [self._title("The replay is paused", text)]

    def _ending(self, session: "Session") -> list[Item | Part]:
        self.main_button.hide()
        winners = [self._stage.banners[player] for player in session.view.clock.winners]
        emblems = [hex_glyph("", banner, 84 if len(winners) < 3 else 40) for banner in winners[:6]]
        outcome = reports.heading(session.view).outcome or "Nothing is being asked"
        text = worded(session.view, "The turn pack now has a page of final standings.")
        text += " File › Share makes the chronicle: the book of the whole campaign."
        return [row(*emblems, None, gap=4), self._title(outcome, text)]

    def _offer(self, text: str, action: Callable[[], None]) -> None:
        self.main_button.setText(literal(text))
        self._main_action = action

    def _show_who(self, session: "Session", actor: str) -> None:
        name = Words(session.view.name(actor) if actor else "", "strong", fit="cut")
        self._who.show_sketch(across(None, *marks(self._stage.banners, actor), name, gap=5))

    def _show_open_prompts(self, prompts: list[Asked], current: Asked | None) -> None:
        others = [asked for asked in prompts if asked != current]
        self._prompts = prompts if others else []
        listed = self._prompts[:_MOST_LISTED]
        if listed and current in prompts and current not in listed:
            assert current
            listed[-1] = current
        rows = (replace(Listed.of(asked), chosen=asked == current) for asked in listed)
        closing = self._closing.id if self._closing else ""
        rows = (replace(row, title=_RESULTS) if row.id == closing else row for row in rows)
        tiles = refill(
            self._open_prompts,
            *(Part(PromptTile, row, self._stage.banners, self._choose) for row in rows),
        )
        self._divider.setVisible(bool(others))
        self._all.setText(f"All {len(prompts)} questions")
        self._all.setVisible(len(self._prompts) > 2)
        for tile, asked in zip(tiles, listed, strict=True):
            assert isinstance(tile, Tile)
            tile.setChecked(asked == current)  # here, because a click turns a kept one over

    def _fill_menu(self) -> None:
        fill_prompt_menu(self._all.menu(), self._prompts, self._stage.banners, self._choose)

    def _show_alternatives(self, why_no_undo: str) -> None:
        self._undo.setEnabled(not why_no_undo)
        self._undo.setToolTip(tooltip(why_no_undo or "Take back the last answer"))
        before, self._others = self._others, self.panel.alternatives() if self.panel else []
        if self._others == before:
            return
        buttons = [*map(self._alternative, self._others)]
        side_by_side = buttons and sum(len(each.text()) + 4 for each in buttons) <= 38
        refill(self._alternatives, *([row(*buttons, gap=6)] if side_by_side else buttons))

    def _alternative(self, alternative: Alternative) -> QPushButton:
        result = button(alternative.label, "tight")
        result.setEnabled(not alternative.blocked)
        result.setToolTip(tooltip(alternative.detail))
        result.clicked.connect(lambda: self._send(alternative.answer))
        return result

    def _show_rest(self, session: "Session", asked: Asked | None) -> None:
        banners = self._stage.banners
        notes = [] if session.waiting else session.campaign.still_to_act()
        refill(self._rest, *line_up(notes, banners, asked.actor if asked else "") if notes else ())
        news = [line for line in session.news if may_see(PUBLIC, line.audience)]
        self._lately.show_sketch(news_sketch("Just now", news[-_MOST_NEWS:], banners))
        self._lately.setVisible(bool(news))

    def _review(self) -> None:
        """Show what the draft would do, or why it cannot be confirmed."""
        notes = list(self.panel.consequences()) if self.panel else []
        if panel := self.panel:
            try:
                panel.prompt.check(panel.draft())
            except Refusal as refusal:
                self.refuse(str(refusal), "" if isinstance(refusal, Unfinished) else "bad")
                self.main_button.setEnabled(False)
            else:
                self.status.hide()
                self.main_button.setEnabled(True)
        else:
            self.status.hide()
            self.main_button.setEnabled(True)
        self._consequences.show_sketch(notes_sketch(notes, self._stage.banners))
        self._consequences.setVisible(bool(notes))
        self.drafted.emit()

    def _send_draft(self) -> None:
        assert self.panel
        self._send(self.panel.draft())

    def _send(self, answer: Answer) -> None:
        self.answered.emit(self._prompt_id, answer)

    def _choose(self, prompt_id: str) -> None:
        self.prompt_chosen.emit(prompt_id)

    def _open_topic(self) -> None:
        self.topic_wanted.emit(self._topic)

    def _title(self, title: str, text: str) -> Part:
        """On a short screen, a title that would take two large lines is set smaller."""
        longest = 36 if self.window().height() >= _TALL else 21
        head = Words(title, "title" if len(title) <= longest else "heading")
        return Part(Drawing, down(head, Words(text, "muted"), gap=9) if text else head)
