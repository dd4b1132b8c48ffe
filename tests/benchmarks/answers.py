"""Every answer of one whole turn, from the click until it is saved and the window is repainted."""

from statistics import median

from tests.benchmarks.figures import Figure, most
from tests.benchmarks.saves import LONG, USUAL, WIDE, Size, at_dawn
from tests.benchmarks.sitting import Sitting


def measure(saves):
    sizes = (Size(turn=1), USUAL, LONG, WIDE)
    first, usual, late, wide = (_one_turn(saves.open(at_dawn(size))) for size in sizes)
    start, middle = median(first), median(usual)
    yield Figure("An answer, click to repainted", middle, "ms", "turn 1", start, under=50)
    yield Figure("… turn 100", median(late), "ms", "turn 1", start, under=50, times=1.5)
    yield Figure("… 1,000 hexes, 32 players", median(wide), "ms", "usual", middle, times=10)
    yield Figure("… 19 in 20 take at most", most(usual), "ms", "turn 1", most(first), under=50)
    yield Figure("… the one that ends the turn", usual[-1], "ms", "turn 1", first[-1], under=50)
    yield Figure("… that ends turn 100", late[-1], "ms", "turn 1", first[-1], under=50, times=1.5)


def _one_turn(campaign):
    sitting, view, times = Sitting(campaign), campaign.view(), []
    turn = view.turn
    while view.turn == turn:
        times.append(sitting.answer_next())
    sitting.window.close()
    return times
