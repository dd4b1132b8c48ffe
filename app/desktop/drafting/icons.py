"""An icon is picked by eye."""

from typing import Final

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.app.painting.icons import icon_letter
from forlorn.resources import icon_codes, icon_font_file

_USUAL: Final = """
castle chess-rook tower-fire home home-city city church temple-buddhist warehouse factory tent barn
bridge gate lighthouse pillar wall fence pine-tree forest palm-tree cactus mushroom barley terrain
volcano waves water snowflake fire weather-lightning weather-tornado cave pickaxe anvil hammer gold
diamond-stone treasure-chest sack barrel cash-multiple food-drumstick sword sword-cross axe-battle
bow-arrow shield spear pistol bomb tank horse chess-knight sail-boat anchor rocket-launch ufo robot
satellite-variant radio-tower radioactive biohazard earth crown flag-variant star trophy skull
grave-stone ghost spider paw eye auto-fix crystal-ball flask book-open-variant script-text
"""
_MOST: Final = 400


class IconPicker(QDialog):
    chosen = ""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Pick an icon")
        self.search = named(
            "Search", QLineEdit(placeholderText="Search all the icons: tower, ship…")
        )
        self.icons = named("Icons", QListWidget())
        self.icons.setProperty("role", "entries")
        self.icons.setViewMode(QListWidget.ViewMode.IconMode)
        self.icons.setMovement(QListWidget.Movement.Static)
        self.icons.setResizeMode(QListWidget.ResizeMode.Adjust)
        font = QFontDatabase.addApplicationFont(str(icon_font_file()))
        [family] = QFontDatabase.applicationFontFamilies(font)
        self.icons.setStyleSheet(f'QListWidget {{ font: 28px "{family}"; }}')
        none, cancel = button("No icon", does=self.accept), button("Cancel", does=self.reject)
        for each in (none, cancel):
            each.setAutoDefault(False)
        parts = label("Pick an icon", "heading"), self.search, self.icons, row(none, None, cancel)
        self.setLayout(column(*parts, gap=10, margins=(20, 16, 20, 16)))
        self.resize(690, 490)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(lambda: self._take(self.icons.item(0)))
        self.icons.itemClicked.connect(self._take)
        self.icons.itemActivated.connect(self._take)
        self._list("")

    def _list(self, text: str) -> None:
        words, known = text.lower().split(), icon_codes()
        found = (name for name in known if all(word in name for word in words))
        self.icons.clear()
        for name in (
            sorted(found, key=lambda name: (len(name), name))[:_MOST] if words else _USUAL.split()
        ):
            if name in known:
                item = QListWidgetItem(icon_letter(name), self.icons)
                item.setSizeHint(QSize(48, 48))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setToolTip(name.replace("-", " "))
                item.setData(Qt.ItemDataRole.AccessibleTextRole, name)

    def _take(self, item: QListWidgetItem | None) -> None:
        if item:
            self.chosen = item.data(Qt.ItemDataRole.AccessibleTextRole)
            self.accept()
