"""Pages as a PDF or on a printer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

import shiboken6
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from forlorn.app.printing.kit.page import Page, Paper
from forlorn.campaign.errors import CampaignError
from forlorn.map.progress import report

_RESOLUTION = 96  # of coordinates only: the output is vector


def pdf_bytes(pages: Iterable[Page], paper: Paper, title: str, creator: str) -> bytes:
    """Each page is drawn as it is taken, so a generator can show progress."""
    with open_pdf(pages, paper, title, creator) as buffer:
        pass
    return bytes(buffer.data().data())


@contextmanager
def open_pdf(pages: Iterable[Page], paper: Paper, title: str, creator: str) -> Iterator[QBuffer]:
    """Drawn on entering. On leaving, Qt embeds its fonts and compresses it, and it is whole."""
    pages = iter(pages)
    first = next(pages)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(creator)
    ways = QPageLayout.Orientation
    way = ways.Landscape if first.landscape else ways.Portrait
    writer.setPageLayout(QPageLayout(paper.page_size, way, QMarginsF()))
    painter = QPainter()
    try:
        _paint(painter, writer, chain([first], pages))
        yield buffer
    finally:
        shiboken6.delete(painter)  # which ends it as `end` does, but lets other threads run


def print_documents(printer: QPrinter, documents: Iterable[Sequence[Page]]) -> None:
    """Print them as one job, in which no two documents share a sheet."""
    printer.setFullPage(True)
    two_sided = printer.duplex() != QPrinter.DuplexMode.DuplexNone
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()

    def sides() -> Iterator[Page | None]:
        for pages in documents:
            yield from (_fronts_and_backs(pages) if two_sided else [*pages]) * copies

    painter = QPainter()
    try:
        _paint(painter, printer, sides())
    finally:
        taken = painter.isActive() and painter.end()
    _check(taken)


def _fronts_and_backs(pages: Sequence[Page]) -> list[Page | None]:
    sides: list[Page | None] = []
    for page in pages:
        if page.one_sided and len(sides) % 2:
            sides.append(None)
        sides += [page, None] if page.one_sided else [page]
    return sides + [None] * (len(sides) % 2)


def _paint(painter: QPainter, device: QPdfWriter | QPrinter, sides: Iterable[Page | None]) -> None:
    # Qt scales a font's letter spacing by the device's resolution, though not its pixel size.
    device.setResolution(_RESOLUTION)
    _check(painter.begin(device))
    for index, page in enumerate(sides):
        _check(index == 0 or device.newPage())
        if page:
            report()
            _paint_side(painter, page, device.width(), device.height())
            report()


def _check(taken: bool) -> None:
    if not taken:
        raise CampaignError(
            "The printer did not take the job. Check that it is switched on and connected, "
            "or save PDFs and print those."
        )


def _paint_side(painter: QPainter, page: Page, width: int, height: int) -> None:
    painter.save()
    # Turning the page is surer than asking a driver to turn the paper in mid-job.
    if page.landscape != (width > height):
        painter.translate(0, height)
        painter.rotate(-90)
        width, height = height, width
    page.paint(painter, QRectF(0, 0, width, height))
    painter.restore()
