"""The detachment campaign's numbers and tables."""

from math import ceil
from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.rules.mechanics.dice_tables import Table

RECON: Final = "recon"
COMBAT: Final = "combat"
OCCUPATION: Final = "occupation"


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    short: str
    icon: str
    steps: int
    unoccupied: int
    scores: str


class DetachmentRules(Struct, frozen=True, forbid_unknown_fields=True):
    roster_points: int
    smallest: int
    largest: int
    points_per_rp: int
    rebuy_factor: int
    lent_points: int
    kinds: dict[str, Kind]
    exploration: Table
    hazards: Table
    scouting: Table

    def cost(self, points: int) -> int:
        """In RP, rounded up."""
        return ceil(points / self.points_per_rp)


DETACHMENT_RULES = Data("detachments", DetachmentRules)
