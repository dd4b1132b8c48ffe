"""What stands in for the whole screen between two seats."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.panels.log import news_sketch
from forlorn.app.desktop.panels.roll_call import RollCall
from forlorn.app.desktop.panels.summary import REPLAY, week_cards
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Scroll, column, frame, row, rule
from forlorn.app.desktop.widgets.marks import Banners, Hex
from forlorn.app.desktop.widgets.sketch import Box, Words, across, down
from forlorn.app.desktop.widgets.text import button, label, literal, secret_box, shortened
from forlorn.app.desktop.widgets.theme import ground
from forlorn.campaign.records import ORGANISER
from forlorn.rules import reports

_NEWS_LINES = 3
_HEADROOM = 48
_IN_TURN = "What comes next is for their eyes only."
_A_LOOK = "This is out of turn, and they have no PIN, so the log will tell everyone."


class Curtain(QWidget):
    lifted = Signal(str)  # with the PIN
    organiser_answers = Signal()
    public_wanted = Signal()
    undo_wanted = Signal()
    replay_wanted = Signal()
    bulletin_wanted = Signal()
    went_back = Signal(str)  # to this player

    def __init__(self) -> None:
        super().__init__()
        ground(self, "backdrop")
        self.setAccessibleName("Curtain")
        self._words, self._news = Drawing(), Drawing(role="card")
        self._fault = label("", "", "bad")
        self._fault.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._pin = secret_box("PIN")
        self._pin.returnPressed.connect(self._lift)
        self._lifter = button("Lift the curtain", "primary", "eye-outline")
        self._lifter.setMinimumHeight(44)
        self._lifter.clicked.connect(self._lift)
        organiser = button("The organiser answers for them", "link", "account-tie")
        organiser.clicked.connect(self.organiser_answers)
        self._public = button("", "link", "eye-outline")
        self._public.clicked.connect(self.public_wanted)
        self._guarded = ""  # a player whose last answer can be undone only behind their PIN
        self._undo = button("", "link", "undo")
        self._undo.clicked.connect(self._go_back)
        self._replay = button(REPLAY, "link", "replay")
        self._replay.clicked.connect(self.replay_wanted)
        ways = (organiser, self._public, self._undo, self._replay)
        self.roll_call = RollCall(3)
        middle = frame(
            column(
                self._words,
                row(None, self._pin, None),
                self._fault,
                column(self._lifter, margins=(70, 6, 70, 10)),
                self.roll_call,
                rule(),
                *(row(None, way, None) for way in ways),
                column(self._news, margins=(0, 12, 0, 0)),
                gap=10,
            )
        )
        middle.setFixedWidth(440)
        self._beside = Scroll(margins=(24, 20, 24, 20))
        # Hung from the top, so that the buttons are in one place whatever is listed under them.
        hung = column(row(None, middle, None), None, margins=(0, _HEADROOM, 0, 0))
        page = row(self._beside, hung, gap=0)
        page.setStretch(0, 3)
        page.setStretch(1, 2)
        self.setLayout(page)

    def show_session(self, session: Session, banners: Banners) -> None:
        view = session.view
        self._public.setText(f"Just show the public {'map' if view.rules.map else 'table'}")
        banner, heading = banners[session.curtain], reports.heading(view)
        when = " · ".join(dict.fromkeys((heading.turn, heading.phase)))
        self._words.show_sketch(
            down(
                Words(when, "caption", align="centre"),
                Box(across(None, Hex("", banner, size=120), None, gap=0), (0, 10, 0, 4)),
                Words(f"Pass the screen to {banner.called}", "title", align="centre"),
                *[Words(banner.name, "strong", "accent", align="centre")] * bool(banner.person),
                Words(
                    _A_LOOK if session.is_a_look(banner.id) else _IN_TURN, "muted", align="centre"
                ),
                gap=10,
            )
        )
        self.roll_call.show_seals(view, banners)
        self._replay.setVisible(session.reveal is not None)
        week = session.week
        self._beside.fill(*[week_cards(week, banners, 3, self.bulletin_wanted)] if week else [])
        self._beside.setVisible(session.week is not None)
        self._fault.hide()
        self._pin.setText("")
        self._pin.setVisible(guarded := session.campaign.has_pin(banner.id))
        last = session.last_to_answer()
        self._guarded = last if session.campaign.has_pin(last) else ""
        self._undo.setVisible(last not in ("", session.curtain))
        if last == ORGANISER:
            self._undo.setText("Undo the organiser’s last answer")
        elif self._guarded:
            self._undo.setText(literal(f"Back to {shortened(banners[last].called)}, to undo"))
        elif last:
            self._undo.setText(literal(f"Undo {shortened(banners[last].called)}’s last answer"))
        self._news.show_sketch(news_sketch("Just now", session.news[-_NEWS_LINES:], banners))
        self._news.setVisible(bool(session.news) and not session.waiting)
        (self._pin if guarded else self._lifter).setFocus()

    def clear(self) -> None:
        """Forget the PIN that was typed. Unlike `clear`, `setText` leaves nothing to undo."""
        self._pin.setText("")

    def refuse(self, reason: str) -> None:
        self._fault.setText(reason)
        self._fault.show()
        self.clear()
        self._pin.setFocus()

    def _go_back(self) -> None:
        if self._guarded:
            self.went_back.emit(self._guarded)
        else:
            self.undo_wanted.emit()

    def _lift(self) -> None:
        self.lifted.emit(self._pin.text())
