"""The log: its last lines, the whole of it, and what has just happened."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import QPainter, QPixmap, QTextCursor
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QTextBrowser, QWidget

from forlorn.app.look.dice import draw_die
from forlorn.app.look.emblems import draw_emblem
from forlorn.app.widgets.glyphs import Banners, banner_colour, dice_glyph, marks
from forlorn.app.widgets.layout import card, column, row, size_within_screen
from forlorn.app.widgets.notes import align_top
from forlorn.app.widgets.text import button, label, tag
from forlorn.app.widgets.theme import current_palette
from forlorn.campaign.records import PUBLIC, LogLine, may_see
from forlorn.campaign.view import View
from forlorn.rules.reports import turn_name

_LINE = 24
_PICTURE = 18
_IN_STRIP = 30


def news_card(title: str, lines: Iterable[LogLine], banners: Banners, role: str = "card") -> QFrame:
    rows = []
    for line in lines:
        words = column(label(line.text), gap=3)
        if line.faces:
            words.addLayout(row(dice_glyph(line.faces[:8], 22), None))
        rows.append(align_top(row(*marks(banners, line.player), words, gap=7)))
    return card(label(title, "caption"), *rows, role=role)


class LogText(QTextBrowser):
    """Lines with their emblems and dice, scrolled to the newest."""

    def __init__(self) -> None:
        self._banners: Banners = {}
        self._chapters: Sequence[tuple[str, Sequence[LogLine]]] = ()
        super().__init__()
        self.setProperty("role", "clear")
        self.setAccessibleName("Log")
        self.document().setDocumentMargin(0)
        self.verticalScrollBar().rangeChanged.connect(self._to_end)

    def show_chapters(
        self, chapters: Sequence[tuple[str, Sequence[LogLine]]], banners: Banners
    ) -> None:
        """Each chapter is a heading, which may be empty, and its lines."""
        self._chapters, self._banners = chapters, banners
        names = sorted((banner.name for banner in banners.values()), key=len, reverse=True)
        bold = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)")
        muted, parts = current_palette().muted, []
        for heading, lines in chapters:
            if heading:
                parts.append(
                    f'<h4 style="color: {muted}; margin: 14px 0 2px">{escape(heading)}</h4>'
                )
            parts += [_paragraph(line, bold) for line in lines]
        self.document().clear()  # forgets the pictures, which are in the theme's colours
        self.setHtml("".join(parts))
        self.moveCursor(QTextCursor.MoveOperation.End)  # on first showing, Qt scrolls to it
        self._to_end()

    def loadResource(self, type: int, name: QUrl | str) -> QPixmap:
        kind, _, which = QUrl(name).toString().partition(":")
        palette, ratio = current_palette(), 2 * self.devicePixelRatio()
        picture = QPixmap(round(_PICTURE * ratio), round(_PICTURE * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            if kind == "die":
                draw_die(painter, int(which), QRectF(1, 0, 16, 16), palette.text, palette.panel)
            elif banner := self._banners.get(which):
                draw_emblem(painter, banner.emblem, QRectF(1, 2, 12, 12), banner_colour(banner))
        return picture

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._chapters:
            self.show_chapters(self._chapters, self._banners)
        super().changeEvent(event)

    def _to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


def _paragraph(line: LogLine, bold: re.Pattern[str]) -> str:
    def picture(name: str) -> str:
        return f'<img src="{escape(name)}" width="{_PICTURE}" style="vertical-align: middle">'

    pieces = enumerate(bold.split(line.text))
    text = "".join(f"<b>{escape(piece)}</b>" if n % 2 else escape(piece) for n, piece in pieces)
    dice = " ".join(picture(f"die:{face}") for face in line.faces)
    secret = (
        ""
        if may_see(PUBLIC, line.audience)
        else f'<i style="color: {current_palette().accent}">Secret: </i>'
    )
    style = f"margin: 0 0 0 {_PICTURE}px; text-indent: -{_PICTURE}px; line-height: {_LINE}px"
    style += "; -qt-line-height-type: fixed"
    return f'<p style="{style}">{picture(f"emblem:{line.player}")}{secret}{text} {dice}</p>'


class LogStrip(QWidget):
    full_log_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = LogText()
        self.text.setFixedHeight(3 * _LINE - 2)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        full = button("Open full log", "link")
        full.clicked.connect(self.full_log_wanted)
        caption = tag("Log", "caption")
        caption.setFixedHeight(_LINE + 4)
        self.setLayout(align_top(row(caption, self.text, full, gap=16)))

    def show_view(self, view: View, banners: Banners) -> None:
        self.text.show_chapters([("", view.filed(LogLine, last=_IN_STRIP))], banners)


class LogDialog(QDialog):
    def __init__(self, view: View, banners: Banners, parent: QWidget) -> None:
        super().__init__(parent)
        self._lines, self._banners = view.filed(LogLine), banners
        self._phases = {phase.id: phase.title for phase in view.rules.phases}
        self.setWindowTitle("Campaign log")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = LogText()
        search = QLineEdit(placeholderText="Find a player, a territory or a word")
        search.setAccessibleName("Find in the log")
        search.textChanged.connect(self._show_matches)
        close = button("Close")
        close.setAutoDefault(False)
        close.clicked.connect(self.accept)
        head = row(tag("Campaign log", "heading"), search, gap=24)
        self.setLayout(column(head, self.text, row(None, close), margins=(20, 18, 20, 18)))
        size_within_screen(self, 760, 600)
        self._show_matches("")

    def _show_matches(self, words: str) -> None:
        lines = [line for line in self._lines if words.casefold() in line.text.casefold()]
        chapters = [(heading, list(run)) for heading, run in groupby(lines, self._heading)]
        self.text.show_chapters(chapters or [("No line matches.", [])], self._banners)

    def _heading(self, line: LogLine) -> str:
        turn = turn_name(line.turn)
        return f"{turn} · {self._phases[line.phase]}" if line.phase in self._phases else turn
