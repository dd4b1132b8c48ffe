"""What covers each terrain, and how a world and a map's theme change it."""

import zlib
from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.app.painting.map_parts.colours import SURFACES
from forlorn.app.painting.palette import mixed
from forlorn.map.model import Body, Theme
from forlorn.map.terrain import UNKNOWN


class Cover(Struct, frozen=True):
    ground: str
    drawings: str  # to pick from, with commas between
    spacing: float
    margin: float = 4  # from the territory's edge to the middle of a drawing
    cast: tuple[str, float] = ("#000000", 0)  # the world's own colour, and its share
    streets: bool = False  # it is seen from above, as a street plan


_COVERS: Final = {
    "plains": Cover("#B5C67C", "tuft,tuft,tuft,tuft,flowers,flowers,bush", 10),
    "fields": Cover("#C9C878", "wheat,wheat,barley,greens,greens,furrows", 11.5, 4.5),
    "forest": Cover("#6F9A55", "pine,pine,fir", 7.8, 2.5),
    "jungle": Cover("#4E8E55", "canopy,canopy,canopy,oak,palm,palm", 7.6, 2.5),
    "hills": Cover("#B3B470", "hill,hill,downs", 13, 5.5),
    "mountains": Cover("#A5A096", "peak,peak,crag", 12.5, 5.5),
    "swamp": Cover("#89A580", "pool,reeds,reeds", 9),
    "desert": Cover("#EBD193", "dune,dune,ripples", 12.5, 5.5),
    "ice": Cover("#E2EDF3", "berg,drift,drift", 12.5, 5),
    "rock": Cover("#A7A39E", "crater,boulders,boulders", 12.5, 5),
    "waste": Cover("#BE9E78", "mesa,cracks,cracks,stump,boulders", 12, 5),
    "city": Cover("#CFC09A", "cottage,cottage,cottage,inn,inn,hall,tower", 8, 6.5),
    "ruins": Cover("#B8B08E", "columns,wall,wall,boulders,bush", 11.5, 5.5),
    "water": Cover("#3A86A8", "wave", 16, 11),
    UNKNOWN: Cover("#B9BFC8", "cloud", 16, 6),
}
_THEMED: Final[dict[tuple[Theme, str], Cover]] = {
    ("space", "city"): Cover("#B4AFA8", "spire,spire,block,block,block,dome", 8.4, 6),
    ("city", "city"): Cover("#E9E1CD", "", 0, streets=True),
    ("city", "forest"): Cover("#93BA6C", "oak,oak,lime,lime,beech,flowers,bush", 8.6, 5),
}
_WOODS: Final = ("pine,pine,fir", "oak,oak,oak,lime,lime,beech,pine", "oak,lime,pine,fir")
_VOID: Final = Cover(
    "#2A2C62", "star,stardust,stardust,stardust," * 9 + "red planet,blue planet", 12
)


@lru_cache(maxsize=256)
def cover_of(body: Body, theme: Theme, terrain: str) -> Cover:
    if body.look == "space" and terrain == "rock":
        return _VOID
    cover = _THEMED.get((theme, terrain), _COVERS[terrain])
    if terrain in (UNKNOWN, "water"):
        return cover
    if cover is _COVERS["forest"] and body.look != "ice":
        cover = replace(cover, drawings=_WOODS[zlib.crc32(body.name.encode()) % len(_WOODS)])
    colour, share = SURFACES[body.look].cast
    ground = mixed(cover.ground, colour, share).name()
    return replace(cover, ground=ground, cast=(colour, 0.75 * share))
