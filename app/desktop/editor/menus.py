"""The editor's menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from forlorn.app.desktop.widgets.text import literal, shortened
from forlorn.map.files import shipped_maps

if TYPE_CHECKING:
    from forlorn.app.desktop.editor.window import MapEditor

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, editor: "MapEditor") -> None:
        self._editor = editor
        bar, bench, canvas = editor.menuBar(), editor.bench, editor.canvas
        self._fill_file(bar.addMenu("&File"))
        edit = bar.addMenu("&Edit")
        self._undo = self._add(edit, "", bench.undo, Key.Undo)
        self._redo = self._add(edit, "", bench.redo, Key.Redo)
        edit.addSeparator()
        self._add(edit, "&Spread features and starts afresh", bench.spread)
        self._add(edit, "Re&number this body's hexes", editor.renumber)
        tools = bar.addMenu("&Tools")
        for tool in editor.tools:
            self._add(tools, tool.name, partial(editor.toolbox.choose, tool), tool.key)
        view = bar.addMenu("&View")
        self._add(view, "Zoom &in", canvas.zoom_in, Key.ZoomIn)
        self._add(view, "Zoom &out", canvas.zoom_out, Key.ZoomOut)
        self._add(view, "&Fit to window", canvas.fit, "Ctrl+0")
        self._add(view, "Go to the &map", canvas.setFocus, "Ctrl+G")

    def update(self) -> None:
        draft = self._editor.bench.draft
        for action, verb, title in (
            (self._undo, "&Undo", draft.undo_title),
            (self._redo, "&Redo", draft.redo_title),
        ):
            action.setText(f"{verb}: {literal(shortened(title, 40))}" if title else verb)
            action.setEnabled(bool(title))

    def _fill_file(self, menu: QMenu) -> None:
        editor, document = self._editor, self._editor.document
        self._add(menu, "&New map", document.new, Key.New)
        self._add(menu, "&Open or import…", document.choose, Key.Open)
        shipped = menu.addMenu("Open a s&hipped map")
        for name, title in shipped_maps().items():
            self._add(shipped, literal(title), partial(document.open_shipped, name))
        self._add(menu, "&Generate a star system…", document.generate)
        menu.addSeparator()
        self._add(menu, "&Save", document.save, Key.Save)
        self._add(menu, "Save &as…", document.save_as, "Ctrl+Shift+S")
        self._add(menu, "Save a &poster as PDF…", editor.save_poster, Key.Print)
        self._add(menu, "Try it in the &balance lab", editor.open_lab)
        menu.addSeparator()
        self._add(menu, "&Close the editor", editor.close, Key.Close)

    def _add(
        self, menu: QMenu, text: str, work: Callable[[], object], keys: Key | str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else keys)
        action.triggered.connect(lambda: self._editor.then(work))
        return action
