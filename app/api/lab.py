"""The balance lab."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from forlorn.app.api.campaign_file import StrPath
from forlorn.app.api.errors import plain_errors
from forlorn.rules.catalogue import DEFAULT_RULES, map_for, rules_named
from forlorn.rules.tools.lab.experiment import USUAL_GAMES, USUAL_PLAYERS, Experiment, fresh_seed


@plain_errors()
def simulate(
    *,
    rules: str = DEFAULT_RULES,
    map: StrPath | None = None,
    players: int = USUAL_PLAYERS,
    games: int = USUAL_GAMES,
    seed: int | None = None,
    options: Mapping[str, int | str] | None = None,
    cores: int | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> dict[str, Any]:
    """Have bots play whole campaigns, and report on their balance.

    `progress` is told how many games are done. To cancel, raise an exception from it.
    """
    # Here, so that no other command waits for the bots and multiprocessing to be imported.
    from forlorn.rules.tools.lab.findings import findings
    from forlorn.rules.tools.lab.run import Run

    chosen, house = rules_named(rules)
    experiment = Experiment(
        rules=chosen,
        map=map_for(chosen, map, players),
        players=players,
        games=games,
        seed=fresh_seed() if seed is None else seed,
        options={**house.options, **(options or {})},
        data=house.data(chosen),
    )
    run = Run(experiment, cores=cores)
    run.play(progress)
    report = msgspec.json.decode(msgspec.json.encode(findings(experiment, run.games)), type=dict)
    return {**report, "seconds": round(run.seconds, 3), "cores": run.cores}
