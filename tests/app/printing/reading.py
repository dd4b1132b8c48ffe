"""Reading PDFs back."""

import math

import numpy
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


def smallest_type(pdf):
    """The size in points of the smallest lettering, as it lands on the paper."""
    return min(
        each.get_font_size() * math.hypot(*each.get_matrix().get()[:2])
        for page in pdf
        for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    )


def is_coloured(pdf):
    """Has its first page any ink but black?"""
    pixels = pdf[0].render(scale=0.5).to_numpy()[..., :3]
    return bool(numpy.ptp(pixels, axis=2).max() > 24)
