"""The numbers and tables for rosters, redistribution and experience."""

from typing import Annotated

from msgspec import Meta, Struct

from forlorn.campaign.modules import Data
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.editable import editable


class RosterRules(Struct, frozen=True, forbid_unknown_fields=True):
    cheap_hq_under: int
    free_roles: tuple[str, ...]
    slots: dict[str, tuple[int, int]]


class Core(Struct, frozen=True, forbid_unknown_fields=True):
    units: int
    roles: tuple[str, ...]


class ReconLimits(Struct, frozen=True, forbid_unknown_fields=True):
    barred_save: int
    most_armour: int


class Down(Struct, frozen=True, forbid_unknown_fields=True):
    hq: int
    infantry: int
    vehicle: int


class Extra(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    house: bool
    most: Annotated[int, Meta(ge=0, le=6, title="Detachments beyond the first three")]
    cost_factor: Annotated[int, Meta(ge=1, le=10, title="Times the usual cost")]


class Experience(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    house: bool
    surviving: Annotated[int, Meta(ge=0, le=20, title="XP for surviving a battle")]
    each_kill: Annotated[int, Meta(ge=0, le=20, title="XP for each unit destroyed")]
    winning: Annotated[int, Meta(ge=0, le=20, title="XP for being on the winning side")]
    per_honour: Annotated[int, Meta(ge=1, le=100, title="XP for each Battle Honour")]
    most_honours: Annotated[int, Meta(ge=0, le=20, title="Most Battle Honours for one unit")]


class ArmyRules(Struct, frozen=True, forbid_unknown_fields=True):
    redistribution_cost: Annotated[int, editable("Detachments", "RP to redistribute", 0, 100)]
    roster: RosterRules
    cores: dict[str, Core]
    recon: ReconLimits
    down: Down
    extra: Extra
    experience: Experience
    infantry_honours: Table
    vehicle_honours: Table


ARMIES = Data("armies", ArmyRules)
