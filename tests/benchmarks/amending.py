"""Amending turn 1 of a six-turn campaign, as far as the preview."""

from statistics import median

from tests.benchmarks.figures import Figure
from tests.benchmarks.release import on_release

# A new report changes nothing in play, so that replay has to go all the way.
CHANGES = {"winner": "Amending who won in turn 1 of 6", "report": "… only the battle’s report"}


def measure(saves):
    times, baselines = _amend(saves), on_release(saves, _amend)
    for key, what in CHANGES.items():
        yield Figure(what, median(times[key]), "ms", "release", median(baselines[key]), times=0.5)


def _amend(saves):
    from forlorn.app.api import demo
    from tests.benchmarks.figures import milliseconds

    times = {"winner": [], "report": []}
    for seed in range(7):
        with demo(saves.scratch() / "demo.forlorn", players=6, turns=6, seed=seed) as file:
            pages = file._current().journal.history()
            result = next(entry for entry, _ in pages if entry.step == "battles.result")
            old = result.answer
            swapped = {"attacker_score": "defender_score", "defender_score": "attacker_score"}
            turned = {swapped.get(key, key): value for key, value in old.items()}
            turned["winner"] = "defender" if old["winner"] == "attacker" else "attacker"
            if old["winner"] != "draw":
                times["winner"].append(milliseconds(file.amend, result.number, turned))
            times["report"].append(milliseconds(file.amend, result.number, old | {"report": "!"}))
    return times
