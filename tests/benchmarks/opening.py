"""File › Open, until the campaign is painted."""

from functools import partial

from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.map.files import unpack_map
from tests.app.hands import settle
from tests.benchmarks.figures import Figure, in_turns
from tests.benchmarks.saves import LONG, USUAL, WIDE
from tests.benchmarks.sitting import show


def measure(saves):
    window = window_with_menus()
    show(window)

    def open_afresh(path):
        unpack_map.cache_clear()
        assert window.open_path(path)
        settle()

    paths = [saves.path(size) for size in (USUAL, LONG, WIDE)]
    usual, late, wide = in_turns(7, *(partial(open_afresh, path) for path in paths))
    window.close()
    yield Figure("Opening a save at turn 100", late, "ms", "turn 10", usual, times=1.5)
    yield Figure("… 1,000 hexes, 32 players", wide, "ms", "usual", usual, times=10)
