"""Finding territories from the keyboard, and saying what is in them."""

import time

from forlorn.map.model import Map, Point
from forlorn.rules.mechanics.display.board import Board

_PAUSE = 1.5  # seconds, after which a key starts a new id


class Navigator:
    def __init__(self, map: Map) -> None:
        self._map = map
        self._typed = ""
        self._typed_at = 0.0
        self._run: tuple[str, bool, Point] | None = None  # where it got to, its axis and its start

    def step(self, source: str, dx: int, dy: int) -> str:
        """The next territory in a direction: a neighbour, or else across the sea or the void."""
        territories = self._map.territories
        x, y = territories[source].centre
        # A row of hexes zigzags. Steering by where the run began stops it drifting.
        start = self._run[2] if self._run and self._run[:2] == (source, bool(dx)) else (x, y)

        def ahead(territory: str) -> float:
            to_x, to_y = territories[territory].centre
            return (to_x - x) * dx + (to_y - y) * dy

        def aside(territory: str, line: Point) -> float:
            to_x, to_y = territories[territory].centre
            return abs(to_y - line[1] if dx else to_x - line[0])

        for candidates in (self._map.neighbours(source), territories):
            if found := [each for each in candidates if aside(each, (x, y)) < 1.3 * ahead(each)]:
                best = min(found, key=lambda each: ahead(each) + 2 * aside(each, start))
                self._run = best, bool(dx), start
                return best
        return source

    def carry_on(self, key: str) -> str | None:
        """The territory found if a key continues the id being typed."""
        fresh = self._typed and time.monotonic() - self._typed_at < _PAUSE
        return self.find(self._typed + key) if fresh else None

    def find(self, text: str) -> str | None:
        """The territory with this id, or else the first whose id starts so."""
        wanted = text.casefold()
        matches = [each for each in self._map.territories if each.casefold().startswith(wanted)]
        self._typed, self._typed_at = (text if matches else ""), time.monotonic()
        exact = [each for each in matches if each.casefold() == wanted]
        return next(iter(exact or matches), None)

    def forget(self) -> None:
        self._typed = ""


def describe(map: Map, board: Board, territory: str) -> str:
    """A territory in words, for a screen reader."""
    place = map.territories[territory]
    names = {player: banner.name for player, banner in board.banners.items()}
    owner = names.get(board.owners.get(territory, ""))
    symbols = (*board.features.get(territory, ()), *board.marks.get(territory, ()))
    facts = [
        ", ".join(filter(None, (territory, place.name, map.bodies[place.body].name, place.region))),
        f"Held by {owner}" if owner else "Unclaimed",
        *(symbol.label for symbol in symbols),
        *(
            f"{each.title} of {names.get(each.owner, 'the organiser')}"
            for each in board.counters
            if each.territory == territory
        ),
        *(f"Battle {clash.number}" for clash in board.clashes if clash.territory == territory),
    ]
    return ". ".join(facts) + "."
