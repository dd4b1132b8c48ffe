"""What a run's games add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean, median_low
from typing import Final, Literal

from msgspec import Struct

from forlorn.campaign.records import DEFINITION
from forlorn.rules.tools.lab.experiment import Experiment
from forlorn.rules.tools.lab.game import Game

CONFIDENCE: Final = 0.95
TOLERANCE: Final = 0.05  # how far from an even share a fair win rate may be
_FEWEST_WINS: Final = 5  # due to each place, before a lucky streak can be told from an edge

Verdict = Literal["fair", "uneven", "unsure"]


class Rate(Struct, frozen=True):
    """A share of the games, with its confidence interval."""

    rate: float
    low: float
    high: float


class Place(Rate, frozen=True):
    name: str
    wins: float


class Filling(Struct, frozen=True, kw_only=True):
    games: int  # in which the map filled
    turn: int | None  # the median, in those games
    held_by_turn: tuple[float, ...]  # the mean share of the map, from the end of the set-up


class Spread(Struct, frozen=True, kw_only=True):
    mean: float
    fewest: int
    most: int
    counts: tuple[int, ...]  # how often each number came up, from 0


class Findings(Struct, frozen=True, kw_only=True):
    """These are the keys of the command's JSON: add, but never rename."""

    rules: str
    title: str
    map: str | None
    players: int
    options: dict[str, int | str]
    changed: tuple[str, ...]  # the options that are not at their defaults
    seed: int
    games: int
    verdict: Verdict
    seated_by: str
    wins_by_seat: tuple[float, ...]
    seats: tuple[Place, ...]
    halfway_leader_wins: Rate
    table_vp_share: float | None  # None where nobody scores VP
    turns: Spread
    capped: int
    map_fills: Filling | None  # None where there are no flags
    battles_per_player: Spread
    heat: dict[str, float]  # the share of games that ended with the winner holding it
    unused: tuple[str, ...]  # a club's own sentences that never came into play
    words: dict[str, str]  # and its own for "turn" and the like

    @property
    def even_share(self) -> float:
        return 1 / len(self.seats)


def findings(experiment: Experiment, games: Sequence[Game]) -> Findings:
    """It needs at least one game. Those who tie for first place split the win."""
    order, played = games[0].order, len(games)
    wins = [math.fsum(_share(game, place) for game in games) for place in range(len(order.names))]
    seats = (
        Place(*_interval(won, played), name=name, wins=won)
        for name, won in zip(order.names, wins, strict=True)
    )
    halfway = math.fsum(
        fmean(_share(game, place) for place in game.leaders[game.turns // 2]) for game in games
    )
    vp = sum(game.vp for game in games)
    heat = dict.fromkeys(experiment.map.territories, 0.0)
    for game in games:
        for territory in game.holdings:
            heat[territory] += 1 / len(game.winners)
    rules, used = experiment.rules, frozenset[str]().union(*(game.used for game in games))
    options = rules.choose_options(experiment.founding().options)
    return Findings(
        rules=rules.id,
        title=rules.title,
        map=experiment.map.name if experiment.rules.map else None,
        players=experiment.players,
        options=options,
        changed=tuple(name for name in options if options[name] != rules.options[name].default),
        seed=experiment.seed,
        games=played,
        verdict=verdict(wins, played),
        seated_by=order.by,
        wins_by_seat=tuple(wins),
        seats=tuple(seats),
        halfway_leader_wins=Rate(*_interval(halfway, played)),
        table_vp_share=sum(game.table_vp for game in games) / vp if vp else None,
        turns=_spread([game.turns for game in games]),
        capped=sum(game.capped for game in games),
        map_fills=_filling(games),
        battles_per_player=_spread([fought for game in games for fought in game.battles]),
        heat={territory: held / played for territory, held in heat.items()},
        unused=tuple(name for name in dict.fromkeys(rules.sentences) if name not in used),
        words=rules.kept.get(DEFINITION, {}).get("words", {}),
    )


def verdict(wins: Sequence[float], games: int) -> Verdict:
    """Fair needs narrow intervals, and uneven needs a gap that luck can hardly have made."""
    even = 1 / len(wins)
    if even * games < _FEWEST_WINS:
        return "unsure"
    strays = [won for won in wins if is_stray(won / games, even)]
    # With many places, one of them strays by chance, so each must pass a sterner test.
    sterner = 1 - (1 - CONFIDENCE) / len(wins)
    for _, low, high in (_interval(won, games, sterner) for won in strays):
        if not low <= even <= high:
            return "uneven"
    widest = max(high - low for _, low, high in (_interval(won, games) for won in wins))
    return "unsure" if strays or widest > 2 * TOLERANCE else "fair"


def games_to_be_fair(even: float) -> int:
    """In hundreds: enough for a narrow interval round any rate that is near enough to even."""
    worst = min(even + TOLERANCE, 0.5)
    games = worst * (1 - worst) * (NormalDist().inv_cdf((1 + CONFIDENCE) / 2) / TOLERANCE) ** 2
    return 100 * math.ceil(games / 100)


def is_stray(rate: float, even: float) -> bool:
    return round(abs(rate - even), 9) > TOLERANCE


def _share(game: Game, place: int) -> float:
    return (place in game.winners) / len(game.winners)


def _interval(
    wins: float, games: int, confidence: float = CONFIDENCE
) -> tuple[float, float, float]:
    """The rate and Wilson's score interval, which holds up with few games and rare wins."""
    rate, pull = wins / games, NormalDist().inv_cdf((1 + confidence) / 2) ** 2 / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
    return rate, max(0.0, min(rate, middle - reach)), min(1.0, max(rate, middle + reach))


def _spread(numbers: Sequence[int]) -> Spread:
    counts = Counter(numbers)
    return Spread(
        mean=fmean(numbers),
        fewest=min(counts),
        most=max(counts),
        counts=tuple(counts[number] for number in range(max(counts) + 1)),
    )


def _filling(games: Sequence[Game]) -> Filling | None:
    if not any(games[0].flags):
        return None
    filled = [turn for game in games if (turn := game.filled) is not None]
    # A campaign that ended early counts from then on as it ended.
    held = (
        fmean(game.flags[min(turn, game.turns)] / game.room for game in games)
        for turn in range(max(game.turns for game in games) + 1)
    )
    return Filling(
        games=len(filled), turn=median_low(filled) if filled else None, held_by_turn=tuple(held)
    )
