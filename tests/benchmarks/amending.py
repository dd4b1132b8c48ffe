"""Amending turn 1 of a six-turn campaign, as far as the preview."""

from tests.benchmarks.figures import Figure
from tests.benchmarks.release import on_release


def measure(saves):
    time, baseline = _amend(saves), on_release(saves, _amend)
    yield Figure("Amending turn 1 of 6, to the preview", time, "ms", "release", baseline, times=0.5)


def _amend(saves):
    """Only a battle's report changes, so the replay has to go all the way."""
    from statistics import median

    from forlorn.app.api import demo
    from tests.benchmarks.figures import milliseconds

    times = []
    for seed in range(5):
        with demo(saves.scratch() / "demo.forlorn", players=6, turns=6, seed=seed) as file:
            pages = file._current().journal.history()
            result = next(entry for entry, _ in pages if entry.step == "battles.result")
            times.append(milliseconds(file.amend, result.number, result.answer | {"report": "!"}))
    return median(times)
