"""The work that reads a campaign's whole past. It has no target, and grows with the turns."""

from statistics import median

from forlorn.app.printing.sharing.chronicle import chronicle_html
from tests.app.hands import settle
from tests.benchmarks.figures import Figure, milliseconds
from tests.benchmarks.saves import LONG, USUAL
from tests.benchmarks.sitting import Sitting

WORK = ("The first look back", "A further jump of five entries", "The chronicle")


def measure(saves):
    usual, late = (_times(saves.open(size)) for size in (USUAL, LONG))
    for what, time, baseline in zip(WORK, late, usual, strict=True):
        yield Figure(f"{what}, at turn 100", time, "ms", "turn 10", baseline)


def _times(campaign):
    sitting = Sitting(campaign)

    def jump():
        sitting.screen.scrubber.step(-5)
        settle()

    first, *further = (milliseconds(jump) for _ in range(10))
    chronicle = milliseconds(chronicle_html, campaign)
    sitting.window.close()
    return first, median(further), chronicle
