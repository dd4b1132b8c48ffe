"""The detachment campaign's numbers and tables."""

from math import ceil
from typing import Annotated, Final

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.editable import editable

RECON: Final = "recon"
COMBAT: Final = "combat"
OCCUPATION: Final = "occupation"
_TOPIC: Final = "Detachments"


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    short: str
    icon: str
    steps: Annotated[int, editable(_TOPIC, "Steps in a move", 1, 12)]
    unoccupied: int
    scores: str


class DetachmentRules(Struct, frozen=True, forbid_unknown_fields=True):
    roster_points: Annotated[int, editable(_TOPIC, "Points in a roster", 150, 30_000)]
    smallest: Annotated[int, editable(_TOPIC, "Fewest points in one", 50, 10_000)]
    # Losses are entered against it, so it has to cover every detachment that is in play.
    largest: Annotated[int, editable(_TOPIC, "Most points in one", 50, 10_000, never_lowered=True)]
    points_per_rp: Annotated[int, editable(_TOPIC, "Points that 1 RP buys", 1, 10_000)]
    rebuy_factor: Annotated[int, editable(_TOPIC, "Cost of buying one back, times", 1, 20)]
    lent_points: Annotated[int, editable(_TOPIC, "Points in a lent one", 50, needs="forlorn")]
    kinds: dict[str, Kind]
    exploration: Table
    hazards: Table
    scouting: Table

    def __post_init__(self) -> None:
        if self.smallest > self.largest:
            raise ValueError("Detachments: the fewest points cannot be more than the most.")
        if (least := len(self.kinds) * self.smallest) > self.roster_points:
            raise ValueError(f"Detachments: three of the smallest need a roster of {least:,}.")

    @property
    def even_split(self) -> tuple[int, int]:
        """A round share for each detachment, and the Combat Force's, which has the rest."""
        share = self.roster_points // len(self.kinds) // 50 * 50
        share = min(max(share, self.smallest), self.largest)
        return share, min(self.largest, self.roster_points - 2 * share)

    def cost(self, points: int) -> int:
        """In RP, rounded up."""
        return ceil(points / self.points_per_rp)


DETACHMENT_RULES = Data("detachments", DetachmentRules)
