"""A field that seats players at tables."""

from random import Random
from typing import Final

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts.allocation import Allocation
from forlorn.campaign.prompts.base import Answer

_SWAP: Final = "swap"


class Seating(Allocation, frozen=True, kw_only=True):
    """Its items are players and its bins are tables. The default may leave every table empty.

    `{"swap": [["p1", "p4"]]}` stands for the suggestion, with each of those pairs exchanged.
    """

    seats: range  # the sizes that a table may have

    def check(self, answer: Answer) -> dict[str, list[str]]:
        if isinstance(answer, dict) and list(answer) == [_SWAP]:
            answer = self._swapped(answer[_SWAP])
        return super().check(answer)

    def example(self) -> dict[str, list[str]]:
        return self.placed(self.homes(self.suggest(self.earlier) if self.suggest else self.default))

    def random(self, generator: Random) -> dict[str, list[str]]:
        swapped = self._swapped([generator.sample([item.id for item in self.items], 2)])
        return Allocation.random(self.but(default=swapped), generator)

    def _swapped(self, swaps: Answer) -> dict[str, list[str]]:
        homes = self.homes(self.example())
        for swap in swaps if isinstance(swaps, list) else [None]:
            match swap:
                case [str(first), str(second)] if first in homes and second in homes:
                    homes[first], homes[second] = homes[second], homes[first]
                case _:
                    raise Refusal(f"under “{_SWAP}”, give a list of pairs of: {', '.join(homes)}.")
        return self.placed(homes)
