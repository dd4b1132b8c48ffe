"""The week: the turn's deadline, and what is outstanding from whom."""

from datetime import date, timedelta
from typing import cast

from PySide6.QtCore import QDate
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QDateEdit, QDialog, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Item, Scroll, column, row, rule, size_within_screen
from forlorn.app.desktop.widgets.marks import Banners, Icon, marks
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.sketch import Words, across, down
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.printing.chat import inert
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.tools.week.deadlines import SET_DEADLINE, YEARS, Deadline, due
from forlorn.rules.tools.week.outstanding import week

_REPEATS = {
    7: "then weekly",
    14: "then fortnightly",
    28: "then every four weeks",
    0: "just this once",
}


class WeekDialog(QDialog):
    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        super().__init__(parent)
        self._campaign, view = campaign, campaign.view()
        self._title, self._deadline = label("", "muted"), label("", "strong")
        day = due(view) or date.today() + timedelta(7)
        self.day = named("Last day", QDateEdit(QDate(day.year, day.month, day.day)))
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("d MMM yyyy")
        self.day.setDateRange(QDate(YEARS[0], 1, 1), QDate(YEARS[-1], 12, 31))
        self.day.setMinimumWidth(140)
        self.every = named(worded(view, "Later turns"), QComboBox())
        every = deadline.every if (deadline := view.find(Deadline, "")) else 7
        for days, words in ({every: f"then every {every} days"} | _REPEATS).items():
            self.every.addItem(words, days)
        self._set = button("Set the deadline", does=self._set_deadline)
        self._lift = button("Lift it", "link", does=lambda: self._enter(""))
        self._copy = button("Copy for the chat", icon="content-copy", does=self._copy_text)
        close = button("Close", does=self.accept)
        self._list = Scroll(gap=10, margins=(0, 0, 10, 0))
        for each in (self.day, self.every, self._set):
            each.setEnabled(not view.clock.finished)
        layout = column(
            column(label("The week", "title"), self._title, gap=0),
            rule(),
            self._deadline,
            row(self.day, self.every, self._set, self._lift, None),
            rule(),
            self._list,
            row(self._copy, None, close),
            gap=12,
            margins=(20, 18, 20, 18),
            grows=self._list,
        )
        self.setLayout(layout)
        self.setWindowTitle("The week")
        size_within_screen(self, 620, 660)
        self._show_week()

    def _show_week(self) -> None:
        view, today = self._campaign.view(), date.today()
        now, flown, day = week(self._campaign, today), banners(view), due(view)
        self._title.setText(now.title)
        self._deadline.setText(now.deadline or worded(view, "This turn has no deadline"))
        restyle(self._deadline, "tone", "bad" if day and day < today else "")
        self._lift.setVisible(day is not None)
        items: list[Item] = [note_card([now.warning], flown, "notice")] if now.warning else []
        items.append(label("Outstanding", "caption"))
        items += [_tasks(actor, now.names[actor], own, flown) for actor, own in now.tasks.items()]
        self._list.fill(*items, *([] if now.tasks else [label("Nothing.", "muted")]))

    def _set_deadline(self) -> None:
        self._enter(cast(date, self.day.date().toPython()).isoformat())

    def _enter(self, day: str) -> None:
        try:
            self._campaign.act(SET_DEADLINE.id, {"day": day, "every": self.every.currentData()})
        except CampaignError as error:
            self._deadline.setText(str(error))
            restyle(self._deadline, "tone", "bad")
        else:
            self._show_week()

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(
            inert("\n".join(week(self._campaign, date.today()).lines()))
        )
        self._copy.setText("Copied")


def _tasks(actor: str, name: str, tasks: list[str], flown: Banners) -> Drawing:
    pictures = marks(flown, actor) or [Icon("account-tie", "muted")]
    words = down(Words(name, "strong"), *(Words(task, "muted") for task in tasks), gap=1)
    return Drawing(across(*pictures, words, top=True))
