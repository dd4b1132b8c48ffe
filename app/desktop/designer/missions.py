"""The definition's missions, in the editor that the house rules use too."""

from msgspec import ValidationError
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.house_rules.missions.library import Library
from forlorn.rules.custom.drafting.spots import Spot
from forlorn.rules.mechanics.missions.scenario import every_mission

_HEIGHT = 460


def written_missions(bench: Bench, spot: Spot) -> QWidget:
    shelves = bench.definition.missions.shelves
    shown, faulty = {}, {}
    for id, changes in spot.value.items():
        try:
            every_mission(shelves, {id: changes})
            shown[id] = changes
        except ValidationError:  # mistyped in the file, and named by the checks
            faulty[id] = changes
    library: Library = Library(
        shelves, shown, lambda: bench.type(spot.path, library.value() | faulty)
    )
    library.setMinimumHeight(_HEIGHT)
    library.setProperty("cards", True)
    return library
