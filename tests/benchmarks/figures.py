"""Taking a time, and setting a figure beside its baseline."""

import math
import subprocess
import sys
from dataclasses import dataclass
from statistics import median
from time import perf_counter as clock


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    against: str = ""  # what the baseline is
    baseline: float = 0
    under: float | None = None  # the targets: a limit, a floor, or a multiple of the baseline
    at_least: float | None = None
    times: float | None = None

    @property
    def missed(self):
        return (
            (self.under is not None and self.value >= self.under)
            or (self.at_least is not None and self.value < self.at_least)
            or (self.times is not None and self.value > self.times * self.baseline)
        )

    def cells(self):
        targets = [
            *([f"under {self.under:,g} {self.unit}"] if self.under else []),
            *([f"at least {self.at_least:,.3g}"] if self.at_least else []),
            *([f"at most {self.times:g}×"] if self.times else []),
        ]
        return (
            self.what,
            self._amount(self.value),
            self.against and f"{self.against}: {self._amount(self.baseline)}",
            self.against and f"{self.value / self.baseline:.2f}×",
            ", ".join(targets),
            "**missed**" if self.missed else "met" if targets else "",
        )

    def _amount(self, value):
        return f"{value:,.{int(value < 100)}f} {self.unit}"


def milliseconds(work, *arguments):
    started = clock()
    work(*arguments)
    return 1000 * (clock() - started)


def most(times):
    """The time within which 19 in 20 of them fall."""
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def in_turns(rounds, *contenders):
    """Each one's median time. They take turns, so that a busy moment slows them all alike."""
    for work in contenders:
        work()  # to fill the disk's cache and compile the bytecode
    times = [[milliseconds(work) for work in contenders] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]


def run(*command, **where):
    words = [str(each) for each in command]
    return subprocess.check_output(words, text=True, timeout=900, **where)


def python(*arguments):
    return run(sys.executable, *arguments)
