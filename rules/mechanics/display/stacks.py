"""A board's counters, gathered into one stack for each side in a territory."""

from collections import defaultdict

from msgspec import Struct

from forlorn.rules.mechanics.display.board import NEUTRAL, Banner, Board, Counter


class Stack(Struct, frozen=True):
    banner: Banner
    counters: tuple[Counter, ...]

    @property
    def forces(self) -> tuple[Counter, ...]:
        """What its count is of. Baggage counts only where it stands alone."""
        return tuple(each for each in self.counters if not each.baggage) or self.counters

    @property
    def title(self) -> str:
        first, *others = self.forces
        return f"{len(others) + 1} {first.plural}" if others else first.title

    @property
    def listed(self) -> list[str]:
        """A line for each counter."""
        return [f"{c.title} · {c.points:,} pts" if c.points else c.title for c in self.counters]

    @property
    def roll(self) -> str:
        return ": ".join(filter(None, (self.banner.name, ", ".join(self.listed))))

    @property
    def points(self) -> int:
        return sum(each.points for each in self.counters)


def stacks(board: Board) -> dict[str, list[Stack]]:
    """By territory."""
    gathered: dict[tuple[str, str], list[Counter]] = defaultdict(list)
    for counter in board.counters:
        gathered[counter.territory, counter.owner].append(counter)
    standing = defaultdict(list)
    for (territory, owner), counters in sorted(gathered.items()):
        standing[territory].append(Stack(board.banners.get(owner, NEUTRAL), tuple(counters)))
    return dict(standing)
