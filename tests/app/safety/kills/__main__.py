"""Kill a process in the middle of play, and see what it leaves.

python -m tests.app.safety.kills [KILLS] [SEED] [PROCESSES]
"""

import lzma
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from itertools import count, cycle, islice
from random import Random
from tempfile import TemporaryDirectory

from forlorn.app.tuning import tune
from forlorn.app.web import door, limits, server
from forlorn.rules.catalogue import on_offer
from tests.app.safety.kills.killing import MOMENTS, kill_in_an_upgrade, kills_in_play
from tests.app.safety.kills.moves import MOVES, plain_art
from tests.saves.make import FOLDER


def endless_kills(luck):
    """One in ten is of an upgrade."""
    so_far = Counter()
    old_files = cycle(lzma.decompress(x.read_bytes()) for x in sorted(FOLDER.glob("*-1.*xz")))
    with TemporaryDirectory() as upgrades:
        for rules in cycle(on_offer().values()):
            with TemporaryDirectory() as folder:
                for kind, moment in kills_in_play(rules, folder, luck, so_far.__getitem__):
                    so_far[kind] += 1
                    yield kind, moment
                    if so_far.total() % 9 == 1:
                        yield kill_in_an_upgrade(next(old_files), upgrades, luck)


def tally_of(kills, seed):
    server.phone_art = plain_art  # painting would start Qt's threads, which must not be forked
    door.make_site = cache(door.make_site)  # so that each child finds its templates compiled
    limits.FOR_A_PLAYER = 10**6  # the twin's phones tap faster than any player
    with closing(endless_kills(Random(seed))) as endless:
        return Counter(islice(endless, kills))


def main(kills=200, seed=1, processes=1):
    shares = [len(range(n, kills, processes)) for n in range(processes)]
    with ProcessPoolExecutor(processes) as pool:
        tally = sum(pool.map(tally_of, shares, count(seed)), Counter())
    print(f"{'':12}", *(f"{moment:>16}" for moment in MOMENTS))
    for kind in (*MOVES, "upgrade"):
        print(f"{kind:12}", *(f"{tally[kind, moment]:16}" for moment in MOMENTS))
    print(f"{tally.total()} kills, and nothing lost.")


if __name__ == "__main__":
    tune()
    main(*map(int, sys.argv[1:]))
