"""Where the lines of the standings chart go."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from forlorn.app.painting.chart import round_step, spread

WIDTH = 720
LEFT, RIGHT, _TOP, _FOOT = 44, 540, 14, 30  # names go to the right of the lines
_NAME = 19  # the height of one


@dataclass(frozen=True)
class Trace:
    player: str
    points: list[tuple[float, float]]
    values: Sequence[int]
    name_at: float


@dataclass(frozen=True)
class Chart:
    height: int
    levels: list[tuple[int, float]]  # a value, and its height on the chart
    turns: list[tuple[int, float]]
    traces: list[Trace]


def chart(totals: Mapping[str, Sequence[int]]) -> Chart:
    """Each player has a total for every turn, from the set-up on."""
    height = max(340, _NAME * len(totals) + _TOP + _FOOT)
    values = [value for each in totals.values() for value in each]
    step = round_step(max(1, *values) - min(0, *values), 5)
    low, high = min(0, *values) // step * step, math.ceil(max(1, *values) / step) * step
    last = max(1, *(len(each) - 1 for each in totals.values()))

    def x(turn: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * turn / last, 1)

    def y(value: int) -> float:
        return round(_TOP + (height - _TOP - _FOOT) * (high - value) / (high - low), 1)

    order = sorted(totals, key=lambda player: -totals[player][-1])
    names = spread([y(totals[player][-1]) for player in order], _NAME, height - _FOOT)
    return Chart(
        height,
        [(value, y(value)) for value in range(low, high + 1, step)],
        [(turn, x(turn)) for turn in range(0, last + 1, round_step(last, 12))],
        [
            Trace(player, [(x(n), y(v)) for n, v in enumerate(totals[player])], totals[player], at)
            for player, at in zip(order, names, strict=True)
        ],
    )
