"""A turn's answers, each from the click until it is saved and the window is repainted."""

from statistics import median

from tests.benchmarks.figures import Figure, most
from tests.benchmarks.release import on_release
from tests.benchmarks.saves import IN_TURN, LONG, USUAL, WIDE, Size
from tests.benchmarks.sitting import Sitting

ANSWERS = 90  # about a turn's worth for eight players


def measure(saves):
    sizes = (Size(turn=1, phase="attendance"), USUAL, LONG, WIDE)
    played = (_play(saves.open(size)) for size in sizes)
    (first, first_end), (usual, usual_end), (late, late_end), (wide, _) = played
    start, middle = median(first), median(usual)
    then = on_release(saves, _in_the_release)
    in_turn, _ = _play(saves.open(IN_TURN))
    for what, now in (("An answer in turn", in_turn), ("An answer under sealed orders", usual)):
        yield Figure(what, median(now), "ms", "the release", median(then), times=0.5)
        yield Figure("… 19 in 20 within", most(now), "ms", "the release", most(then), times=0.5)
    yield Figure("… turn 100", median(late), "ms", "turn 1", start, under=50, times=1.5)
    yield Figure("… 1,000 hexes, 32 players", median(wide), "ms", "usual", middle, times=10)
    yield Figure("… the one that ends turn 10", usual_end, "ms", "turn 1", first_end, under=50)
    yield Figure("… that ends turn 100", late_end, "ms", "turn 1", first_end, under=50, times=1.5)


def _in_the_release(saves):
    from tests.benchmarks.answers import _play
    from tests.benchmarks.saves import USUAL

    return _play(saves.open(USUAL))[0]


def _play(campaign):
    """The times, and that of the answer which ends the turn and so makes a backup."""
    sitting, view, times, ending = Sitting(campaign, patient=True), campaign.view(), [], None
    turn = view.turn
    while len(times) < ANSWERS or (ending is None and len(view.players) == USUAL.players):
        times.append(sitting.answer_next())
        if ending is None and view.turn > turn:
            ending = times[-1]
    sitting.window.close()
    return times, ending
