"""The colours that seats are dealt, and whether two colours can be told apart."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from coloraide import Color

# The first twelve were searched for to lie far apart to every kind of eye, and the first six
# furthest. docs/crests.md has the distances.
COLOUR_NAMES: Final = {
    **{"#2C5FE6": "Cobalt", "#E99138": "Marigold", "#37E3C3": "Turquoise", "#F43688": "Rose"},
    **{"#FFEA78": "Primrose", "#8F272A": "Oxblood", "#FFFFFB": "White", "#1D6A4C": "Forest"},
    **{"#8FBBFF": "Cornflower", "#4B2794": "Indigo", "#E12D1F": "Scarlet", "#2CA0B4": "Lagoon"},
    **{"#6C4900": "Umber", "#7B8313": "Olive", "#735E73": "Heather", "#FAC6C1": "Blush"},
    **{"#7C7E73": "Slate", "#086778": "Petrol", "#A985F2": "Violet", "#A30C6B": "Plum"},
    **{"#A7D957": "Lime", "#E08CC4": "Pink", "#EF5B6B": "Red", "#E6B04F": "Amber"},
    **{"#5B7FF0": "Royal blue", "#B58B6B": "Brown", "#7FE3E0": "Aqua", "#F07E3C": "Orange"},
    **{"#56B4E9": "Sky blue", "#E8EAED": "Silver", "#1FC39B": "Sea green", "#F0E442": "Yellow"},
}
COLOURS: Final = tuple(COLOUR_NAMES)
HEX: Final = "#[0-9A-Fa-f]{6}"

# Each kind of sight, and how a warning ends.
SIGHTS: Final = {
    "full": "",
    "deutan": " to someone with red-green colour blindness",
    "protan": " to someone with red-green colour blindness",
    "tritan": " to someone with blue-yellow colour blindness",
}
NEAR: Final = 10


@lru_cache(maxsize=4096)
def distance(a: str, b: str, sight: str = "full") -> float:
    """CIEDE2000, as seen with one of `SIGHTS` or in "grey". About 1 can just be noticed."""
    return _seen(a, sight).delta_e(_seen(b, sight), method="2000")


def likeness(colours: Mapping[str, str], of: str = "") -> str:
    """A warning of the two names whose colours are nearest, if too near. `of` must be one."""
    pairs = [
        (a, b)
        for a, b in combinations(colours, 2)
        if of in ("", a, b) and not _known_to_differ(colours[a], colours[b])
    ]
    for sight, to_whom in SIGHTS.items():
        gaps = ((distance(colours[a], colours[b], sight), a, b) for a, b in pairs)
        gap, a, b = min(gaps, default=(NEAR, "", ""))
        if gap < NEAR:
            return f"The colours of {a} and {b} look alike{to_whom}."
    return ""


def _known_to_differ(a: str, b: str) -> bool:
    """This spares the usual club the loading of the library."""
    return a != b and {a, b} <= set(COLOURS[:12])


@lru_cache(maxsize=512)
def _seen(colour: str, sight: str) -> "Color":
    from coloraide import Color

    seen = Color(colour)
    if sight == "grey":
        seen = Color("srgb-linear", [seen.luminance()] * 3)
    elif sight != "full":
        seen = seen.filter(sight, method="machado").clip("srgb")
    return seen.convert("lab-d65")
