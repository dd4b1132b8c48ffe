"""A document on screen, as it will print."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QStackedWidget, QWidget

from forlorn.app.desktop.widgets.layout import column, frame
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import named
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.pack import Document


class Preview(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self._scroll = named("Preview", QScrollArea(widgetResizable=True))
        # A bar that came and went would change the pages' width, and so their height, for ever.
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._text = named("Preview", QPlainTextEdit(readOnly=True))
        self.addWidget(self._scroll)
        self.addWidget(self._text)

    def show_document(self, document: Document, paper: Paper) -> None:
        if document.pages:
            self._show_sheets([Sheet(page) for page in document.pages(paper)])
        elif document.picture:
            picture = unless_cancelled(self, document.picture)
            self._show_sheets([] if picture is None else [Sheet(QPixmap.fromImage(picture))])
        else:
            self._text.setPlainText(document.content(paper).decode())
            self.setCurrentWidget(self._text)

    def _show_sheets(self, sheets: Sequence[QWidget]) -> None:
        pile = column(*sheets, None, gap=16, margins=(16, 16, 16, 16))
        self._scroll.setWidget(frame(pile, "backdrop"))
        self.setCurrentWidget(self._scroll)


class Sheet(QWidget):
    """A page or a picture at the width it is given. It is drawn once, so scrolling is smooth."""

    def __init__(self, source: Page | QPixmap) -> None:
        super().__init__()
        self._source = source
        shape = source.size if isinstance(source, Page) else source.size()
        self._aspect = shape.height() / shape.width()
        self._drawn = QPixmap()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return round(width * self._aspect)

    def paintEvent(self, event: QPaintEvent) -> None:
        pixels = self.size() * self.devicePixelRatioF()
        if self._drawn.size() != pixels:
            self._drawn = self._draw(pixels)
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), self._drawn)

    def _draw(self, pixels: QSize) -> QPixmap:
        if isinstance(self._source, QPixmap):
            return self._source.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        paper = QPixmap(pixels)
        paper.fill(Qt.GlobalColor.white)
        with QPainter(paper) as painter:
            self._source.paint(painter, QRectF(paper.rect()))
        return paper
