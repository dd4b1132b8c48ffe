"""The colours of worlds, which are the same by day and by night."""

import zlib

from msgspec import Struct
from PySide6.QtGui import QColor

from forlorn.app.painting.palette import mixed
from forlorn.map.model import Body, Look

CHALK = "#F4F1E8"  # writing on land
SOOT = "#0B1018"
GLOW = "#FFF1C9"
STORM = "#8447D6"


class Surface(Struct, frozen=True):
    day: str
    night: str
    air: str
    land: str
    shore: str


SURFACES: dict[Look, Surface] = {
    "ocean": Surface("#28669B", "#0C2342", "#69AEEA", "#4B5D45", "#7C7C59"),
    "rock": Surface("#7C818D", "#292D36", "#AEB4C2", "#4B5059", "#5A5650"),
    "desert": Surface("#B45F40", "#431C16", "#EE9468", "#603A30", "#80543C"),
    "jungle": Surface("#4A8A47", "#122B18", "#7FD07C", "#33482D", "#4E6339"),
    "ice": Surface("#B5D3E6", "#33506B", "#D5EEFF", "#506A80", "#8FAABD"),
    "city": Surface("#6F6A80", "#211F2C", "#C4B28A", "#454859", "#2C2F3D"),
    "space": Surface("#3B3F7A", "#0D0F26", "#8E9BF2", "#252A5A", "#161A3D"),
}

_TERRAINS = {
    "forest": "#24492B",
    "jungle": "#2C4A28",
    "hills": "#6A6240",
    "mountains": "#6B6668",
    "desert": "#74492F",
    "swamp": "#34483F",
    "water": "#1D4A75",
    "ice": "#6F8C9F",
    "city": "#4C4C60",
    "waste": "#544538",
}
TERRAINS = ("plains", *_TERRAINS)
_DRY = [terrain for terrain in TERRAINS if terrain != "water"]


def land_colour(body: Body, terrain: str) -> QColor:
    land = "#4D4640" if body.kind == "asteroids" else SURFACES[body.look].land
    if terrain.startswith("tile "):  # from Tiled, with no word for it: at least tell them apart
        terrain = _DRY[zlib.crc32(terrain.encode()) % len(_DRY)]
    return mixed(land, _TERRAINS.get(terrain, land), 0.6)
