"""What stands in for the whole screen between two seats."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QPushButton

from forlorn.app.panels.log import news_card
from forlorn.app.widgets.glyphs import Banners, hex_glyph
from forlorn.app.widgets.layout import Item, column, frame, refill, row, rule, tab_in_order
from forlorn.app.widgets.text import button, label, shortened
from forlorn.app.window.pins import pin_box
from forlorn.app.window.session import Session
from forlorn.campaign.records import ORGANISER
from forlorn.rules import reports

_NEWS_LINES = 3


class Curtain(QFrame):
    lifted = Signal(str)  # with the PIN
    organiser_answers = Signal()
    public_wanted = Signal()
    undo_wanted = Signal()
    went_back = Signal(str)  # to this player

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "backdrop")
        self.setAccessibleName("Curtain")
        self._items = column(gap=10)
        middle = frame(self._items)
        middle.setFixedWidth(440)
        self.setLayout(column(None, row(None, middle, None), None))
        self._pin: QLineEdit | None = None

    def show_session(self, session: Session, banners: Banners) -> None:
        view = session.view
        banner, heading = banners[session.curtain], reports.heading(view)
        self._fault = _centred(label("", "", "bad"))
        self._fault.hide()
        self._pin = pin_box("PIN") if session.campaign.has_pin(banner.id) else None
        lift = button("Lift the curtain", "primary", "eye-outline")
        lift.setMinimumHeight(44)
        lift.clicked.connect(self._lift)
        items: list[Item] = [
            _centred(label(" · ".join(dict.fromkeys((heading.turn, heading.phase))), "caption")),
            row(None, hex_glyph("", banner, 120), None, margins=(0, 10, 0, 4)),
            _centred(label(f"Pass the screen to {banner.name}", "title")),
            _centred(label("What comes next is for their eyes only.", "muted")),
        ]
        if self._pin:
            self._pin.returnPressed.connect(self._lift)
            items.append(row(None, self._pin, None))
        items += [self._fault, column(lift, margins=(70, 6, 70, 10)), rule()]
        items += [row(None, way, None) for way in self._other_ways(session)]
        if session.news:
            news = news_card("Just now", session.news[-_NEWS_LINES:], banners)
            items.append(column(news, margins=(0, 12, 0, 0)))
        refill(self._items, *items)
        tab_in_order(self)
        (self._pin or lift).setFocus()

    def clear(self) -> None:
        """Forget the PIN that was typed."""
        self._pin = None
        refill(self._items)

    def refuse(self, reason: str) -> None:
        self._fault.setText(reason)
        self._fault.show()
        if self._pin:
            self._pin.clear()
            self._pin.setFocus()

    def _other_ways(self, session: Session) -> list[QPushButton]:
        organiser = button("The organiser answers for them", "link", "account-tie")
        organiser.clicked.connect(self.organiser_answers)
        public = button("Just show the public map", "link", "map-outline")
        public.clicked.connect(self.public_wanted)
        ways = [organiser, public]
        last = session.last_to_answer()
        if last == ORGANISER:
            undo = button("Undo the organiser’s last answer", "link", "undo")
            undo.clicked.connect(self.undo_wanted)
            ways.append(undo)
        elif last and last != session.curtain:
            back = button(f"Back to {shortened(session.view.name(last))}, to undo", "link", "undo")
            back.clicked.connect(partial(self.went_back.emit, last))
            ways.append(back)
        return ways

    def _lift(self) -> None:
        self.lifted.emit(self._pin.text() if self._pin else "")


def _centred(text: QLabel) -> QLabel:
    text.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    return text
