"""The campaign's name, where the turn stands, and whose seat this is."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QWidget

from forlorn.app.desktop.panels.phases import PhaseBar
from forlorn.app.desktop.panels.roll_call import seals, seals_sketch
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.glyphs import hex_glyph
from forlorn.app.desktop.widgets.layout import row, rule
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.app.desktop.widgets.sketch import Sketch
from forlorn.app.desktop.widgets.text import Line, button, literal, shortened, tag
from forlorn.app.desktop.widgets.theme import ground, restyle
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.mechanics.own_words import worded


class TopBar(QWidget):
    print_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        ground(self, "panel")
        self.setFixedHeight(56)
        self._name = Line(role="heading")
        self._name.setMaximumWidth(260)
        self._turn = tag("", "strong")
        self.phases = PhaseBar()
        self._seals = Drawing()
        self._seated: object = None
        self.seat = button("", "seat")
        self.seats = QMenu(self.seat)
        self.seat.setMenu(self.seats)
        self.printing = printing = button("Print turn pack", icon="printer")
        printing.clicked.connect(self.print_wanted)
        divider = rule(upright=True)
        divider.setFixedHeight(24)
        crest = hex_glyph("weather-night", None, 32, "accent")
        items = (crest, self._name, divider, self._turn, self.phases, self._seals)
        layout = row(*items, self.seat, printing, gap=10, margins=(16, 0, 16, 0))
        layout.setStretchFactor(self.phases, 1)
        layout.setStretchFactor(self._seals, 1)
        self.setLayout(layout)

    def show_view(self, view: View, banners: Banners, *, by_organiser: bool) -> None:
        heading = reports.heading(view)
        self._name.setText(heading.campaign)
        self._turn.setText(heading.turn)
        self.printing.setText(literal(worded(view, "Print turn pack")))
        self.phases.show_phases(view.rules.phases, view.clock)
        ordering = bool(seals(view))
        self._seals.show_sketch(seals_sketch(view, banners) if ordering else Sketch())
        (self.phases if ordering else self._seals).hide()  # first, or the window would grow
        (self._seals if ordering else self.phases).show()
        if (seated := (view.seat, banners.get(view.seat), by_organiser)) == self._seated:
            return
        self._seated = seated
        if banner := banners.get(view.seat):
            words = f"{'For' if by_organiser else 'Seat:'} {shortened(banner.name, 16)}"
            self.seat.setIcon(crest_icon(banner))
        else:
            words = "All secrets" if view.seat == UMPIRE else "Public view"
            self.seat.setIcon(QIcon())
        self.seat.setText(literal(words))
        restyle(self.seat, "tone", "" if view.seat == PUBLIC else "accent")
