"""The version, and whose work Forlorn stands on."""

from importlib.metadata import version
from typing import Final

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from forlorn.app.start.brand import TAGLINE, wordmark
from forlorn.app.widgets.layout import card, column, row
from forlorn.app.widgets.text import button, label, tag

_UNOFFICIAL: Final = (
    "Forlorn is unofficial. No publisher of a wargame has made or endorsed it, and the names of "
    "games belong to their owners. You need a game’s own rules to fight its battles."
)
_LICENCES: Final = {
    "Forlorn": "MIT",
    f"Qt {qVersion()} and PySide6": "LGPL 3",
    "Shapely, NetworkX, NumPy, msgspec, Click, Jinja": "BSD 3-Clause",
    "GEOS": "LGPL 2.1",
    "sqlite-utils, Material Design Icons": "Apache 2.0",
    "QtAwesome": "MIT",
    "Source Sans 3, Source Serif 4": "SIL Open Font Licence 1.1",
}


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Forlorn")
        licences = QFormLayout(horizontalSpacing=24, verticalSpacing=4)
        for work, licence in _LICENCES.items():
            licences.addRow(tag(work), tag(licence, "muted"))
        close = button("Close", "primary")
        close.clicked.connect(self.accept)
        self.setLayout(
            column(
                column(wordmark(36), tag(f"{TAGLINE} Version {version('forlorn')}.", "muted")),
                card(label(_UNOFFICIAL), role="notice"),
                column(tag("Licences", "caption"), licences),
                row(None, close),
                gap=20,
                margins=(28, 26, 28, 22),
            )
        )


def show_about(parent: QWidget | None) -> None:
    dialog = AboutDialog(parent)
    dialog.exec()
    dialog.deleteLater()
