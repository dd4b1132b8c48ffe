"""Pages as a PDF or on a printer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from forlorn.app.printing.kit.page import Page, Paper
from forlorn.campaign.errors import CampaignError
from forlorn.map.progress import report

_RESOLUTION = 96  # of coordinates only: the output is vector


def pdf_bytes(pages: Iterable[Page], paper: Paper, title: str, creator: str) -> bytes:
    """Each page is drawn as it is taken, so a generator can show progress."""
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
    _paint(writer, chain([first], pages))
    return bytes(buffer.data().data())


def print_documents(printer: QPrinter, documents: Iterable[Sequence[Page]]) -> None:
    """Print them as one job, in which no two documents share a sheet."""
    printer.setFullPage(True)
    two_sided = printer.duplex() != QPrinter.DuplexMode.DuplexNone
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()

    def sides() -> Iterator[Page | None]:
        for pages in documents:
            yield from (_fronts_and_backs(pages) if two_sided else [*pages]) * copies

    _paint(printer, sides())


def _fronts_and_backs(pages: Sequence[Page]) -> list[Page | None]:
    sides: list[Page | None] = []
    for page in pages:
        if page.one_sided and len(sides) % 2:
            sides.append(None)
        sides += [page, None] if page.one_sided else [page]
    return sides + [None] * (len(sides) % 2)


def _paint(device: QPdfWriter | QPrinter, sides: Iterable[Page | None]) -> None:
    # Qt scales a font's letter spacing by the device's resolution, though not its pixel size.
    device.setResolution(_RESOLUTION)
    painter = QPainter()
    printed = painter.begin(device)
    if printed:
        try:
            for index, page in enumerate(sides):
                printed = printed and (index == 0 or device.newPage())
                if printed and page:
                    report()
                    _paint_side(painter, page, device.width(), device.height())
                    report()
        finally:
            printed = painter.end() and printed
    if not printed:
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
