"""The version, and whose work Forlorn stands on."""

from importlib.metadata import version
from typing import Final

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from forlorn.app.desktop.start.brand import TAGLINE, wordmark
from forlorn.app.desktop.widgets.layout import card, column, row
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.text import button, label, tag

_UNOFFICIAL: Final = (
    "Forlorn is unofficial. No publisher of a wargame has made or endorsed it, and the names of "
    "games belong to their owners. You need a game’s own rules to fight its battles."
)
_WIDTH: Final = 600
LICENCES: Final = {
    "MIT": (
        "Forlorn",
        "QtAwesome",
        "QtPy",
        "ColorAide",
        "tomli-w",
        "tabulate",
        "pluggy",
        "python-calamine",
        "charset-normalizer",
        *("blinker", "markdown-it-py", "mdurl", "ifaddr"),
    ),
    "MIT-CMU": ("Pillow",),
    "ZPL 2.1": ("Waitress",),
    "LGPL 3": (f"Qt {qVersion()}", "PySide6", "Shiboken6"),
    "LGPL 2.1": ("GEOS",),
    "BSD 3-Clause": (
        *("Shapely", "NetworkX", "NumPy", "msgspec", "Click", "click-default-group"),
        *("Jinja2", "MarkupSafe", "python-dateutil", "zstandard"),
        *("Flask", "Werkzeug", "ItsDangerous", "Segno"),
    ),
    "Apache 2.0": (
        *("sqlite-utils", "sqlite-fts4", "tzdata", "packaging"),
        "Material Design Icons",
    ),
    "PSF": ("Python", "defusedxml"),
    "SIL Open Font 1.1": ("Source Sans 3", "Source Serif 4"),
    "Public domain": ("SQLite",),
}


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Forlorn")
        licences = QFormLayout(horizontalSpacing=24, verticalSpacing=4)
        for licence, works in LICENCES.items():
            licences.addRow(tag(licence, "muted"), label(", ".join(works)))
        close = button("Close", "primary", does=self.accept)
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
        self.setMinimumWidth(_WIDTH)
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))


def show_about(parent: QWidget | None) -> None:
    run(AboutDialog(parent))
