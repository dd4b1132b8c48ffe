"""The mega battles and the alien ship's prizes, as data."""

from typing import Annotated, Final

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.rules.mechanics.editable import editable

PLANETSTRIKE: Final = "planetstrike"
ASTEROIDS: Final = "asteroids"
ALIEN_SHIP: Final = "alien_ship"
OWN: Final = "own"


class Scenario(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    icon: str
    about: str
    army: str = ""
    reward: str = ""
    once: bool = False


class Prize(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str


class MegaRules(Struct, frozen=True, forbid_unknown_fields=True):
    points: Annotated[int, editable("Mega battles", "Points in an army", 100, 20_000)]
    battles: dict[str, Scenario]
    prizes: dict[str, Prize]


MEGA_RULES = Data("mega_battles", MegaRules)
