"""Searching the log, and the list of every die."""

import re

from msgspec import Struct

from forlorn.campaign.dice import Roll
from forlorn.campaign.records import ORGANISER, PUBLIC, LogLine
from forlorn.campaign.view import View
from forlorn.map.progress import tracked

_WORD = re.compile(r"\w+")


class Throw(Struct, frozen=True):
    """A roll as it is listed."""

    turn: int
    player: str
    roller: str  # by name
    purpose: str
    territory: str
    dice: str  # "2D6"
    faces: tuple[int, ...]
    typed: bool
    secret: bool


class Search(Struct, frozen=True, kw_only=True):
    """Everything that is given has to fit. The words may come in any order and any case."""

    words: str = ""
    player: str = ""
    territory: str = ""
    turn: int | None = None


class Logbook:
    """All the lines and dice that a seat may see."""

    def __init__(self, view: View) -> None:
        self._names = {player.id: player.name for player in view.players}
        self._places = {id: view.map.called(id) for id in view.map.territories}
        self._lines = view.filed(LogLine)
        rolls = tracked(view.filed(Roll), "Reading the log…", 2000)
        self._throws = [self._throw(roll) for roll in rolls]
        self._any_name = whole(*self._names.values())
        self.territories = self._territories()

    def _territories(self) -> dict[str, str]:
        """The names of those that the log speaks of, by id."""
        lines = tracked(self._lines, "Reading the log…", 5000)
        named = {word for line in lines for word in _WORD.findall(line.text)}
        named.update(each.territory for each in self._lines)
        named.update(each.territory for each in self._throws)
        told = "\n".join(line.text for line in self._lines)

        def spoken(name: str) -> bool:
            return named.issuperset(_WORD.findall(name)) and name in told

        return {id: name for id, name in self._places.items() if id in named or spoken(name)}

    def lines(self, search: Search) -> list[LogLine]:
        place = search.territory
        mention = whole(place, self._places.get(place, place))
        return [
            line
            for line in self._lines
            if _fits(search, line.turn, f"{line.text} {line.territory}")
            and (not search.player or self._concerns(line, search.player))
            and (place in ("", line.territory) or mention.search(line.text))
        ]

    def throws(self, search: Search) -> list[Throw]:
        return [
            throw
            for throw in self._throws
            if _fits(
                search, throw.turn, f"{throw.roller} {throw.purpose} {throw.dice} {throw.territory}"
            )
            and search.player in ("", throw.player)
            and search.territory in ("", throw.territory)
        ]

    def _concerns(self, line: LogLine, player: str) -> bool:
        marked = player == line.player or player in line.news_for
        return marked or self._names[player] in self._any_name.findall(line.text)

    def _throw(self, roll: Roll) -> Throw:
        place = next((part for part in roll.subject.split("/") if part in self._places), "")
        name = self._places.get(place, "")
        said = not place or whole(place, name).search(roll.purpose)
        count = len(roll.faces)
        return Throw(
            turn=roll.turn,
            player=roll.roller,
            roller="The organiser"
            if roll.roller == ORGANISER
            else self._names.get(roll.roller, ""),
            purpose=roll.purpose if said else f"{roll.purpose}, {name}",
            territory=place,
            dice=f"{count if count > 1 else ''}D{roll.sides}",
            faces=roll.faces,
            typed=roll.typed,
            secret=PUBLIC not in roll.audience,
        )


def whole(*names: str) -> re.Pattern[str]:
    """Finds any of these, but not F1 in F14, nor Ann in Ann Marie if both are given."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


def _fits(search: Search, turn: int, text: str) -> bool:
    text = text.casefold()
    return search.turn in (None, turn) and all(w in text for w in search.words.casefold().split())
