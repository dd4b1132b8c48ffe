"""What the window remembers between launches."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSettings

from forlorn.app.painting.map_painter import DEFAULT_LAYERS, Layer

_MOST_RECENT = 8


class Settings:
    def __init__(self) -> None:
        self._store = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Forlorn", "Forlorn"
        )

    @property
    def dark(self) -> bool:
        return bool(self._store.value("dark", True, bool))

    @dark.setter
    def dark(self, dark: bool) -> None:
        self._store.setValue("dark", dark)

    @property
    def layers(self) -> frozenset[Layer]:
        return frozenset(
            layer
            for layer in Layer
            if self._store.value(f"layers/{layer.name}", layer in DEFAULT_LAYERS, bool)
        )

    def show_layer(self, layer: Layer, shown: bool) -> None:
        self._store.setValue(f"layers/{layer.name}", shown)

    @property
    def recent(self) -> list[Path]:
        """Newest first. A file on a stick that is unplugged comes back when the stick does."""
        return [path for path in self._remembered() if path.is_file()]

    def remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self._remembered()]))
        self._store.setValue("recent", [str(each) for each in paths[:_MOST_RECENT]])

    def layout(self, name: str) -> QByteArray:
        return cast(QByteArray, self._store.value(f"layout/{name}", QByteArray(), QByteArray))

    def keep_layout(self, name: str, state: QByteArray) -> None:
        self._store.setValue(f"layout/{name}", state)

    def _remembered(self) -> list[Path]:
        return [Path(name) for name in cast(list[str], self._store.value("recent", [], list))]
