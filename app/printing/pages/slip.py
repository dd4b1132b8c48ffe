"""A player's secrets, on a slip that can be cut off and folded."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import MIDDLE, Columns, Row, snug
from forlorn.app.printing.kit.blocks import Drawing, Stack
from forlorn.app.printing.kit.ink import SPACE
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.kit.text import HEADLINE, QUIET, RIGHT, Text
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import note_tables
from forlorn.rules.mechanics.display.sheets import Slip


def slip_pages(slip: Slip, paper: Paper) -> list[Page]:
    banner = slip.banner
    crest = marks.emblem(banner, side=CREST)
    sheet = stationery(paper, slip.heading, "Secrets", banner.name, crest, private_to=[banner.name])
    advice = Text("Keep this apart from your briefing", QUIET, RIGHT)
    warning = (snug(marks.icon("eye-off", 22)), Text("For your eyes only", HEADLINE), advice)
    tables = note_tables(slip.sections, {banner.id: marks.emblem(banner)})
    long = tables.height(sheet.width) > sheet.room / 2
    parts = [Row(warning, align=MIDDLE), Columns(tables) if long else tables]
    body = Stack(parts, SPACE)
    scissors = Row([snug(marks.icon("content-cut")), Drawing(1, _dashes)], align=MIDDLE)
    with_line = Stack([body, scissors], 2 * SPACE)
    fits = with_line.height(sheet.width) <= sheet.room
    return sheet.pages(sheet.flow(with_line if fits else body))


def _dashes(painter: QPainter, rect: QRectF) -> None:
    painter.setPen(QPen(QColor(PAPER.muted), 1, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(rect.topLeft(), rect.topRight()))
