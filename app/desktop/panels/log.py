"""The log: its last lines, the whole of it, and what has just happened."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import TypeVar

from PySide6.QtCore import QEvent, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QTextBrowser, QWidget

from forlorn.app.desktop.widgets.drawing import card_of
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.marks import Banners, Dice, marks
from forlorn.app.desktop.widgets.sketch import Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import button, named, shortened, tag
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.dice import draw_die
from forlorn.app.painting.palette import Palette
from forlorn.campaign.records import PUBLIC, LogLine, may_see
from forlorn.campaign.view import View
from forlorn.map.direction import isolated
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import capitalised, count
from forlorn.rules.reports import turn_name
from forlorn.rules.reports.logbook import Logbook, Search, Throw, whole

T = TypeVar("T")

_LINE = 24
_PICTURE = 18
_IN_STRIP = 3
_PAGE = 500  # lines or rolls in the full log. Qt takes half a minute to set 50,000


def news_sketch(title: str, lines: Iterable[LogLine], banners: Banners) -> Sketch:
    """For a card."""
    rows = []
    for line in lines:
        dice = [Dice(line.faces[:8], size=22)] if line.faces else []
        words = down(Words(line.text), *dice, gap=3)
        rows.append(across(*marks(banners, line.player), words, gap=7, top=True))
    return card_of(Words(title, "caption"), *rows)


class LogText(QTextBrowser):
    """Lines with their emblems and dice, scrolled to the newest."""

    def __init__(self) -> None:
        self._banners: Banners = {}
        self._html: Callable[[], str] | None = None
        super().__init__()
        self.setProperty("role", "clear")
        self.setAccessibleName("Log")
        self.document().setDocumentMargin(0)
        self.verticalScrollBar().rangeChanged.connect(self._to_end)

    def show_chapters(
        self, chapters: Sequence[tuple[str, Sequence[LogLine]]], banners: Banners
    ) -> None:
        """Each chapter is a heading, which may be empty, and its lines."""
        bold = whole(*(isolated(banner.name) for banner in banners.values()))

        def html() -> str:
            style, parts = f"color: {current_palette().muted}; margin: 14px 0 2px", []
            for heading, lines in chapters:
                if heading:
                    parts.append(f'<h4 style="{style}">{escape(heading)}</h4>')
                parts += [_paragraph(line, bold) for line in lines]
            return "".join(parts)

        self._show(html, banners)

    def _show(self, html: Callable[[], str], banners: Banners) -> None:
        self._html, self._banners = html, banners
        self.setHtml(html())  # which forgets the pictures, in the colours of the last theme
        self._settle()

    def _settle(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)  # on first showing, Qt scrolls to it
        self._to_end()

    def loadResource(self, type: int, name: QUrl | str) -> QPixmap:
        kind, _, which = QUrl(name).toString().partition(":")
        shown = int(which) if kind == "die" else self._banners.get(which)
        return _pixels(shown, current_palette(), 2 * self.devicePixelRatio())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._html:
            self._show(self._html, self._banners)
        super().changeEvent(event)

    def _to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


@lru_cache(maxsize=64)
def _pixels(shown: int | Banner | None, palette: Palette, ratio: float) -> QPixmap:
    """A die's face or a player's emblem."""
    picture = QPixmap(round(_PICTURE * ratio), round(_PICTURE * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        if isinstance(shown, int):
            draw_die(painter, shown, QRectF(1, 0, 16, 16), palette.text, palette.panel)
        elif shown:
            draw_crest(painter, shown, QRectF(0, 0, 16, 16))
    return picture


def _picture(name: str) -> str:
    return f'<img src="{escape(name)}" width="{_PICTURE}" style="vertical-align: middle">'


def _dice(faces: Iterable[int]) -> str:
    return " ".join(_picture(f"die:{face}") for face in faces)


def _secret(is_secret: bool) -> str:
    return f'<i style="color: {current_palette().accent}">Secret: </i>' if is_secret else ""


def _paragraph(line: LogLine, bold: re.Pattern[str]) -> str:
    pieces = enumerate(bold.split(isolated(line.text)))
    text = "".join(f"<b>{escape(piece)}</b>" if n % 2 else escape(piece) for n, piece in pieces)
    start = _picture(f"emblem:{line.player}") + _secret(not may_see(PUBLIC, line.audience))
    style = f"margin: 0 0 0 {_PICTURE}px; text-indent: -{_PICTURE}px; line-height: {_LINE}px"
    style += "; -qt-line-height-type: fixed"
    return f'<p dir="ltr" style="{style}">{start}{text} {_dice(line.faces)}</p>'


class _LastLines(LogText):
    """It starts at the head of an entry: the oldest that fits whole, or else the newest."""

    def _settle(self) -> None:
        frame = self.document().rootFrame()
        shape = frame.frameFormat()
        shape.setBottomMargin(self.height())  # so that any entry can be scrolled to the top
        frame.setFrameFormat(shape)
        self._to_end()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._to_end()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._to_end()

    def _to_end(self) -> None:
        document = self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        boxes = [document.documentLayout().blockBoundingRect(block) for block in blocks]
        highest = boxes[-1].bottom() - _IN_STRIP * _LINE - _LINE / 2
        first = next((box for box in boxes if box.top() >= highest), boxes[-1])
        self.verticalScrollBar().setValue(round(first.top() - boxes[0].top()))


class LogStrip(QWidget):
    full_log_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[list[LogLine], Banners] | None = None
        self.text = _LastLines()
        self.text.setFixedHeight(_IN_STRIP * _LINE - 2)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        full = button("Open full log", "link", does=self.full_log_wanted)
        caption = tag("Log", "caption")
        caption.setFixedHeight(_LINE + 4)
        self.setLayout(layout := row(caption, self.text, full, gap=16))
        for each in (caption, self.text, full):
            layout.setAlignment(each, Qt.AlignmentFlag.AlignTop)

    def show_view(self, view: View, banners: Banners) -> None:
        lines = view.filed(LogLine, last=_IN_STRIP)
        if self._shown != (lines, banners):
            self._shown = (lines, banners)
            self.text.show_chapters([("", lines)], banners)


class DiceText(LogText):
    """A table of rolls."""

    def show_throws(self, throws: Sequence[Throw], banners: Banners, word: str) -> None:
        def html() -> str:
            heads = (escape(capitalised(word)), "Who", "What for", "Roll", "Faces", "Total", "How")
            muted = current_palette().muted
            head = "".join(f'<th align="left" style="color: {muted}">{each}</th>' for each in heads)
            rows = "".join(f"<tr>{''.join(_cells(throw, word))}</tr>" for throw in throws)
            return f'<table width="100%" cellpadding="3"><tr>{head}</tr>{rows}</table>'

        self._show(html, banners)


def _cells(throw: Throw, word: str) -> Iterator[str]:
    for cell in (
        escape(turn_name(throw.turn, word)),
        _picture(f"emblem:{throw.player}") + escape(isolated(throw.roller)),
        _secret(throw.secret) + escape(isolated(throw.purpose)),
        throw.dice,
        _dice(throw.faces),
        f"<b>{sum(throw.faces)}</b>",
        "Typed in" if throw.typed else "Rolled",
    ):
        yield f'<td dir="ltr" valign="middle">{cell}</td>'


class LogDialog(QDialog):
    def __init__(self, view: View, book: Logbook, banners: Banners, parent: QWidget) -> None:
        super().__init__(parent)
        self._book, self._banners = book, banners
        self._back = 0  # pages, from the latest
        self._phases = {phase.id: phase.title for phase in view.rules.phases}
        self._word = view.rules.turn_word
        self.setWindowTitle("Campaign log")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = LogText()
        self.dice = named("Every die", DiceText())
        self._count = tag("", "muted")
        self._words = named("Find in the log", QLineEdit(placeholderText="Find words"))
        self._words.textChanged.connect(self._show_matches)
        places = book.territories
        self._player = self._filter("Player", {id: each.name for id, each in banners.items()})
        self._territory = self._filter(worded(view, "Territory"), places)
        self._turn = self._filter(
            worded(view, "Turn"), {str(n): turn_name(n, self._word) for n in range(view.turn + 1)}
        )
        if not places:
            self._territory.hide()
        tabs = self._lines_tab, self._dice_tab = button("Log"), button("Dice", icon="dice-multiple")
        close = button("Close", does=self.accept)
        self._earlier = button("Earlier", icon="chevron-up", does=lambda: self._show_page(1))
        self._later = button("Later", icon="chevron-down", does=lambda: self._show_page(-1))
        for each in (*tabs, self._earlier, self._later, close):
            each.setAutoDefault(False)
        for tab in tabs:
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
            tab.clicked.connect(self._show_matches)
        filters = row(self._words, self._player, self._territory, self._turn, grows=self._words)
        head = row(tag("Campaign log", "heading"), None, *tabs)
        foot = row(self._count, None, self._earlier, self._later, close)
        self.setLayout(column(head, filters, self.text, self.dice, foot, margins=(20, 18, 20, 18)))
        size_within_screen(self, 820, 620)
        self._lines_tab.setChecked(True)
        self._words.setFocus()
        self._show_matches()

    def _filter(self, name: str, choices: Mapping[str, str]) -> QComboBox:
        box = named(name, QComboBox())
        for id, text in {"": f"Any {name.lower()}", **choices}.items():
            box.addItem(shortened(text), id)
        box.currentIndexChanged.connect(self._show_matches)
        return box

    def _show_matches(self) -> None:
        self._show_page(-self._back)

    def _show_page(self, further_back: int) -> None:
        self._back += further_back
        turn, dice = self._turn.currentData(), self._dice_tab.isChecked()
        search = Search(
            words=self._words.text(),
            player=self._player.currentData(),
            territory=self._territory.currentData(),
            turn=int(turn) if turn else None,
        )
        self.text.setVisible(not dice)
        self.dice.setVisible(dice)
        if dice:
            self._show_throws(self._book.throws(search))
        else:
            self._show_lines(self._book.lines(search))

    def _page_of(self, matches: Sequence[T]) -> Sequence[T]:
        end = len(matches) - self._back * _PAGE
        for each, leads_on in ((self._earlier, end > _PAGE), (self._later, self._back > 0)):
            each.setVisible(len(matches) > _PAGE)
            each.setEnabled(leads_on)
        return matches[max(0, end - _PAGE) : end]

    def _show_lines(self, lines: Sequence[LogLine]) -> None:
        runs = groupby(self._page_of(lines), self._heading)
        chapters = [(heading, list(run)) for heading, run in runs]
        self.text.show_chapters(chapters or [("No line matches.", [])], self._banners)
        self._count.setText(count(len(lines), "line"))

    def _show_throws(self, throws: Sequence[Throw]) -> None:
        self.dice.show_throws(self._page_of(throws), self._banners, self._word)
        dice = [throw.typed for throw in throws for _ in throw.faces]
        how = f"{dice.count(False):,} rolled by Forlorn, {dice.count(True):,} typed in"
        self._count.setText(f"{count(len(dice), 'die', 'dice')}: {how}")

    def _heading(self, line: LogLine) -> str:
        turn = turn_name(line.turn, self._word)
        return f"{turn} · {self._phases[line.phase]}" if line.phase in self._phases else turn
