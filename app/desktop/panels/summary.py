"""The week in sum, and the table as its scores count up."""

from collections.abc import Sequence

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.layout import column, frame, grid, row
from forlorn.app.desktop.widgets.marks import Banners, Emblem, Icon
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.sketch import Box, Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import button
from forlorn.campaign.notes import Section
from forlorn.rules.mechanics.words import signed
from forlorn.rules.reports.reveal import Place, WeekInSum

REPLAY = "Play the reveal again"


def week_cards(week: WeekInSum, banners: Banners, per_row: int, share: SignalInstance) -> QWidget:
    sections = [_section(s, banners) for s in (week.battles, week.ground) if s.notes or s.empty]
    sketches = [card_of(table_sketch(week.table, week.unit)), *sections]
    cards = ((frame(column(Drawing(each), None, gap=0), "sheet"), 1) for each in sketches)
    over = Words(week.title, "caption", "accent", "tag")
    head = Drawing(across(over, Words(week.headline, "title", fit="cut"), gap=14))
    top = row(head, button("Share the bulletin", "link", "bullhorn-outline", share), grows=head)
    news = Drawing(Words(week.opening, "muted"))
    return frame(column(top, news, grid(cards, min(per_row, len(sketches)), 10), gap=6))


def table_sketch(table: Sequence[Place], unit: str) -> Sketch:
    head = across(Words("The table", "caption"), Words(unit, "caption", fit="tag"))
    width = max([38, *(_score(place).natural_width() for place in table)])
    return down(head, *(_line(place, width) for place in table), gap=6)


def _score(place: Place) -> Words:
    return Words(str(place.score), "heading", fit="tag", align="right")


def _line(place: Place, score_width: int) -> Sketch:
    rise = ("menu-up", "good") if place.climbed > 0 else ("menu-down", "bad")
    gain = signed(place.gained) if place.gained else ""
    return across(
        Box(Words(str(place.rank), "small", fit="tag"), width=14),
        Box(Icon(*rise) if place.climbed else Sketch(), width=18),
        Emblem(place.banner),
        Words(place.banner.name, "name", fit="cut"),
        Words(gain, "small", "good" if place.gained > 0 else "bad", "tag"),
        Box(_score(place), width=score_width),
        gap=4,
    )


def _section(section: Section, banners: Banners) -> Sketch:
    notes = [note_sketch(note, banners) for note in section.notes]
    return card_of(Words(section.title, "caption"), *notes or [Words(section.empty, "muted")])
