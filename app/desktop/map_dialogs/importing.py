"""Opens a map file of any kind. One from another program is shown first."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QSlider, QWidget

from forlorn.app.desktop.map_dialogs.preview import PreviewDialog
from forlorn.app.desktop.widgets.folders import documents_folder
from forlorn.app.desktop.widgets.layout import Item, row
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import label, named, tag
from forlorn.app.painting.map_painter import Layer
from forlorn.map.files import parse_map, read_text
from forlorn.map.importing import Imported, import_map, is_foreign
from forlorn.map.model import Map
from forlorn.map.schema import MapTable
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS
from forlorn.rules.tools.map_checks.generator import USUAL_PLAYERS
from forlorn.rules.tools.map_checks.spreading import furnished

SUFFIXES = (".toml", ".tmx", ".tmj", ".wxx", ".json", ".geojson")
_NOTCH = 0.005  # of the slider, as a share of a usual territory's width
_NOTCHES = 50


def choose_map_file(parent: QWidget) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    kinds = f"Maps: Forlorn, Tiled, Worldographer or GeoJSON ({patterns});;All files (*)"
    name, _ = QFileDialog.getOpenFileName(parent, "Choose a map", str(documents_folder()), kinds)
    return Path(name) if name else None


def open_map_file(parent: QWidget, path: Path, players: int = USUAL_PLAYERS) -> Map | None:
    """None if it is cancelled. Raises `MapError`."""
    text = read_text(path)
    if not is_foreign(text):
        return unless_cancelled(parent, lambda: parse_map(text))
    imported = unless_cancelled(parent, lambda: import_map(text, path.stem))
    if imported is None:
        return None
    return ImportDialog(parent, imported, players).ask()


class ImportDialog(PreviewDialog):
    def __init__(self, parent: QWidget, imported: Imported, players: int) -> None:
        super().__init__(
            parent, "Import a map", frozenset({Layer.GRAPH} if imported.has_gaps else ())
        )
        self._imported, self._players = imported, players
        self._tolerance = named("Tolerance", QSlider(Qt.Orientation.Horizontal))
        self._tolerance.setMaximum(_NOTCHES)
        self._tolerance.valueChanged.connect(self.changed)
        self._reading = tag("")
        self._spread = QCheckBox("Spread features and starts")
        self._spread.setChecked(True)
        self._spread.toggled.connect(self.changed)
        gaps: list[Item] = [
            row(tag("Tolerance", "muted"), None, self._reading),
            self._tolerance,
            label(
                "Each line is a border. If neighbours are not joined, raise the tolerance: it is "
                "the widest gap to bridge, against a territory's width.",
                "small",
            ),
        ]
        later = label("Borders and features can be changed afterwards, in the editor.", "small")
        self.set_controls(*(gaps if imported.has_gaps else ()), self._spread, later)

    def changed(self) -> None:
        self._reading.setText(f"{self._tolerance.value() * _NOTCH:.1%}")
        super().changed()

    def recipe(self) -> Callable[[], MapTable]:
        tolerance, spread = self._tolerance.value() * _NOTCH, self._spread.isChecked()

        def make() -> MapTable:
            table = self._imported.table(tolerance)
            return (
                furnished(table, RULE_SETS[DEFAULT_RULES], self._players, Random(0))
                if spread
                else table
            )

        return make

    def warnings(self) -> list[str]:
        return self._imported.warnings
