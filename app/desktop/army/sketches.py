"""How a force, a unit and a history look."""

from collections.abc import Iterator, Sequence
from typing import Final

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from forlorn.app.desktop.widgets.marks import Hex, Icon
from forlorn.app.desktop.widgets.sketch import Box, Leaf, Rule, Sketch, Words, across, down
from forlorn.app.desktop.widgets.theme import current_palette, tone_colour
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.words import count
from forlorn.rules.reports.army import ForcePage, Fought, UnitPage

_RESULTS: Final = {
    "won": ("trophy", "good"),
    "drew": ("equal", "muted"),
    "lost": ("flag-variant-outline", "bad"),
}


class Meter(Leaf, frozen=True):
    """A thin bar, which words beside it put in figures."""

    share: float
    tone: str = "accent"

    def height(self, width: int) -> int:
        return 5

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in (current_palette().line, 1.0), (tone_colour(self.tone), self.share):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(box.adjusted(0, 0, (share - 1) * box.width(), 0), 2.5, 2.5)


def force_sketch(force: ForcePage, banner: Banner) -> Sketch:
    card = force.card
    fought = count(len(force.battles), "battle") if force.battles else ""
    facts = " · ".join(filter(None, (*card.facts, fought)))
    words = [Words(card.name, "heading", fit="cut"), *[Words(facts, "small")] * bool(facts)]
    size: list[Sketch] = [Words(card.size, "strong", fit="tag", align="right")] * bool(card.size)
    if card.fullness and card.fullness[1]:
        size.append(Meter(card.fullness[0] / card.fullness[1], "good"))
    right = [Box(down(*size, gap=3), width=150)] if size else []
    return across(Hex(card.icon, banner, size=42), down(*words, gap=0), *right, gap=10)


def _experience(unit: UnitPage) -> Iterator[Sketch]:
    card, xp = unit.card, unit.card.service.xp
    if goal := card.goal:
        yield Meter((xp - goal.start) / (goal.xp - goal.start))
    elif xp and unit.retired is None:
        yield Meter(1)
    earned = Words(" · ".join(filter(None, (f"{xp} XP", card.rank))), "field", fit="tag")
    yield across(earned, Words(unit.to_go, "small", fit="cut", align="right"))


def _harm(unit: UnitPage) -> list[Sketch]:
    harm = unit.card.harm
    return [across(Icon("bandage", "bad", size=15), Words(harm, "", "bad"), gap=5)] if harm else []


def unit_sketch(unit: UnitPage) -> Sketch:
    """For its card."""
    card = unit.card
    name = across(Words(card.name, "strong"), Words(card.points, "small", fit="tag"), top=True)
    honours = [
        across(Icon("medal", "accent", size=15), Words(title, fit="cut"), gap=5)
        for title in card.service.titles
    ]
    detail = Words(card.detail or " ", "small", fit="cut")
    lines = down(name, detail, gap=0), *_experience(unit), *_harm(unit), *honours
    return down(*lines, Words(unit.tally, "small", fit="cut"), gap=4)


def _caption(text: str) -> Sketch:
    return Box(down(Rule(), Words(text, "caption"), gap=9), (0, 4, 0, 0))


def _battle(fought: Fought, deed: str = "") -> Sketch:
    lines = [Words(fought.words, "field"), Words(f"{fought.when} · {fought.where}", "small")]
    body = down(*lines, *[Words(deed)] * bool(deed), gap=0)
    return across(Icon(*_RESULTS[fought.result]), body, top=True)


def battles_sketch(title: str, battles: Sequence[Fought]) -> Sketch:
    lines = [*map(_battle, reversed(battles))] or [Words("None yet.", "muted")]
    return down(Words(title, "heading"), _caption("Battles, the latest first"), *lines)


def history_sketch(unit: UnitPage) -> Sketch:
    card = unit.card
    facts = " · ".join(filter(None, (card.detail, card.points, unit.retired_when)))
    items: list[Sketch] = [down(Words(card.name, "heading"), Words(facts, "small"), gap=0)]
    items += [down(*_experience(unit), gap=4), *_harm(unit)]
    if card.service.honours:
        items.append(_caption("Honours"))
    for honour in card.service.honours:
        text = [Words(honour.text, "small")] * bool(honour.text)
        icon = Icon("diamond-stone" if honour.relic else "medal", "accent")
        items.append(across(icon, down(Words(honour.title, "field"), *text, gap=0), top=True))
    items.append(_caption(unit.tally))
    items += [_battle(each.fought, each.words) for each in reversed(unit.deeds)]
    if (unlisted := card.service.played - len(unit.deeds)) > 0:
        items.append(Words(f"No details are kept of {count(unlisted, 'battle')}.", "small"))
    return down(*items)
