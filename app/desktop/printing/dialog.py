"""The one place to preview, print and save the turn pack."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QLocale, QSettings, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QStackedWidget, QWidget

from forlorn.app.desktop.printing.checklist import Checklist
from forlorn.app.desktop.printing.preview import Preview
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import column, frame, row, size_within_screen, tab_in_order
from forlorn.app.desktop.widgets.messages import confirm, run, show_error
from forlorn.app.desktop.widgets.progress import unless_cancelled, working
from forlorn.app.desktop.widgets.text import Line, breakable, button, label, named, tag
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.output import print_documents
from forlorn.app.printing.pack import MAKING, Document, Pack, contents, print_runs
from forlorn.app.web.links import invitations
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.records import PUBLIC, may_see
from forlorn.map.progress import Cancelled, tracked
from forlorn.resources.disk import WriteError
from forlorn.rules import reports
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import count

_PAPER_SETTING, _INK_SETTING, _SHEETS_SETTING = "printing/paper", "printing/ink", "printing/sheets"
_INKS = {"black": "Black and white", "colour": "Colour"}
_SHEETS = {"0": "As large as it must be", "1": "One sheet"} | {
    str(most): f"Up to {most} sheets" for most in (2, 4, 6, 9, 16)
}


class PackDialog(QDialog):
    """`seat` is who is at the screen. Any use of a page that they may not see is logged."""

    def __init__(
        self,
        campaign: Campaign,
        parent: QWidget | None = None,
        seat: str = PUBLIC,
        pack: Pack | None = None,
    ) -> None:
        super().__init__(parent)
        self._campaign, self._seat = campaign, seat
        self.ink_box = _remembered("Ink", _INK_SETTING, _INKS)
        self.sheets_box = _remembered("Wall map", _SHEETS_SETTING, _SHEETS)
        self._choices = (
            [] if pack else [self.ink_box, self.sheets_box][: 1 + bool(campaign.rules.map)]
        )
        self._pack = pack or self._turn_pack()
        self._looked_at: set[str] = set()
        self._folder = campaign.path.parent if campaign.path else Path.home()
        self.setWindowTitle(worded(campaign.view(), self._pack.title))
        size_within_screen(self, 1180, 690)

        self.checklist = Checklist(self._pack.documents)
        self.paper_box = paper_choice()
        self.preview = Preview()
        self.reveal_button = button("Show it, and log the look", icon="eye", does=self._reveal)
        self.save_button = button("Save PDFs…", icon="folder-download-outline")
        self.print_button = button("Print…", "primary", "printer", does=self._choose_printer)
        self.status = Line(role="muted")
        self._open_button = button("Open the folder", "link", does=self._open_folder)
        self._hidden_title = label("", "heading")
        self._curtain = self._make_curtain()
        self._stage = QStackedWidget()
        self._lay_out()

        self.checklist.setCurrentRow([*map(self._is_private, self._pack.documents)].index(False))
        self.checklist.currentRowChanged.connect(self._show_current)
        self.checklist.itemChanged.connect(self._count_ticks)
        self.paper_box.currentIndexChanged.connect(self._change_paper)
        for box in self._choices:
            box.currentIndexChanged.connect(self._remake)
        self.save_button.clicked.connect(self._choose_folder)
        self._show_current()
        self._count_ticks()

    @property
    def paper(self) -> Paper:
        return Paper(self.paper_box.currentData())

    def save_to(self, parent: Path) -> None:
        """Write the ticked documents, in the pack's own folder."""
        documents, folder = self.checklist.ticked(), self._pack.folder_in(parent)
        with self._attempt("The pack was not saved", "Cancelled. Nothing was saved."):
            with working(self):
                made = contents(documents, self.paper)
            files = {self._pack.place_of(each): made[each] for each in documents}
            self._log_look(documents, ", to save as PDF")
            self._pack.save(folder, files)
            self._folder = folder
            self.status.setText(f"Saved {count(len(files), 'file')} in {folder}")
            self._open_button.show()

    def print_on(self, printer: QPrinter) -> None:
        """Print the ticked documents that have pages."""
        documents = self._printable()
        with self._attempt("The pack was not printed", "Cancelled. The first pages may yet print."):
            self._log_look(documents, ", to print")
            with working(self):
                print_documents(printer, print_runs(tracked(documents, MAKING), self.paper))
            self.status.setText(f"Sent {count(len(documents), 'document')} to the printer")

    def _turn_pack(self) -> Pack:
        colour, sheets = self.ink_box.currentData() == "colour", int(self.sheets_box.currentData())
        return Pack(self._campaign, invitations(self._campaign), colour=colour, sheets=sheets)

    def _remake(self) -> None:
        if not (pack := unless_cancelled(self, self._turn_pack)):
            self.reject()  # its pages are no longer those that its boxes describe
            return
        self._pack = pack
        self.checklist.fill(self._pack.documents)
        self._show_current()
        self._count_ticks()

    def _lay_out(self) -> None:
        heading = reports.heading(self._campaign.view())
        every = button("All", "link", does=self.checklist.tick_all)
        one = button("Only this one", "link", does=self.checklist.tick_only_current)
        close = button("Close", does=self.reject)
        boxes = (self.paper_box, *self._choices)
        for box in boxes:
            box.setFixedWidth(220)
        side = frame(
            column(
                label(self.windowTitle(), "title"),
                label(f"{heading.turn} · {heading.phase}", "muted"),
                row(tag("Include", "caption"), None, every, one, margins=(0, 8, 0, 0)),
                self.checklist,
                *(row(tag(box.accessibleName()), None, box) for box in boxes),
                label(
                    "Printing or saving private pages puts a line in the log, for all to see.",
                    "small",
                ),
            ),
            width=310,
        )
        self._stage.addWidget(self.preview)
        self._stage.addWidget(self._curtain)
        actions = row(
            self.status, self._open_button, None, close, self.save_button, self.print_button
        )
        whole = column(row(side, self._stage, gap=18), actions, gap=14, margins=(20, 16, 20, 16))
        self.setLayout(whole)
        self._open_button.hide()
        self.print_button.setDefault(True)
        tab_in_order(side, self._stage, self._open_button, close, self.save_button)
        self.setTabOrder(self.save_button, self.print_button)
        self.checklist.setFocus()

    def _make_curtain(self) -> QWidget:
        warning = label(
            "This page holds players’ secrets.\nIf you look, the log will tell everyone.", "muted"
        )
        for words in (self._hidden_title, warning):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        lock = row(None, icon_glyph("lock-outline", "accent", 44), None)
        middle = (lock, self._hidden_title, warning, row(None, self.reveal_button, None))
        return frame(column(None, *middle, None, gap=14, margins=(40, 0, 40, 0)), "backdrop")

    def _is_private(self, document: Document) -> bool:
        return not may_see(self._seat, document.audience)

    def _printable(self) -> list[Document]:
        return [document for document in self.checklist.ticked() if document.pages]

    def _show_current(self) -> None:
        document = self.checklist.current
        if self._is_private(document) and document.file_name not in self._looked_at:
            self._hidden_title.setText(breakable(document.title))
            self._stage.setCurrentWidget(self._curtain)
        else:
            self.preview.show_document(document, self.paper)
            self._stage.setCurrentWidget(self.preview)

    def _reveal(self) -> None:
        document = self.checklist.current
        with self._attempt("The look could not be logged"):
            self._log_look([document])
            self._looked_at.add(document.file_name)
            self._show_current()
            self.checklist.setFocus()

    def _log_look(self, documents: Sequence[Document], purpose: str = "") -> None:
        if private := [document for document in documents if self._is_private(document)]:
            several = f"{len(private)} private documents of the pack"
            self._campaign.look((several if private[1:] else f"“{private[0].title}”") + purpose)

    def _count_ticks(self) -> None:
        ticked = self.checklist.ticked()
        self.save_button.setEnabled(bool(ticked))
        self.print_button.setEnabled(bool(self._printable()))
        self.status.setText(
            f"{len(ticked)} of {count(len(self._pack.documents), 'document')} ticked"
        )
        self._open_button.hide()

    def _change_paper(self) -> None:
        QSettings().setValue(_PAPER_SETTING, self.paper.value)
        self._show_current()

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Save the pack in", str(self._folder)):
            self._save_after_asking(Path(folder))

    def _choose_printer(self) -> None:
        if not QPrinterInfo.availablePrinterNames():
            advice = "Add one in this computer’s settings, or save PDFs and print those elsewhere."
            show_error(self, "There is no printer", advice)
            return
        printer = QPrinter()
        printer.setDocName(f"Forlorn: {self.windowTitle()}")
        printer.setPageSize(self.paper.page_size)
        if self._choices:
            modes, colour = QPrinter.ColorMode, self.ink_box.currentData() == "colour"
            printer.setColorMode(modes.Color if colour else modes.GrayScale)
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
        chooser = QPrintDialog(printer, self)
        chooser.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        # Saving is the way to a file, and it takes care never to overwrite a campaign.
        chooser.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
        if run(chooser):
            self.print_on(printer)

    def _save_after_asking(self, parent: Path) -> None:
        folder = self._pack.folder_in(parent)
        names = map(self._pack.place_of, self.checklist.ticked())
        taken = [name for name in names if (folder / name).exists()]
        there = f"{', '.join(taken[:6])}{' and more' if taken[6:] else ''}"
        if not taken or confirm(
            self,
            f"Replace {count(len(taken), 'file')}?",
            f"Already in {folder.name}: {there}",
            "Replace",
        ):
            self.save_to(parent)

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder))

    @contextmanager
    def _attempt(self, failure: str, if_cancelled: str = "") -> Iterator[None]:
        self._open_button.hide()
        try:
            yield
        except Cancelled:
            self.status.setText(if_cancelled)
        except (CampaignError, WriteError) as error:
            show_error(self, failure, str(error))


def _remembered(name: str, setting: str, choices: Mapping[str, str]) -> QComboBox:
    box = named(name, QComboBox())
    for value, words in choices.items():
        box.addItem(words, value)
    box.setCurrentIndex(max(0, box.findData(QSettings().value(setting))))
    box.currentIndexChanged.connect(lambda row: QSettings().setValue(setting, [*choices][row]))
    return box


def paper_choice() -> QComboBox:
    box = named("Paper", QComboBox())
    for paper in Paper:
        box.addItem(paper.value.title(), paper.value)
    american = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    usual = Paper.LETTER if american else Paper.A4
    box.setCurrentIndex(max(0, box.findData(QSettings().value(_PAPER_SETTING, usual.value))))
    return box
