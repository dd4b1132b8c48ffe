from dataclasses import replace

import pytest
from PySide6.QtPrintSupport import QPrinter

from forlorn.app.printing.kit.page import Paper, Stationery
from forlorn.app.printing.kit.text import Text
from forlorn.app.printing.output import print_documents
from tests.app.printing.reading import opened, strays, texts


def document(name, pages, landscape=False):
    sheet = Stationery(Paper.A4, lambda _: Text(name), "", landscape=landscape)
    return sheet.pages([Text("words")] * pages)


class Printer(QPrinter):
    """Prints to a file, but claims the duplex mode that a real printer would have."""

    def __init__(self, path, mode):
        super().__init__()
        self.setOutputFileName(str(path))
        self.duplex = lambda: mode


@pytest.mark.parametrize(
    ("mode", "sides"),
    [
        (QPrinter.DuplexMode.DuplexLongSide, ["A", "A", "A", "", "B", "B", "C", ""]),
        (QPrinter.DuplexMode.DuplexNone, ["A", "A", "A", "B", "B", "C"]),
    ],
)
def test_no_two_documents_share_a_sheet(tmp_path, mode, sides):
    documents = [document("A", 3), document("B", 2), document("C", 1)]
    print_documents(Printer(tmp_path / "job.pdf", mode), documents)
    assert [side[:1] for side in texts(opened(tmp_path / "job.pdf"))] == sides


def test_a_page_to_be_cut_up_has_nothing_on_its_back(tmp_path):
    pages = document("A", 1) + [replace(page, one_sided=True) for page in document("B", 2)]
    print_documents(Printer(tmp_path / "job.pdf", QPrinter.DuplexMode.DuplexLongSide), [pages])
    assert [side[:1] for side in texts(opened(tmp_path / "job.pdf"))] == ["A", "", "B", "", "B", ""]


def test_a_landscape_page_is_turned_to_fit_the_paper(tmp_path):
    printer = Printer(tmp_path / "job.pdf", QPrinter.DuplexMode.DuplexNone)
    print_documents(printer, [document("Sideways", 1, landscape=True)])
    pdf = opened(tmp_path / "job.pdf")
    letters = pdf[0].get_textpage()
    first, later = letters.get_charbox(0), letters.get_charbox(7)
    assert abs(later[1] - first[1]) > abs(later[0] - first[0])
    assert strays(pdf) == []
