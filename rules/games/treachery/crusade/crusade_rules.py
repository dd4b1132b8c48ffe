"""The shape of crusade.toml."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from forlorn.campaign.modules import Data
from forlorn.rules.games.treachery.battle_rules import Entry, House, Positive


class Rank(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    experience: int


class Experience(House, frozen=True):
    for_taking_part: int
    kills_for_a_point: Positive
    most_honours: Annotated[int, Meta(ge=0, le=12)]
    ranks: tuple[Rank, ...]

    def __post_init__(self) -> None:
        needed = [rank.experience for rank in self.ranks]
        if needed[0] or needed != sorted(set(needed)):
            raise ValueError(
                "The first rank needs 0 experience, and each other more than the last."
            )

    def level(self, experience: int) -> int:
        """How many ranks it has gained."""
        return len([rank for rank in self.ranks[1:] if experience >= rank.experience])


class Requisitions(House, frozen=True):
    starting_points: int
    keyword_cost: int
    drill_cost: Positive
    drill_experience: int


class Honours(House, frozen=True):
    traits: tuple[Entry, ...]
    relics: tuple[Entry, ...]


class CrusadeRules(Struct, frozen=True, forbid_unknown_fields=True):
    requisition_per_battle: int
    experience: Experience
    requisitions: Requisitions
    honours: Honours


CRUSADE_RULES: Final = Data("crusade", CrusadeRules)
