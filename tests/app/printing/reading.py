"""Reading PDFs back."""

import pypdfium2

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.output import pdf_bytes


def opened(source):
    return pypdfium2.PdfDocument(source if isinstance(source, bytes) else source.read_bytes())


def printed(pages, paper=Paper.A4):
    return opened(pdf_bytes(pages, paper, "Test", "Test"))


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def text(pdf):
    return " ".join(texts(pdf))


def strays(pdf):
    """Letters that lie in a printer's unprintable border, or off the paper."""
    found = []
    for page in pdf:
        (width, height), letters = page.get_size(), page.get_textpage()
        for index in range(letters.count_rects()):
            left, bottom, right, top = letters.get_rect(index)
            if min(left, bottom, width - right, height - top) < 18:
                found.append(letters.get_text_bounded(left, bottom, right, top))
    return found
