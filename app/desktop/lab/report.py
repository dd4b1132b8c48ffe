"""The findings, laid out: a verdict, the figures, the charts and the heat map."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QWidget

from forlorn.app.desktop.lab.charts import AXIS, ROW, Chart, draw_columns, draw_win_rates
from forlorn.app.desktop.lab.heat import HeatMap, draw_ramp
from forlorn.app.desktop.widgets.glyphs import Glyph, hex_glyph
from forlorn.app.desktop.widgets.layout import card, column, frame, refill, row
from forlorn.app.desktop.widgets.text import Line, label, tag
from forlorn.app.desktop.widgets.theme import current_palette, ground
from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import NO_MAP, Map
from forlorn.rules.mechanics.own_words import in_words
from forlorn.rules.mechanics.words import listed
from forlorn.rules.tools.lab import wording
from forlorn.rules.tools.lab.findings import Findings

_INVITATION = Note(
    "Is it fair?",
    "Bots play whole campaigns by the real rules, and show whether one start wins too often.",
    icon="flask-outline",
)


class Report(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.found: Findings | None = None
        self._map = NO_MAP
        self._headline, self._figures = row(gap=12), row(gap=10)
        self.rates, self.heat = Chart("Win rates"), HeatMap()
        self._held, self._battles = Chart("Map held"), Chart("Battles per player")
        self._by, self._key = tag("", "caption"), row(gap=6)
        self._held_title = Line(role="caption")
        self._held_card = card(self._held_title, self._held)
        self._charts = self._lay_out_charts()
        self._map_title = Line(role="caption")
        head = row(self._map_title, None, self._key, margins=(12, 9, 12, 8))
        self._map_card = frame(column(head, self.heat, gap=0, margins=(1, 1, 1, 6)), "card")
        body = row(self._charts, self._map_card, gap=10)
        body.setStretchFactor(self._charts, 42)
        body.setStretchFactor(self._map_card, 58)
        model = label(wording.TABLE_MODEL, "small")
        self._unused = label("", tone="accent")
        parts = self._headline, self._figures, self._unused, body, model
        whole = column(*parts, gap=10, margins=(16, 12, 16, 10))
        whole.setStretchFactor(body, 1)
        self.setLayout(whole)
        ground(self, "backdrop")

    def show_findings(self, rules: RuleSet, map: Map, found: Findings | None) -> None:
        """With none yet, the map is shown bare."""
        self._map, self.found = map, found
        self._show_headline(wording.headline(found) if found else _INVITATION)
        # Unused rules can be many, and have a line of their own.
        figures = wording.figures(replace(found, unused=())) if found else ()
        refill(self._figures, *(_figure(each) for each in figures))
        for place in range(self._figures.count()):
            self._figures.setStretch(place, 1)
        unused = found.unused if found else ()
        self._unused.setText(f"Never came into play: {listed(unused)}.")
        self._unused.setVisible(bool(unused))
        self._charts.setVisible(found is not None)
        self._map_card.setVisible(map is not NO_MAP)
        ways = QBoxLayout.Direction
        self._stack.setDirection(ways.LeftToRight if map is NO_MAP else ways.TopToBottom)
        self._show_map(rules)
        if found:
            self._show_charts(found)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.heat.set_palette(current_palette())
        super().changeEvent(event)

    def _lay_out_charts(self) -> QWidget:
        key = label(wording.KEY, "small")
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(self.rates)  # it fills the card, and scrolls only for many players
        scroll.viewport().setProperty("role", "clear")
        self.rates.setAutoFillBackground(False)
        rates = column(self._by, scroll, key, gap=6, grows=scroll)
        small = row(self._held_card, card(Line("Battles per player", "caption"), self._battles))
        small.setStretch(0, 1)
        small.setStretch(1, 1)
        self._stack = charts = column(card(rates), small, gap=10)
        charts.setStretch(0, 2)
        charts.setStretch(1, 1)
        return frame(charts)

    def _show_headline(self, note: Note) -> None:
        tone = "accent" if note.tone == "plain" else note.tone
        glyph = hex_glyph(note.icon, None, 52, tone)
        words = column(tag(note.title, "heading"), label(note.text, "muted"), gap=0)
        refill(self._headline, glyph, words)
        self._headline.setAlignment(glyph, Qt.AlignmentFlag.AlignVCenter)

    def _show_map(self, rules: RuleSet) -> None:
        heat = self.found.heat if self.found else {}
        self._map_title.setText("What winners held" if heat else self._map.name)
        if self._map is not NO_MAP:
            self.heat.show_heat(self._map, heat, current_palette(), rules)
        ends = [tag(f"{end(heat.values()):.0%}", "small") for end in (min, max) if heat]
        refill(self._key, *((ends[0], Glyph(120, 10, draw_ramp), ends[1]) if heat else ()))

    def _show_charts(self, found: Findings) -> None:
        self._by.setText(f"Win rate by {found.seated_by}")
        self.rates.setMinimumHeight(ROW * len(found.seats) + AXIS)
        self.rates.plot(partial(draw_win_rates, found), " ".join(wording.win_rates(found)))
        battles = found.battles_per_player
        shares = [times / sum(battles.counts) for times in battles.counts[battles.fewest :]]
        draw = partial(draw_columns, shares, battles.fewest, max(shares))
        self._battles.plot(draw, _in_words(shares, battles.fewest))
        self._held_card.setVisible(found.map_fills is not None)
        if found.map_fills:
            self._held_title.setText(in_words(found.words, "Map held by turn"))
            held = list(found.map_fills.held_by_turn)
            self._held.plot(partial(draw_columns, held, 0, 1), _in_words(held, 0))


def _in_words(shares: list[float], first: int) -> str:
    return ", ".join(f"{number}: {share:.0%}" for number, share in enumerate(shares, first))


def _figure(note: Note) -> QWidget:
    words = Line(note.label, "caption"), tag(note.title, "title"), label(note.text, "small")
    return card(column(*words, None, gap=0))
