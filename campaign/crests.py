"""What a crest is made of: a shield in its player's colour, and their emblem or picture on it."""

import re
from typing import Final

from msgspec import Struct

from forlorn.campaign.colours import HEX
from forlorn.campaign.errors import Refusal

SHAPES: Final = ("heater", "banner", "round", "kite", "tablet")
DIVISIONS: Final = ("plain", "pale", "bend", "chevron", "fess", "quarters", "chief", "border")
EMBLEMS: Final = (
    *("tower", "triangle", "cross", "crescent", "star", "skull", "bolt", "crown"),
    *("diamond", "anchor", "flame", "ring", "paw", "sword", "hourglass", "tree"),
    *("chevron", "eye", "saltire", "drop", "lily", "bars", "hammer", "circle"),
    *("horse", "cog", "spider", "square", "leaf", "bird", "rocket", "shield"),
)


class Crest(Struct, frozen=True):
    shape: str = SHAPES[0]
    division: str = DIVISIONS[0]
    second: str = ""  # the division's colour. Without one it is a shade of the first
    photo: str = ""  # the id of a picture, which takes the place of the division and the emblem


def usual_crest(seat: int) -> Crest:
    """Five shapes and eight divisions make forty pairs before one comes round again."""
    return Crest(SHAPES[seat % len(SHAPES)], DIVISIONS[seat % len(DIVISIONS)])


def check_crest(colour: str, emblem: str, crest: Crest) -> None:
    for each in (colour, crest.second or colour):
        if not re.fullmatch(HEX, each):
            raise Refusal(f"“{each}” is not a colour. Write it like #56B4E9.")
    for part, chosen, known in (
        ("emblem", emblem, EMBLEMS),
        ("shape", crest.shape, SHAPES),
        ("division", crest.division, DIVISIONS),
    ):
        if chosen not in known:
            raise Refusal(f"There is no {part} “{chosen}”. Choose from: {', '.join(known)}.")
