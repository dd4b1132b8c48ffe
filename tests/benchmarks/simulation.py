"""The balance lab, with 6 players, against the release."""

from random import Random
from statistics import median

from forlorn.app.api import simulate
from forlorn.campaign.engine import Campaign
from forlorn.rules.catalogue import RULE_SETS, rule_set, templates
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.lab.experiment import Experiment
from tests.benchmarks.figures import Figure
from tests.benchmarks.release import on_release

AS_RELEASED = {"orders": "in_turn"}  # the release had no sealed orders


def measure(saves):
    rounds = [_round(saves) for _ in range(3)]  # in turns, as the machine's speed drifts
    ours, released = (
        {id: median(each[id] for each in side) for id in side[0]}
        for side in zip(*rounds, strict=True)
    )
    for id, theirs in released.items():
        what = f"Campaigns of `{id}` on one core"
        yield Figure(what, ours[id], "a second", "release", theirs, at_least=theirs)
    yield Figure("… `forlorn`, sealed", ours["sealed"], "a second", "release", released["forlorn"])
    # From the same seed, `flags` in turn asks what it asked in the release.
    flags_answer = 1e6 / released["flags"] / _answers("flags", AS_RELEASED)
    for id in templates():
        rate, flags = ours[id], released["flags"]
        yield Figure(f"… `{id}`", rate, "a second", "release, `flags`", flags, at_least=flags / 2)
        each = 1e6 / rate / _answers(id)
        yield Figure(f"… an answer of `{id}`", each, "µs", "release, `flags`", flags_answer)

    alone, together = _flags(200, cores=1), _flags(400)
    rate, cores = 200 / alone["seconds"], together["cores"]
    each = 400 / together["seconds"] / cores
    yield Figure(f"… `flags` on each of {cores} cores", each, "a second", "one", rate, at_least=20)
    long = 1000 * _flags(20, turns=60, cores=1)["seconds"] / 20
    yield Figure("… one of 60 turns", long, "ms", "6 turns", 1000 / rate, times=10)


def _round(saves):
    ours, released = {"sealed": _rate(saves, "forlorn", {})}, {}
    for id, rules in RULE_SETS.items():
        released[id] = on_release(saves, _rate, id, {})
        ours[id] = _rate(saves, id, AS_RELEASED if "orders" in rules.options else {})
    return ours | {id: _rate(saves, id, {}) for id in templates()}, released


def _rate(saves, rules, options):
    from forlorn.app.api import simulate

    for games in (1, 40):  # the first makes the imports
        report = simulate(rules=rules, players=6, games=games, seed=1, options=options, cores=1)
    return games / report["seconds"]


def _answers(id, options=None):
    """In the mean of the first five campaigns. A template has its own number of turns."""
    rules, total = rule_set(id), 0
    experiment = Experiment(rules=rules, map=rules.usual_map(6), players=6, options=options or {})
    for number in range(5):
        generator = Random(f"1/{number}")
        campaign = Campaign.found(experiment.founding(), generator=generator)
        play(campaign, generator, until=lambda _: False)
        total += campaign.head.serial - 1
    return total / 5


def _flags(games, turns=6, cores=None):
    options = {"turns": turns}
    return simulate(rules="flags", players=6, games=games, seed=1, options=options, cores=cores)
