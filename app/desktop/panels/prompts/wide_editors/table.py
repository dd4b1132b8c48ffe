"""Type a table in, or import one and correct it before it is taken."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QLayout, QSizePolicy, QStackedWidget, QWidget

from forlorn.app.desktop.panels.prompts.wide_editors.dialog import (
    Draft,
    WideDialog,
    WideEditor,
    fault_lines,
)
from forlorn.app.desktop.panels.prompts.wide_editors.sheet import Sheet
from forlorn.app.desktop.widgets.layout import (
    Item,
    Scroll,
    card,
    column,
    refill,
    row,
    size_within_screen,
)
from forlorn.app.desktop.widgets.text import button, label, shortened
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.prompts import Imported, Rows, Table, Tally
from forlorn.rules.mechanics.words import capitalised, count

_MOST_REMARKS = 4
_WARNINGS_HEIGHT = 140  # more of them scroll, to leave room for the sheet


class TableEditor(WideEditor[Table]):
    icon = "table-edit"

    def build(self) -> QLayout:
        self._draft: Draft[Rows] = Draft(list(self.field.default or ()))
        self._draft.changed.connect(self.changed)
        self.setAcceptDrops(bool(self.field.importer))
        return super().build()

    def value(self) -> Rows | None:
        return self._draft.value if self._draft.value or not self.field.fewest else None

    def summary(self) -> list[Item]:
        if not self._draft.value:
            ways = "Type it in, import it, or drop a file here."
            return [label(ways if self.field.importer else "Empty. Click to fill it in.", "small")]
        tally = _tally(self.field, self._draft.value)
        faults = [f"{len(tally.faults)} to put right"] if tally.faults else []
        return [label(tally.total), *fault_lines(faults)]

    def dialog(self) -> "TableDialog":
        return TableDialog(self.field, self._draft, self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _welcome(event)

    def dropEvent(self, event: QDropEvent) -> None:
        dialog = self.dialog()
        dialog.open()
        dialog.dropEvent(event)


class TableDialog(WideDialog):
    """An import is shown in a sheet of its own, and changes nothing until it is taken."""

    def __init__(self, field: Table, draft: Draft[Rows], parent: QWidget) -> None:
        super().__init__(field, parent)
        self._field, self._draft = field, draft
        self.sheet = self._own = Sheet(field, draft)
        self._sheets = QStackedWidget()
        self._sheets.addWidget(self.sheet)
        self._notice, self._faults, self._error = column(), column(gap=2), column()
        self._undo = self.tool("Undo", "undo", lambda: self.sheet.rows.draft.undo(), "Ctrl+Z")
        tools = [self._undo, self.tool("Duplicate", "content-duplicate", self._duplicate, "Ctrl+D")]
        if field.importer:
            self.setAcceptDrops(True)
            tools.append(self.tool("Paste a list", "content-paste", self._paste))
            QShortcut(QKeySequence.StandardKey.Paste, self, self._paste_anything)
            choose = self.tool("Import a file…", "file-import-outline", self._choose_file, "Ctrl+O")
            tools.append(choose)
        advice = f"{field.help} {field.importer.help if field.importer else ''}".strip()
        self._advice = label(advice, "muted")
        self.arrange(
            tools,
            self._advice,
            self._error,
            self._notice,
            self._sheets,
            self._faults,
            hint="Tab goes across and Enter goes down. Select several cells to type into them all.",
        )
        self._advice.setVisible(bool(advice))
        draft.changed.connect(self._show_tally)
        self._show_tally()
        size_within_screen(self, 960, 720)
        self.sheet.setFocus()

    def done(self, result: int) -> None:
        self.sheet.finish_typing()
        super().done(result)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _welcome(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _welcome(event)
        self._take_in(event.mimeData())

    def _duplicate(self) -> None:
        self.sheet.rows.duplicate(self.sheet.chosen_rows())

    def _choose_file(self) -> None:
        importer = self._field.importer
        assert importer
        patterns = " ".join(f"*{suffix}" for suffix in importer.suffixes)
        kinds = f"{importer.what} ({patterns});;All files (*)"
        chooser = QFileDialog(self, "Import a file", "", kinds)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.fileSelected.connect(self._import_file)
        chooser.open()

    def _paste(self) -> None:
        self._take_in(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _paste_anything(self) -> None:
        """A word or two go into the current cell. Anything more is a list."""
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        text = data.text().strip()
        if text and not data.hasUrls() and "\n" not in text and "\t" not in text and len(text) < 99:
            self.sheet.put(text)
        else:
            self._take_in(data)

    def _take_in(self, data: QMimeData) -> None:
        assert self._field.importer
        if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self._import_file(files[0])
        else:
            self._import(partial(self._field.importer.from_text, data.text()))

    def _import_file(self, name: str) -> None:
        assert self._field.importer
        self._import(partial(self._field.importer.from_file, Path(name)))

    def _import(self, read: Callable[[], Imported]) -> None:
        self.sheet.finish_typing()
        try:
            imported = read()
        except CampaignError as error:
            refill(self._error, *fault_lines([f"Nothing was imported. {error}"]))
            return
        self._end_preview()
        preview: Draft[Rows] = Draft(list(imported.rows))
        preview.changed.connect(self._show_tally)
        self._switch_to(Sheet(self._field, preview))
        refill(self._notice, self._preview_card(imported))

    def _preview_card(self, imported: Imported) -> QWidget:
        have = bool(self._draft.value)
        take = button("Replace mine" if have else "Use this list", "primary", "check-bold")
        take.clicked.connect(partial(self._take_preview, ()))
        add = button("Add to mine", does=partial(self._take_preview, self._draft.value))
        discard = button("Discard", does=self._end_preview)
        title = f"Preview of “{shortened(imported.title, 60)}”" if imported.title else "Preview"
        words = column(
            label(title, "strong"), label("Correct any cell, then take the list.", "small"), gap=0
        )
        head = row(words, discard, *([add] if have else []), take, gap=6, grows=words)
        if not imported.warnings:
            return card(head, role="notice")
        warnings = Scroll(gap=4, keep=_WARNINGS_HEIGHT)
        warnings.fill(*fault_lines(imported.warnings, "accent"))
        warnings.setMaximumHeight(_WARNINGS_HEIGHT)
        warnings.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        return card(head, warnings, role="notice")

    def _take_preview(self, kept: Rows, *_: object) -> None:
        self.sheet.finish_typing()
        self._draft.set([*kept, *self.sheet.rows.rows])
        self._end_preview()

    def _end_preview(self) -> None:
        refill(self._error)
        refill(self._notice)
        if (preview := self.sheet) is not self._own:
            self._switch_to(self._own)
            self._sheets.removeWidget(preview)
            preview.deleteLater()

    def _switch_to(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._sheets.setCurrentIndex(0 if sheet is self._own else self._sheets.addWidget(sheet))
        self.done_button.setEnabled(sheet is self._own)
        self._advice.setVisible(sheet is self._own and bool(self._advice.text()))
        self._show_tally()
        sheet.setFocus()

    def _show_tally(self) -> None:
        draft = self.sheet.rows.draft
        tally = _tally(self._field, draft.value)
        self.total.setText(tally.total)
        refill(self._faults, *fault_lines(_some(list(tally.faults))))
        self._undo.setEnabled(bool(draft.earlier))


def _tally(field: Table, rows: Rows) -> Tally:
    """The rule's word on the rows that are whole, after what is wrong with the others."""
    sound, faults = [], []
    for number, each in enumerate(rows, 1):
        try:
            sound.append(field.check_row(number, each))
        except Refusal as refusal:
            faults.append(capitalised(str(refusal)))
    if len(rows) > field.most:
        faults.append(f"There is room for {count(field.most, field.noun)}.")
    tally = field.tally(sound)
    return Tally(tally.total or count(len(rows), field.noun), (*faults, *tally.faults))


def _some(remarks: list[str]) -> list[str]:
    """The rest run on in the last line, so that they leave room for the sheet."""
    first, rest = remarks[: _MOST_REMARKS - 1], remarks[_MOST_REMARKS - 1 :]
    return [*first, shortened(" ".join(rest), 380)] if rest else first


def _welcome(event: QDropEvent) -> None:
    if event.mimeData().hasUrls() or event.mimeData().hasText():
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
        event.accept()
