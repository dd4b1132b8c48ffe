"""The file behind the map in hand: opening, saving, and not losing work."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.map_dialogs.generating import ask_for_generated
from forlorn.app.desktop.map_dialogs.importing import choose_map_file, open_map_file
from forlorn.app.desktop.widgets.folders import documents_folder, fresh_path
from forlorn.app.desktop.widgets.messages import confirm, may_drop_changes, show_error
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.editing.draft import blank_map
from forlorn.map.files import MapError, finished_map, read_map, read_text, table_of, write_map
from forlorn.map.importing import is_foreign, title_from
from forlorn.map.model import Map
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS

SUFFIX = ".toml"


class Document:
    def __init__(self, window: QWidget, bench: Bench) -> None:
        self._window, self._bench = window, bench
        self.path: Path | None = None  # never a shipped map, nor another program's file

    def new(self) -> None:
        if self.may_discard():
            self.path = None
            self._bench.rules = self._rules_for_a_new_map()
            self._bench.load(blank_map())

    def choose(self) -> None:
        if path := choose_map_file(self._window):
            self.open(path)

    def open(self, path: Path) -> None:
        try:
            map = open_map_file(self._window, path, self._bench.players)
            own = not is_foreign(read_text(path))
        except MapError as error:
            show_error(self._window, "That map cannot be opened", str(error))
        else:
            self._take(map, path if own else None, kept=own)

    def open_shipped(self, name: str) -> None:
        bench = self._bench
        if self._take(read_map(name), None, kept=True) and bench.rules.map != name:
            theirs = (rules for rules in RULE_SETS.values() if rules.map == name)
            bench.check_against(next(theirs, bench.rules), bench.players)

    def generate(self) -> None:
        bench, rules = self._bench, self._rules_for_a_new_map()
        map = ask_for_generated(self._window, rules, bench.players)
        if self._take(map, None, kept=False) and rules is not bench.rules:
            bench.check_against(rules, bench.players)

    def finished(self, failure: str) -> Map | None:
        """The map as it would be saved, or None once `failure` has been explained."""
        try:
            table = self._bench.draft.table()
            return unless_cancelled(self._window, lambda: finished_map(table))
        except MapError as error:
            show_error(self._window, failure, str(error))
            return None

    def save(self) -> bool:
        return self._write(self.path)

    def save_as(self) -> bool:
        return self._write(None)

    def may_discard(self) -> bool:
        """Asks first, if there are edits that are not saved."""
        draft = self._bench.draft
        return not draft.modified or may_drop_changes(self._window, draft.head.name, self.save)

    def ask_path(self, title: str, kind: str, suffix: str) -> Path | None:
        folder = self.path.parent if self.path else documents_folder()
        usual = self.path or fresh_path(folder, self._bench.draft.head.name)
        name, _ = QFileDialog.getSaveFileName(
            self._window, title, str(usual.with_suffix(suffix)), f"{kind} (*{suffix})"
        )
        if not name or Path(name).suffix.lower() == suffix:
            return Path(name) if name else None
        path = Path(name + suffix)  # which is not the name that the dialog checked
        there = f"{path.name} is there already."
        agreed = not path.exists() or confirm(self._window, "Replace the file?", there, "Replace")
        return path if agreed else None

    def _rules_for_a_new_map(self) -> RuleSet:
        return RULE_SETS[DEFAULT_RULES] if self._bench.rules.map_needs.fixed else self._bench.rules

    def _take(self, map: Map | None, path: Path | None, *, kept: bool) -> bool:
        """`kept` says that the map is safe elsewhere, so that closing need not ask."""
        if not (map and self.may_discard()):
            return False
        self.path = path
        self._bench.load(table_of(map))
        self._bench.draft.mark_saved(kept)
        self._bench.changed.emit()
        return True

    def _name_after(self, path: Path) -> None:
        """Or a club would play on "New map"."""
        if self._bench.draft.head.name == blank_map().name:
            with self._bench.edit("Name the map"):
                self._bench.draft.set_head(name=title_from(path.stem))

    def _write(self, path: Path | None) -> bool:
        failure = "The map was not saved"
        if self._bench.draft.plots:  # or else there is nothing to save, which `finished` will say
            if not (path := path or self.ask_path("Save the map", "Forlorn maps", SUFFIX)):
                return False
            self._name_after(path)
        if not ((map := self.finished(failure)) and path):
            return False
        try:
            write_map(map, path)
        except MapError as error:
            show_error(self._window, failure, str(error))
            return False
        self.path = path
        self._bench.draft.mark_saved()
        self._bench.changed.emit()
        self._bench.said.emit(f"Saved as {path}", False)
        return True
