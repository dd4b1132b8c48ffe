"""Looking back, and the chronicle, which reads a campaign's whole past."""

from statistics import median

from forlorn.app.printing.sharing.chronicle import chronicle_html
from tests.app.hands import settle
from tests.benchmarks.figures import Figure, milliseconds
from tests.benchmarks.saves import LONG, USUAL
from tests.benchmarks.sitting import Sitting

WORK = {
    "The first look at a middle turn": 1.5,
    "A further jump of five entries": None,
    "The chronicle": 10,
}


def measure(saves):
    usual, late = (_times(saves.open(size)) for size in (USUAL, LONG))
    for (what, times), time, baseline in zip(WORK.items(), late, usual, strict=True):
        yield Figure(f"{what}, at turn 100", time, "ms", "turn 10", baseline, times=times)


def _times(campaign):
    sitting, middle = Sitting(campaign), campaign.view().turn // 2
    scrubber = sitting.screen.scrubber

    def move(how, *where):
        how(*where)
        settle()

    def first_look(turn):
        move(scrubber.go_to_now)
        sitting.session._past = None  # as after any answer
        return milliseconds(move, scrubber.seek, turn)

    first = median(first_look(middle + offset) for offset in range(-3, 4))
    further = median(milliseconds(move, scrubber.step, -5) for _ in range(9))
    chronicle = milliseconds(chronicle_html, campaign)
    sitting.window.close()
    return first, further, chronicle
