"""The map editor's window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from forlorn.app.desktop.editor import picture_file
from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.canvas import EditorCanvas
from forlorn.app.desktop.editor.document import Document
from forlorn.app.desktop.editor.panels.bodies import BodiesPanel
from forlorn.app.desktop.editor.panels.problems import ProblemsPanel
from forlorn.app.desktop.editor.panels.toolbox import Toolbox
from forlorn.app.desktop.editor.poster import save_poster
from forlorn.app.desktop.editor.tools import Tool, toolbox
from forlorn.app.desktop.editor.tools.brushes import Paint
from forlorn.app.desktop.editor.tools.picture import PictureTool
from forlorn.app.desktop.editor.tools.select import Select
from forlorn.app.desktop.lab.window import LabWindow
from forlorn.app.desktop.map_dialogs import importing
from forlorn.app.desktop.map_view.bare_board import feature_symbols
from forlorn.app.desktop.widgets.layout import column, frame, row, rule, size_within_screen
from forlorn.app.desktop.widgets.messages import show_error
from forlorn.app.desktop.widgets.text import Line, button, literal, shortened, tag
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.editing import territories
from forlorn.map.editing.draft import blank_map
from forlorn.map.files import shipped_maps, table_of
from forlorn.map.model import Map
from forlorn.map.words import size_of
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS
from forlorn.rules.tools.map_checks.problems import lacks

Key = QKeySequence.StandardKey
T = TypeVar("T", bound=Tool)


class MapEditor(QMainWindow):
    """`action` names the button that hands the map on, by the signal `map_ready`."""

    map_ready = Signal(object, object)  # the map, and the rule set that it was checked against

    def __init__(
        self,
        parent: QWidget | None = None,
        map: Map | None = None,
        rules: RuleSet = RULE_SETS[DEFAULT_RULES],
        action: str = "Start a campaign…",
    ) -> None:
        super().__init__(parent)
        self.bench = bench = Bench(table_of(map) if map else blank_map(), rules, self)
        self.document = Document(self, bench)
        self.tools = toolbox(bench)
        self.toolbox = Toolbox(self.tools)
        self.canvas = EditorCanvas(bench, self.tools[0])
        self._fill_menus()
        self._undo, self._redo = button("Undo", icon="undo"), button("Redo", icon="redo")
        self._size, self._status, self._place = Line(role="muted"), Line(), Line(role="muted")
        self._lay_out(action)

        self.toolbox.chosen.connect(self.canvas.set_tool)
        self.canvas.pointed.connect(self._describe)
        bench.changed.connect(self._show_state)
        bench.built.connect(self._show_state)
        bench.said.connect(self._say)
        self.setAcceptDrops(True)
        size_within_screen(self, 1500, 940)
        self.toolbox.choose(self._tool(Select) if map else self._tool(Paint))
        self.canvas.setFocus()
        self._show_state()
        self._describe("")

    def then(self, work: Callable[[], object]) -> None:
        """Do something, once any stroke is finished and any half-typed word is taken in."""
        self.canvas.setFocus()
        self.canvas.finish()
        work()

    def renumber(self) -> None:
        with self.bench.edit("Renumber"):
            territories.renumber(self.bench.draft, self.bench.body.id)

    def save_poster(self) -> None:
        map = self.document.finished("There is no poster yet")
        ask_path = partial(self.document.ask_path, "Save the poster", "PDF", ".pdf")
        if map and (path := save_poster(self, map, ask_path)):
            self._say(f"Saved the poster as {path}", False)

    def open_lab(self) -> None:
        if map := self.document.finished("The map is not ready for the lab"):
            LabWindow(self, self.bench.rules, map, self.bench.players).show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.then(lambda: event.setAccepted(self.document.may_discard()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if path.suffix.lower() in picture_file.SUFFIXES:
                self.toolbox.choose(self._tool(PictureTool))
                self._tool(PictureTool).use(path)
            else:
                self.document.open(path)

    def _fill_menus(self) -> None:
        bar, bench, canvas = self.menuBar(), self.bench, self.canvas
        self._fill_file(bar.addMenu("&File"))
        edit = bar.addMenu("&Edit")
        self._undo_action = self._add(edit, "", bench.undo, Key.Undo)
        self._redo_action = self._add(edit, "", bench.redo, Key.Redo)
        edit.addSeparator()
        self._add(edit, "&Spread features and starts afresh", bench.spread)
        self._add(edit, "Name the &unnamed territories", bench.name_the_rest)
        self._add(edit, "Re&number this body's hexes", self.renumber)
        tools = bar.addMenu("&Tools")
        for tool in self.tools:
            self._add(tools, tool.name, partial(self.toolbox.choose, tool), tool.key)
        view = bar.addMenu("&View")
        self._add(view, "Zoom &in", canvas.zoom_in, Key.ZoomIn)
        self._add(view, "Zoom &out", canvas.zoom_out, Key.ZoomOut)
        self._add(view, "&Fit to window", canvas.fit, "Ctrl+0")
        self._add(view, "Go to the &map", canvas.setFocus, "Ctrl+G")

    def _fill_file(self, menu: QMenu) -> None:
        document = self.document
        self._add(menu, "&New map", document.new, Key.New)
        self._add(menu, "&Open or import…", document.choose, Key.Open)
        shipped = menu.addMenu("Open a s&hipped map")
        for name, title in shipped_maps().items():
            self._add(shipped, literal(title), partial(document.open_shipped, name))
        self._add(menu, "&Generate a map…", document.generate)
        menu.addSeparator()
        self._add(menu, "&Save", document.save, Key.Save)
        self._add(menu, "Save &as…", document.save_as, "Ctrl+Shift+S")
        self._add(menu, "Save a &poster as PDF…", self.save_poster, Key.Print)
        self._add(menu, "Try it in the &balance lab", self.open_lab)
        menu.addSeparator()
        self._add(menu, "&Close the editor", self.close, Key.Close)

    def _add(
        self, menu: QMenu, text: str, work: Callable[[], object], keys: Key | str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else keys)
        action.triggered.connect(lambda: self.then(work))
        return action

    def _lay_out(self, action: str) -> None:
        bodies, problems = BodiesPanel(self.bench), ProblemsPanel(self.bench)
        bodies.add.clicked.connect(lambda: self.toolbox.choose(self._tool(Paint)))
        problems.shown.connect(self._reveal)
        problems.check_wanted.connect(self.bench.rebuild)
        stack = column(bodies, rule(), problems, gap=0, grows=problems)
        side = frame(stack, "panel", width=290)
        foot = frame(row(self._status, None, self._place, margins=(12, 5, 12, 6)), "panel")
        middle = column(self.canvas, rule(), foot, gap=0)
        work = row(self.toolbox, rule(upright=True), middle, rule(upright=True), side, gap=0)
        self.setCentralWidget(frame(column(self._top_bar(action), rule(), work, gap=0)))

    def _top_bar(self, action: str) -> QWidget:
        open, save = button("Open…", icon="folder-open"), button("Save", icon="content-save")
        generate, go = button("Generate…", icon="dice-5"), button(action, "primary")
        lab = button("Is it fair?", icon="scale-balance")
        for each, work in (
            (lab, self.open_lab),
            (self._undo, self.bench.undo),
            (self._redo, self.bench.redo),
            (open, self.document.choose),
            (generate, self.document.generate),
            (save, self.document.save),
            (go, self._hand_on),
        ):
            each.clicked.connect(partial(self.then, work))
        title = row(tag("Map editor", "heading"), self._size, gap=14)
        buttons = self._undo, self._redo, rule(upright=True), open, generate, save, lab, go
        return frame(row(title, None, *buttons, margins=(14, 7, 14, 7)), "panel")

    def _hand_on(self) -> None:
        failure, rules = "The map is not ready to play on", self.bench.rules
        if map := self.document.finished(failure):
            if faults := lacks(map, rules, rules.fewest_players):
                show_error(self, failure, "\n\n".join(faults))
            else:
                self.map_ready.emit(map, rules)

    def _tool(self, kind: type[T]) -> T:
        return next(tool for tool in self.tools if type(tool) is kind)

    def _reveal(self, territory: str) -> None:
        if self.bench.map and territory in self.bench.map.territories:
            self.canvas.reveal(self.bench.map.territories[territory].centre)

    def _show_state(self) -> None:
        draft, map = self.bench.draft, self.bench.map
        name = self.document.path.name if self.document.path else draft.head.name
        # To Qt, [*] is where the mark of unsaved work goes, and doubled it is just text.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Map editor")
        self.setWindowModified(draft.modified)
        self._size.setText(size_of(map) if map else "")
        for tool, action, verb, title in (
            (self._undo, self._undo_action, "&Undo", draft.undo_title),
            (self._redo, self._redo_action, "&Redo", draft.redo_title),
        ):
            action.setText(f"{verb}: {literal(shortened(title, 40))}" if title else verb)
            action.setEnabled(bool(title))
            tool.setEnabled(bool(title))

    def _say(self, words: str, refusal: bool) -> None:
        self._status.setText(words)
        restyle(self._status, "tone", "bad" if refusal else "accent")

    def _describe(self, territory: str) -> None:
        words = "Drag with the right button to pan, and scroll to zoom"
        if plot := self.bench.draft.plots.get(territory):
            table, symbols = plot.table, feature_symbols()
            features = (symbols[kind].label if kind in symbols else kind for kind in table.features)
            body = self.bench.draft.body(plot.body).name
            facts = dict.fromkeys((table.id, table.name, body, table.terrain, *features))
            words = " · ".join(filter(None, facts))
        self._place.setText(words)


def _dropped(data: QMimeData) -> Path | None:
    known = (*importing.SUFFIXES, *picture_file.SUFFIXES)
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in known), None)
