"""The artefacts and those who guard them, as data."""

from typing import Annotated

from msgspec import Meta, Struct

from forlorn.campaign.modules import Data


class Guardian(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    place: str
    icon: str


class Relic(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    text: str
    holder: Guardian


class Garrisons(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    house: bool
    holder_points: Annotated[int, Meta(ge=1, le=10_000, title="Points that a holder fields")]
    spire_points: Annotated[int, Meta(ge=1, le=10_000, title="Points that the Spire fields")]


class SpireRules(Struct, frozen=True, forbid_unknown_fields=True):
    army: str
    garrisons: Garrisons
    spire: Guardian
    artefacts: dict[str, Relic]


SPIRE_RULES = Data("spire", SpireRules)
