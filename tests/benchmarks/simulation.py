"""The balance lab: `flags`, 6 players, 6 turns."""

from forlorn.app.api import simulate
from tests.benchmarks.figures import Figure


def measure(saves):
    alone, together = _lab(200, cores=1), _lab(400)
    rate, cores = 200 / alone["seconds"], together["cores"]
    each = 400 / together["seconds"] / cores
    yield Figure("Campaigns simulated on one core", rate, "a second", at_least=20)
    yield Figure(f"… on each of {cores} cores", each, "a second", "one", rate, at_least=20)
    long = 1000 * _lab(20, turns=60, cores=1)["seconds"] / 20
    yield Figure("… one of 60 turns", long, "ms", "6 turns", 1000 / rate, times=10)


def _lab(games, turns=6, cores=None):
    options = {"turns": turns}
    return simulate(rules="flags", players=6, games=games, seed=1, options=options, cores=cores)
