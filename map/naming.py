"""Short names that can be said aloud, and that suit the ground."""

import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import count
from random import Random
from typing import Final

import msgspec
from msgspec import Struct

from forlorn.map.model import Map, Theme
from forlorn.map.terrain import terrain_of
from forlorn.resources import FOLDER

LONGEST: Final = 12  # letters, which fit across a hex
_TRIES: Final = 25  # in vain, before a way to make names gives place to one that has more
_UNFIT: Final = re.compile("(?i)anal|anus|arse|isis|oral|urin|enis")  # what chance may spell


class _Invented(Struct):
    heads: str
    middles: str
    ends: str


class _Style(Struct):
    anywhere: str
    terrains: dict[str, str]
    stems: str = ""


class _Parts(Struct):
    invented: _Invented
    themes: dict[Theme, _Style]


@cache
def _parts() -> _Parts:
    text = (FOLDER / "place_names.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Parts)


class Names:
    """Never gives a name twice, nor one that is `taken`."""

    def __init__(self, theme: Theme, random: Random, taken: Iterable[str] = ()) -> None:
        invented, style = _parts().invented, _parts().themes[theme]
        self._random, self._given = random, {name.casefold() for name in taken}
        self._heads = self._dealt(invented.heads)
        self._middles, self._ends = invented.middles.split(), invented.ends.split()
        self._stems = self._dealt(style.stems) if style.stems else None
        self._spent: Counter[str] = Counter()  # by terrain, the ways that have run dry
        self._anywhere = style.anywhere.split()
        self._endings = {terrain: words.split() for terrain, words in style.terrains.items()}

    def land(self) -> str:
        """For a world or a continent."""
        return self._fresh(self._invented(1) for _ in count())

    def place(self, terrain: str = "") -> str:
        """With no terrain, a name that tells nothing of the ground."""
        return self._fresh(self._places(terrain))

    def _places(self, terrain: str) -> Iterator[str]:
        """The best way to make one that has not run dry for this terrain."""
        endings = self._endings.get(terrain, self._anywhere)
        while True:
            for _ in range(_TRIES):
                yield self._made(self._spent[terrain], self._random.choice(endings))
            self._spent[terrain] += 1

    def _made(self, way: int, ending: str) -> str:
        if way > 1:
            return self._invented(min(way - 1, 2))
        if self._stems and not way:
            return _joined(next(self._stems), ending)
        root = self._invented(0)
        return root if not way and self._random.random() < 0.4 else _joined(root, ending)

    def _invented(self, middles: int) -> str:
        between = "".join(self._random.sample(self._middles, middles)) if middles else ""
        return next(self._heads) + between + self._random.choice(self._ends)

    def _fresh(self, offers: Iterable[str]) -> str:
        name = next(each for each in offers if each.casefold() not in self._given and _is_fit(each))
        self._given.add(name.casefold())
        return name

    def _dealt(self, words: str) -> Iterator[str]:
        """Each once before any twice, so that a small map's names begin differently."""
        deck = words.split()
        while True:
            self._random.shuffle(deck)
            yield from deck


def _joined(stem: str, ending: str) -> str:
    """Nothing, for a pair that stutters: Fallowfall, or Mosssand."""
    if stem[:3].lower() == ending[:3].lower() or stem[-1] == ending[0]:
        return ""
    return f"{stem} {ending}" if ending[0].isupper() else stem + ending


def _is_fit(name: str) -> bool:
    return 4 <= len(name) <= LONGEST and not _UNFIT.search(name)


def missing_names(map: Map, terrain: Mapping[str, str] | None = None) -> dict[str, str]:
    """One for each territory that has none, always the same for the same map.

    They suit `terrain`, if that is given in place of the map's own.
    """
    places = map.territories.values()
    taken = (word for place in places for word in (place.id, place.name))
    names = Names(map.theme, Random(zlib.crc32(map.name.encode())), taken)
    ground = terrain_of(map) if terrain is None else terrain
    # An id with no figure in it, as GeoJSON gives, is a name already.
    unnamed = (each.id for each in places if not each.name and not _is_a_name(each.id))
    return {id: names.place(ground.get(id, "")) for id in unnamed}


def _is_a_name(id: str) -> bool:
    return len(id) > 2 and not any(letter.isdigit() for letter in id)
