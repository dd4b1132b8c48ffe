"""Resident memory of a process that has the window open at 1920 × 1080. Linux only."""

import json
import re
import sys
from pathlib import Path
from random import Random

from forlorn.campaign.engine import Campaign
from forlorn.rules.catalogue import RULE_SETS
from tests.benchmarks.figures import Figure, python
from tests.benchmarks.launch import BARE
from tests.benchmarks.release import on_release
from tests.benchmarks.saves import USUAL, VAST
from tests.benchmarks.sitting import Sitting

WARM_UP = 150  # answers, in which every kind of panel is shown and Qt's caches fill
# Qt starts as it does in a launch. Its hook on imports would keep the source of every module.
CHILD = """
from forlorn.app.tuning import importing, tune
tune()
with importing():
    from PySide6.QtWidgets import QApplication
application = QApplication([])
from tests.benchmarks.memory import report
report()
"""


def measure(saves):
    leaving = "print(open('/proc/self/status').read(), flush=True) or os._exit(0)"
    bare = _megabytes("VmHWM", python("-c", BARE.replace("os._exit(0)", leaving)))
    rounds = WARM_UP, 1000, 1000
    peak, before, after, later = json.loads(python("-c", CHILD, saves.copy(USUAL), *rounds))
    vast, *_ = json.loads(python("-c", CHILD, saves.copy(VAST), 5, 0))
    released = on_release(saves, _in_the_release, WARM_UP)
    yield Figure("Memory, usual campaign", before, "MB", "the release", released, times=1.25)
    yield Figure("… at its peak", peak, "MB", "bare window", bare, under=300)
    yield Figure("… 10,000 hexes", vast, "MB", "bare window", bare, under=600)
    yield Figure("… after 1,000 more answers", after, "MB", "before", before, times=1.02)
    yield Figure("… and 1,000 after those", later, "MB", "before", after, times=1.02)


def _in_the_release(saves, answers):
    from tests.benchmarks import memory
    from tests.benchmarks.figures import python
    from tests.benchmarks.saves import USUAL

    return json.loads(python("-m", memory.__name__, saves.copy(USUAL), answers))[1]


def _megabytes(field, status=None):
    status = status or Path("/proc/self/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def _play(path, *rounds):
    sitting, resident = Sitting(Campaign.open(path, RULE_SETS, generator=Random(1))), []
    for answers in rounds:
        for count in range(answers):
            sitting.send_next() if count % 5 else sitting.answer_next()
        resident.append(_megabytes("VmRSS"))
    return [_megabytes("VmHWM"), *resident]


def report():
    print(json.dumps(_play(Path(sys.argv[1]), *map(int, sys.argv[2:]))))
