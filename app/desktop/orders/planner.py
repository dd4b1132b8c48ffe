"""What a sitting's clicks do. Every change goes through the player's `Seat`, and is saved."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.orders.cards import numbers, order_marks
from forlorn.app.desktop.orders.pane import Action, OrderPane
from forlorn.app.desktop.orders.plan_panel import CONDITION, FALLBACK, STANDING, PlanPanel
from forlorn.app.desktop.panels.log import news_sketch
from forlorn.app.desktop.panels.prompts import PANELS
from forlorn.app.desktop.panels.prompts.base import PromptPanel, Stage, Unfinished
from forlorn.app.desktop.panels.prompts.choose import ChoosePanel
from forlorn.app.desktop.panels.prompts.form import FormPanel
from forlorn.app.desktop.panels.stage import COLUMN, WIDE, room_for
from forlorn.app.desktop.session import Session
from forlorn.app.painting.map_parts.highlight import OrderMark
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.orders.plan import Plan, PlannedOrder
from forlorn.campaign.prompts import Answer, Form, PickPath, PickTerritory, Select
from forlorn.campaign.records import LogLine, only
from forlorn.campaign.seat import Seat
from forlorn.rules.mechanics.movement.marching import HOLD_ALL

_MOST_NEWS = 6


class Planner(QObject):
    changed = Signal()  # the campaign, or whether the sitting is on show
    turned = Signal()  # another order is in hand
    drafted = Signal()
    sealed = Signal()
    left = Signal()
    failed = Signal(CampaignError)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.plan: Plan | None = None
        self.word = ""  # of the order in hand
        self.panel: PromptPanel[Any] | None = None  # holds its answer
        self._form: FormPanel | None = None  # the boxes that are typed in: that, or a condition
        self._as_shown: object = None  # what those held at first
        self._adding = False  # the next pick is a fallback
        self._pointed = ""
        self._giving = ""  # the order that is being given, after which the next is taken up
        self._news: list[LogLine] = []
        self.list, self.pane = PlanPanel(), OrderPane()
        self.list.chosen.connect(self.choose)
        self.list.main_button.clicked.connect(self.finish)
        self.list.leave.clicked.connect(self._leave)
        self.pane.main_button.clicked.connect(self._confirm)
        self.pane.shut.clicked.connect(lambda: self._take_up(""))

    @property
    def order(self) -> PlannedOrder | None:
        return self.plan.order(self.word) if self.plan else None

    def show_plan(self, stage: Stage) -> None:
        session, before = self._session, self.plan
        self._stage, self.plan = stage, session.own_seat.plan()
        view, plan = session.view, self.plan
        # What an opponent was told too is about a battle that has been fought since.
        if not self._giving:  # which tells them nothing
            lines = view.filed(LogLine, since=view.turn - 1)
            self._news = [line for line in lines if line.audience == only(plan.player)]
        own = self._news[-_MOST_NEWS:]
        news = news_sketch("For your eyes only", own, stage.banners) if own else None
        self.list.show_plan(plan, stage.banners[plan.player], session.why_no_undo(), news)
        if before is None or before.can_change != plan.can_change:
            self._take_up(self._next(""))
        elif self._giving:
            self._take_up(self._next(self._giving))
            self.list.scroll_to(self.word)
        else:  # an undo brings back the order that it changed
            was = {each.word: _terms(each) for each in before.orders}
            changed = (o.word for o in plan.orders if was.get(o.word, _terms(o)) != _terms(o))
            if (word := next(changed, "")) or not self._is_edited():
                self._take_up(word or self.word)

    def clear(self) -> None:
        """Nothing of a plan may stay in a widget once its player has left."""
        if self.plan:
            self.plan = self.panel = self._form = self._as_shown = None
            self.word = self._pointed = ""
            self._news = []
            self.list.clear()
            self.pane.clear()

    def choose(self, word: str, pill: str = "") -> None:
        if not self._keep_edits():
            self.list.mark(self.word)
            return
        self._take_up(word, adding=pill == FALLBACK)
        if pill == CONDITION and self._form and (box := self._form.first_stop()):
            box.setFocus()

    def finish(self) -> None:
        if not (self.plan and self._keep_edits()):
            return
        if self.plan.can_seal:
            self.sealed.emit()
        elif self.plan.can_unseal:
            self._change(Seat.unseal)
        else:
            self._session.put_orders_away()
            self.changed.emit()

    def first_stop(self) -> QWidget | None:
        """None for the map."""
        if self.panel is None:
            return self.list.main_button
        return None if self.panel.highlight().lit else self.panel.first_stop()

    def highlight(self) -> Highlight:
        marks = list(order_marks(self.plan)) if self.plan else []
        if (order := self.order) and isinstance(way := self._answer_at(self._pointed), list):
            assert self.plan and isinstance(order.prompt, PickPath)
            number = numbers(self.plan)[order.word]
            marks.insert(0, OrderMark(number, (order.prompt.origin, *way), faint=True))
        return replace(self.panel.highlight() if self.panel else Highlight(), orders=tuple(marks))

    def front(self) -> set[str]:
        """Where the map looks: the same for all orders on one world, so that it keeps still."""
        if self.plan is None:
            return set()
        territories, lit = self._stage.map.territories, self.highlight().lit
        given = {place for mark in order_marks(self.plan) for place in mark.way}
        worlds = {territories[each].body for each in lit or given}
        reach = (place for order in self.plan.orders for place in _reach(order))
        return {each for each in (*lit, *given, *reach) if territories[each].body in worlds}

    def point_at(self, territory: str) -> None:
        if territory != self._pointed:
            self._pointed = territory
            self._review()

    def pick(self, territory: str, *, extend: bool) -> bool:
        """One click gives the order in hand. A click on another force takes up its order."""
        order, panel = self.order, self.panel
        if order and panel and not extend and (answer := self._answer_at(territory)):
            self._give(panel.draft() if panel.rests_on(territory) else answer)
            return True
        if panel and panel.pick(territory, extend=extend):
            return True
        for each in self.plan.orders if self.plan else ():
            if isinstance(each.prompt, PickPath) and each.prompt.origin == territory:
                self.choose(each.word)
                return True
        return False

    def _next(self, after: str) -> str:
        """The next order that calls for a choice. The others' cards show what they will do."""
        assert self.plan
        words = [each.word for each in self.plan.orders]
        later = self.plan.orders[words.index(after) + 1 if after in words else 0 :]
        due = (
            each.word
            for each in later
            if each.fault or (not (each.given or each.proviso) and (each.personal or _reach(each)))
        )
        return next(due, "") if self.plan.can_change else ""

    def _take_up(self, word: str, *, adding: bool = False) -> None:
        assert self.plan
        order = self.plan.order(word)
        self.word = word if order or word == STANDING else ""
        self._adding, self._pointed, self.panel, self._form = adding, "", None, None
        self.list.mark(self.word)
        with self.pane.changing(), QSignalBlocker(self):  # `turned` tells of it all
            if order:
                self._show_order(order)
            elif self.word:
                form = _standing_form(self.plan)
                self.panel = self._form = FormPanel(form, replace(self._stage, per_row=WIDE))
                self.pane.present(form, WIDE, self._stage.banners, [self._form])
            else:
                self.pane.clear()
            if self._form:
                self._as_shown = self._form.typed()
            self._review()
        for panel in {self.panel, self._form} - {None}:
            assert panel
            panel.changed.connect(self._edit)
        self.turned.emit()

    def _show_order(self, order: PlannedOrder) -> None:
        assert self.plan
        prompt, room = order.prompt, COLUMN
        if self.plan.can_change:
            prompt = prompt.filled_in(prompt.suggested) if isinstance(prompt, Form) else prompt
            room = room_for(prompt)
            self.panel = PANELS[type(prompt)](prompt, replace(self._stage, per_row=room))
        if isinstance(self.panel, ChoosePanel) and order.given:
            self.panel.choose(order.answer)
        if isinstance(self.panel, FormPanel):
            self._form = self.panel
        elif self.panel and order.conditions:
            given = order.condition
            fields = [f.but(default=given.get(f.key, f.default)) for f in order.conditions]
            self._form = FormPanel(Form(title=prompt.title, fields=fields), self._stage)
        panels = [each for each in dict.fromkeys((self._form, self.panel)) if each]
        self.pane.present(prompt, room, self._stage.banners, panels)

    def _edit(self) -> None:
        if isinstance(self.panel, ChoosePanel):
            self._give(self.panel.draft())
        else:
            self._review()

    def _is_edited(self) -> bool:
        return self._form is not None and self._form.typed() != self._as_shown

    def _answer_at(self, territory: str) -> Answer:
        """What a click would answer."""
        match self.panel.prompt if self.panel else None:
            case PickPath(routes=routes) if territory in routes:
                return list(routes[territory])
            case PickTerritory(legal=legal) if territory in legal:
                return territory
        return None

    def _review(self) -> None:
        """Show what a click, the draft or the order would lead to, and what can be done."""
        order, panel, pane = self.order, self.panel, self.pane
        if not self.word:
            return
        main, hint, tone, drafted = "", "", "", False
        if panel:
            try:
                panel.prompt.check(panel.draft())
                stands = order and order.given and not order.fault
                drafted = not (stands and isinstance(panel, ChoosePanel))
            except Refusal as refusal:
                hint, tone = str(refusal), "" if isinstance(refusal, Unfinished) else "bad"
        if drafted or (panel and panel is self._form):
            main = "Give this order" if order else "Keep these"
        elif order and order.answer and self._is_edited():
            main = "Keep this condition"
        if self._adding and tone != "bad":
            hint, tone = "Click a lit place, for if the first choice fails.", "accent"
        pane.say(hint, tone)
        pane.offer(main, list(self._actions(order)) if order and panel else [])
        pane.main_button.setEnabled(drafted or panel is not self._form)
        if order and (answer := self._answer_at(self._pointed)):
            pane.foresee(f"If you pick {self._pointed}", order.prompt.preview(answer))
        elif order and panel and (drafted or panel is self._form):
            pane.foresee("This leads to", panel.consequences())
        else:
            notes = order.preview if order else ()
            pane.foresee("As ordered" if notes else "", notes)
        self.drafted.emit()

    def _actions(self, order: PlannedOrder) -> Iterator[Action]:
        assert self.panel
        word, answer = order.word, order.answer
        for each in self.panel.alternatives():
            if not each.blocked and each.answer != HOLD_ALL.id:  # a plan holds all unless told
                yield each.label, partial(self._give, each.answer)
        if order.given:
            yield "Withdraw", partial(self._change, lambda seat: seat.withdraw(word))
        if order.fallbacks and not order.fault:
            yield "Drop the fallbacks", partial(self._amend, answer, (), order.condition)
        if order.condition and not order.fault:
            yield "Drop the condition", partial(self._amend, answer, order.fallbacks, {})

    def _confirm(self) -> None:
        order, panel = self.order, self.panel
        with suppress(Unfinished):
            if order and panel:
                self._give(panel.draft())
                return
        if self._keep_edits() and order is None:
            self._take_up(self._next(""))

    def _keep_edits(self) -> bool:
        """What was typed is never lost by going on. Says whether it could be kept."""
        order, form = self.order, self._form
        if not (form and self._is_edited()):
            return True
        draft = form.draft  # which may refuse
        if order is None:
            return self._change(lambda seat: seat.set_standing(draft()))
        if form is self.panel:
            return self._change(lambda seat: seat.give(order.word, draft()))
        return not order.answer or self._amend(order.answer, order.fallbacks, form.typed())

    def _give(self, answer: Answer) -> None:
        order = self.order
        assert order
        condition = self._form.typed() if self._form and self._form is not self.panel else {}
        if self._adding:
            fresh = answer not in (order.answer, *order.fallbacks)
            self._amend(order.answer, (*order.fallbacks, *[answer] * fresh), condition)
            return
        kept = () if order.fault or not answer else order.fallbacks
        fallbacks = tuple(each for each in kept if each != answer)
        self._giving = order.word
        try:
            self._amend(answer, fallbacks, condition if answer else {})
        finally:
            self._giving = ""

    def _amend(
        self, answer: Answer, fallbacks: tuple[Answer, ...], condition: dict[str, Answer]
    ) -> bool:
        return self._change(lambda seat: seat.give(self.word, answer, fallbacks, condition))

    def _change(self, change: Callable[[Seat], object]) -> bool:
        try:
            self._session.write(lambda: change(self._session.own_seat))
        except Refusal as refusal:
            self._review()
            self.pane.say(str(refusal), "bad")
            self.list.say(str(refusal), bad=True)
            return False
        except CampaignError as error:
            self._review()
            self.failed.emit(error)
            return False
        self._form = None
        self.changed.emit()
        return True

    def _leave(self) -> None:
        if self._keep_edits():
            self.left.emit()


def _terms(order: PlannedOrder) -> object:
    return order.given, order.answer, order.fallbacks, order.condition


def _reach(order: PlannedOrder) -> tuple[str, ...]:
    match order.prompt:
        case PickPath(origin=origin, routes=routes) if routes:
            return origin, *routes
        case PickTerritory(legal=legal):
            return tuple(legal)
    return ()


def _standing_form(plan: Plan) -> Form:
    return Form(
        title="Standing orders",
        text="These answer what you cannot foresee, and last until you change them. "
        "“Ask me” calls you back to the screen instead.",
        topic="Standing orders",
        fields=[
            Select(key=each.word, label=each.title, choices=each.choices, default=each.value)
            for each in plan.standing
        ],
    )
