"""Names that can be said aloud."""

from random import Random

from forlorn.map.model import Look

_STARTS = (
    "Al Ar Bel Bor Cal Cor Dar Dra El Er Fal Fen Gal Gor Hal Hel Il Is Jor Jun Kar Kes Lor Lys "
    "Mar Mor Nar Nov Ob Or Pal Pyr Quar Rav Rho Sar Sol Tal Thal Ul Um Val Vor Wen Xan Yor Zan"
)
_MIDDLES = "a e i o an en in or ar el ad es ith am"
_ENDS = "dor mir nia ris thus gard lon ra dis via mar tis rune os ax eth ia um"

_PLACES = {
    "plains": "Fields Reach Downs Steppe March",
    "fields": "Fields",
    "rock": "Crater",
    "ruins": "Ruins",
    "forest": "Wood Weald Forest",
    "jungle": "Wilds Tangle Canopy",
    "hills": "Hills Heights Fells",
    "mountains": "Peaks Pass Ridge",
    "desert": "Dunes Sands Basin",
    "swamp": "Fen Mire Marsh",
    "ice": "Glacier Drifts Shelf",
    "city": "Sprawl Quarter Stacks",
    "waste": "Barrens Scar Crater",
}
_EPITHETS: dict[Look, str] = {
    "ocean": "Sea",
    "rock": "Barren",
    "desert": "Dust",
    "jungle": "Wild",
    "ice": "Frozen",
    "city": "Forge",
}


class Names:
    """Never gives a name twice."""

    def __init__(self, random: Random) -> None:
        self._choice = random.choice
        self._given: set[str] = set()
        self._initials: set[str] = {"A", "I", "O"}  # the asteroids', and two that look like digits

    def body(self) -> str:
        """With an initial of its own, which begins the ids of its hexes."""
        while (name := self.land())[0] in self._initials:
            pass
        self._initials.add(name[0])
        return name

    def land(self) -> str:
        return self._fresh(_STARTS, _MIDDLES, _ENDS)

    def place(self, terrain: str) -> str:
        return self._fresh(_STARTS, _ENDS, kind=_PLACES[terrain])

    def _fresh(self, *syllables: str, kind: str = "") -> str:
        while True:
            name = "".join(self._choice(each.split()) for each in syllables)
            name += f" {self._choice(kind.split())}" if kind else ""
            if name not in self._given:
                self._given.add(name)
                return name
            syllables = (_STARTS, _MIDDLES, _ENDS)


def epithet(look: Look, kind: str) -> str:
    return f"{_EPITHETS[look]} {'world' if kind == 'planet' else kind}"
