"""The colours of worlds, which are the same by day and by night."""

from msgspec import Struct

from forlorn.app.painting.palette import COLOUR_PAPER, Palette
from forlorn.map.model import Look

CHALK = "#F4F1E8"
SOOT = "#0B1018"
GLOW = "#FFF1C9"
STORM = "#8447D6"
SHALLOWS = "#A5E6E6"


class Surface(Struct, frozen=True):
    """A world's character."""

    day: str  # of its globe
    night: str
    air: str
    shore: str
    cast: tuple[str, float]  # a colour that is stirred into all its terrain, and how much


SURFACES: dict[Look, Surface] = {
    "ocean": Surface("#2A6C9A", "#10304F", "#69AEEA", "#E6D7A4", ("#B5C67C", 0)),
    "rock": Surface("#9A9CA6", "#33363F", "#AEB4C2", "#B9B5AE", ("#9497A3", 0.42)),
    "desert": Surface("#CE7C4C", "#54241A", "#EE9468", "#E8B880", ("#E08E56", 0.36)),
    "jungle": Surface("#3C8467", "#10301F", "#7FD07C", "#CFCB8E", ("#4FA060", 0.14)),
    "ice": Surface("#B5D3E6", "#40638A", "#D5EEFF", "#F2F8FC", ("#D4E6F4", 0.36)),
    "city": Surface("#7C788C", "#262433", "#C4B28A", "#BDB6A6", ("#A9A2A8", 0.16)),
    "space": Surface("#3B3F7A", "#0D0F26", "#8E9BF2", "#1B1D48", ("#7C7FC4", 0.2)),
}


def sea_colour(palette: Palette) -> str:
    """Round a map that is not in space."""
    return "#CFE5F0" if palette == COLOUR_PAPER else "#1A4262" if palette.dark else "#6AA5C8"
