"""How much one visitor may send. docs/phones.md states these figures."""

from collections import Counter
from time import monotonic
from typing import Final

MOST_BYTES: Final = 16_000_000  # in a request that carries a file
MOST_TEXT_BYTES: Final = 1_000_000  # in one that does not
MOST_BOXES: Final = 5_000

# Requests in one spell. A tunnel gives every phone one address, so a good link has its own count.
SPELL_SECONDS: Final = 10
FOR_A_PLAYER: Final = 150
FOR_THE_BOARD: Final = 1_000  # which the whole club may be watching
FOR_A_STRANGER: Final = 50  # by address


class Allowance:
    def __init__(self) -> None:
        self._used: Counter[str] = Counter()
        self._since = monotonic()

    def admits(self, visitor: str, most: int) -> bool:
        if monotonic() - self._since >= SPELL_SECONDS:
            self._used.clear()
            self._since = monotonic()
        self._used[visitor] += 1
        return self._used[visitor] <= most
