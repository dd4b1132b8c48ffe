"""The file behind the draft: opening, saving, and not losing work."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtWidgets import QFileDialog, QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.widgets.folders import (
    choose_place,
    data_folder,
    documents_folder,
    fresh_path,
)
from forlorn.app.desktop.widgets.messages import confirm, may_drop_changes, show_error
from forlorn.campaign.errors import Refusal
from forlorn.resources.disk import WriteError, write_file, write_files
from forlorn.rules.custom.checks.review import problems_in
from forlorn.rules.custom.drafting.draft import Draft
from forlorn.rules.custom.files import definition_text, parse_definition
from forlorn.rules.custom.schema.definition import Definition

_KIND, _SUFFIX = "Campaign rules", ".toml"


def unsaved_work() -> list[Path]:
    """What a crash or a power cut left behind."""
    return sorted(_spares().glob(f"*{_SUFFIX}"))


class Document:
    def __init__(self, window: QWidget, bench: Bench) -> None:
        self._window, self._bench = window, bench
        self.path: Path | None = None  # never a template
        self.spare = _new_spare()

    def begin(self, definition: Definition, text: str = "", path: Path | None = None) -> bool:
        if not self.may_discard():
            return False
        draft = Draft(definition, text, self._bench.draft.played)
        self.path, self.spare = path, _new_spare()
        if path and path.parent == _spares():
            self.path, self.spare = None, path
            draft.mark_saved(False)
        self._bench.load(draft)
        return True

    def choose(self) -> None:
        folder = str(self.path.parent if self.path else documents_folder())
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", folder, f"{_KIND} (*{_SUFFIX})")
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        # First, since saving may change the very file that is to be opened.
        if path == self.path and self._bench.draft.modified:
            if not self.may_discard():
                return
            self._bench.draft.mark_saved()
        text = ""
        try:
            definition = parse_definition(text := definition_text(path))
        except Refusal as refusal:
            faults = "\n\n".join(map(str, problems_in(text)[:5])) if text else str(refusal)
            show_error(self._window, f"{path.name} cannot be opened", faults)
        else:
            self.begin(definition, text, path)

    def save(self) -> bool:
        if self.path and self._bench.draft.loses_comments:
            text = f"{self.path.name} has comments, which the designer cannot keep."
            return confirm(self._window, "Save a new file?", text, "Save as…") and self.save_as()
        return self._write(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        folder = self.path.parent if self.path else documents_folder()
        name = fresh_path(folder, self._bench.definition.title, _SUFFIX).name
        path = choose_place(self._window, "Save the rules", _KIND, name, folder)
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        """Asks first, if there are edits that are not saved."""
        draft = self._bench.draft
        agreed = not draft.modified or may_drop_changes(
            self._window, draft.definition.title, self.save
        )
        if agreed:
            self._drop_spare()
        return agreed

    def keep_spare(self) -> None:
        draft = self._bench.draft
        if draft.modified:
            with suppress(WriteError):  # closing still asks, and Save says what is wrong
                write_files(self.spare.parent, {self.spare.name: draft.text().encode()})
        else:
            self._drop_spare()

    def _drop_spare(self) -> None:
        with suppress(OSError):
            self.spare.unlink()

    def _write(self, path: Path) -> bool:
        draft = self._bench.draft
        try:
            write_file(path, draft.text().encode())
        except WriteError as error:
            show_error(self._window, "The rules were not saved", str(error))
            return False
        self.path = path
        draft.mark_written()
        self._drop_spare()
        self._bench.edited.emit()
        return True


def _spares() -> Path:
    return data_folder() / "Unsaved rules"


def _new_spare() -> Path:
    return _spares() / f"{uuid4().hex}{_SUFFIX}"
