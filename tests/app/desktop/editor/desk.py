"""Works the editor with real clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from tests.app.hands import CTRL, LEFT, PLAIN, find, press, settle, type_into, words


class Desk:
    def __init__(self, editor, monkeypatch):
        self.editor, self.bench, self._monkeypatch = editor, editor.bench, monkeypatch

    @property
    def map(self):
        return self.bench.map

    @property
    def words(self):
        settle()
        return words(self.editor)

    def press(self, name):
        settle()
        press(self.editor, name)

    def drag(self, *places, release=True):
        """Through territories, or cells of the body in hand, or points as complex numbers."""
        canvas = self.editor.canvas
        first, *rest = pixels = [canvas.pixel_of(self._point(place)) for place in places]
        QTest.mousePress(canvas, LEFT, PLAIN, first)
        for pixel in rest:
            QTest.mouseMove(canvas, pixel)
        if release:
            QTest.mouseRelease(canvas, LEFT, PLAIN, pixels[-1])
        settle()

    def use(self, tool, *places):
        self.press(tool)
        self.drag(*places)

    def type(self, name, text):
        box = find(self.editor, name, QWidget)
        type_into(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        settle()

    def pick(self, name, option):
        box = find(self.editor, name, QComboBox)
        box.setCurrentIndex(box.findText(option))
        box.activated.emit(box.currentIndex())
        settle()

    def keys(self, letter):
        QTest.keyClick(self.editor.canvas, getattr(Qt.Key, f"Key_{letter}"), CTRL)
        settle()

    def answer_with(self, path):
        """What the next file dialogs give."""
        for asking in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, asking, lambda *_: (str(path), ""))

    def _point(self, place):
        if isinstance(place, complex):
            return place.real, place.imag
        if isinstance(place, str):
            return self.map.territories[place].centre
        return self.bench.body.hex_grid.centre(place)
