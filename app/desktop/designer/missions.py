"""The definition's missions, in the editor that the house rules use too."""

from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.missions.library import Library
from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.drafting.spots import Spot
from forlorn.rules.mechanics.missions.checking import check_one

_HEIGHT = 460


def written_missions(bench: Bench, spot: Spot) -> QWidget:
    shelves = bench.definition.missions.shelves
    shown, faulty = {}, {}
    for id, changes in spot.value.items():
        try:
            shown[id] = check_one(shelves, id, changes)
        except Refusal:  # typed into the file, or left from the pack. The checks name it
            faulty[id] = changes
    library: Library = Library(
        shelves, shown, lambda: bench.type(spot.path, library.value() | faulty)
    )
    library.setMinimumHeight(_HEIGHT)
    library.setProperty("cards", True)
    return library
