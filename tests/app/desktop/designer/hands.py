"""Works the designer by what is written on it, and counts the effort."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from forlorn.map.direction import undirected


def words(thing):
    return undirected(thing.text())


class Hands:
    def __init__(self, window):
        self.window = window
        self.clicks = self.keys = 0

    @property
    def definition(self):
        return self.window.bench.draft.finished()

    @property
    def book(self):
        self.window.catch_up()
        return self.window.beside.book.toPlainText()

    def find(self, name, kind=QAbstractButton, nth=0):
        QApplication.processEvents()
        shown = [each for each in self.window.findChildren(kind) if each.isVisible()]
        found = [each for each in shown if name in (each.accessibleName(), words(each))]
        assert found, (name, [each.accessibleName() or words(each) for each in shown])
        return found[nth]

    def page(self, title):
        pages = self.window.pages
        [item] = pages.findItems(title, Qt.MatchFlag.MatchExactly)
        self._click(pages.viewport(), pages.visualItemRect(item).center())

    def press(self, name, nth=0):
        target = self.find(name, nth=nth)
        self._click(target, target.rect().center())

    def offered(self, name, nth=0):
        return list(self._lines(self.find(name, nth=nth).menu()))

    def pick(self, name, *lines, nth=0):
        menu = self.find(name, nth=nth).menu()
        for line in lines[:-1]:
            menu = self._lines(menu)[line].menu()
        self._lines(menu)[lines[-1]].trigger()
        self.clicks += 1 + len(lines)

    def pick_icon(self, search):
        def use():
            picker = QApplication.activeModalWidget()
            QTest.keyClicks(picker.search, search)
            QApplication.processEvents()
            first = picker.icons.visualItemRect(picker.icons.item(0))
            self._click(picker.icons.viewport(), first.center())

        self.keys += len(search)
        button = self.find("Icon")
        QTimer.singleShot(0, use)
        button.click()
        self.clicks += 1

    def type(self, text, into=None, nth=0):
        """Over what is there. With no box named, wherever the keyboard is."""
        if into:
            box = self.find(into, QLineEdit, nth)
            box.setFocus()
            box.selectAll()
            self.clicks += 2
        QTest.keyClicks(self.window.focusWidget(), text)
        self.keys += len(text)

    def _click(self, widget, at):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at)
        self.clicks += 1

    def _lines(self, menu):
        menu.aboutToShow.emit()
        return {words(each): each for each in menu.actions() if not each.isSeparator()}
