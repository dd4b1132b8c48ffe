"""Ten times the usual campaign. Bots play each size, into a file, in a process of its own."""

import json
import re
import sys
from pathlib import Path
from random import Random
from statistics import median

from forlorn.app.tuning import tune
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.campaign.past import Past
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.campaign.records import PUBLIC
from forlorn.rules.catalogue import RULE_SETS
from tests.benchmarks.figures import Figure, clock, milliseconds, python
from tests.benchmarks.saves import Size, played

SIZES = Size(hexes=83, players=6, turn=6), Size(hexes=830, players=MAX_PLAYERS, turn=60)
# Each with its unit, and how far it may grow: the map is ten times as large, so one answer's work
# may be, and so may its turn. None may grow with the number of turns as well.
WORK = {
    "play": ("A bot’s answer: 830 hexes, 32 players, 60 turns", "ms", 10),
    "replay": ("… replayed, in an amendment of turn 1", "ms", 10),
    "look": ("… the first look at a middle turn", "ms", 10),
    "open": ("… opening its file", "ms", 10),
    "file": ("… the file, for each answer", "kB", 10),
    "memory": ("… peak memory, for each answer", "kB", 10),
}


def measure(saves):
    usual, large = (
        json.loads(python("-m", __name__, index, saves.scratch() / "grown.forlorn"))
        for index in range(len(SIZES))
    )
    for key, (what, unit, times) in WORK.items():
        yield Figure(what, large[key], unit, "83, 6 and 6", usual[key], times=times)


def _peak():
    """In kB. `ru_maxrss` would start from the parent's."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def _grow(size, path):
    played(Size(hexes=50, players=3, turn=2))  # to make the imports
    at_rest, started = _peak(), clock()
    with played(size) as campaign:
        playing, answers = 1000 * (clock() - started), campaign.head.serial
        campaign.save_as(path)
    started = clock()
    with Campaign.open(path, RULE_SETS, generator=Random(1)) as campaign:
        opening = 1000 * (clock() - started)
        look = median(milliseconds(_look, campaign, size.turn // 2 + n) for n in (-1, 0, 1))
        first = min(e.number for e in campaign.journal.entries() if e.step == "battles.result")
        replay = milliseconds(lambda: Amendment(OldQuestion(campaign, first), {"report": "!"}))
    return {
        "play": playing / answers,
        "replay": replay / answers,
        "look": look,
        "open": opening,
        "file": path.stat().st_size / 1000 / answers,
        "memory": (_peak() - at_rest) / answers,
    }


def _look(campaign, turn):
    past = Past(campaign, PUBLIC)
    return past.at(past.stops_in(turn)[-1])


if __name__ == "__main__":
    tune()
    print(json.dumps(_grow(SIZES[int(sys.argv[1])], Path(sys.argv[2]))))
