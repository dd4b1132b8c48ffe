"""Feed the project's own parsers spoilt text, under a cap on memory and time.

    python -m tests.app.safety.fuzz FIRST END [PARSER ...]

A seed decides its text, so `fuzz 17 18 lists` tries that one again, and prints it.
"""

import sys
from collections import Counter
from random import Random

from forlorn.app.tuning import tune
from tests.app.safety.fuzz.capped import verdicts
from tests.app.safety.fuzz.parsers import PARSERS


def main(seeds, names):
    failed = False
    for name in names:
        case, tally, times = PARSERS[name](Random(name)), Counter(), []
        if len(seeds) == 1:
            print(ascii(case(Random(seeds[0]))[0]))
        for seed, said, seconds in verdicts(case, seeds):
            times.append(seconds)
            if said not in ("taken", "refused"):
                print(f"{name}, seed {seed}: {said}", flush=True)
                said, failed = "faults", True
            tally[said] += 1
        counts = ", ".join(f"{tally[each]:,} {each}" for each in ("taken", "refused", "faults"))
        print(f"{name}: {counts}, in {sum(times):.0f} s; at most {max(times):.2f} s", flush=True)
    return failed


if __name__ == "__main__":
    tune()
    first, end, *names = sys.argv[1:]
    sys.exit(main(range(int(first), int(end)), names or PARSERS))
