"""What a unit carries from game to game: experience, traits and an injury."""

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.campaign.ruleset import Option
from forlorn.campaign.view import View
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.units.service import Honour, Service, Veteran, army_of

PROGRESSION = Option(
    "progression", "Casualties and experience", "on", {"on": "Track them", "off": "Leave them out"}
)


class Trait(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str  # the two halves of Specialist share one
    name: str
    text: str


class ProgressionRules(Struct, frozen=True, forbid_unknown_fields=True):
    survival_xp: int
    unit_xp: int
    hero_xp: int
    level_xp: int
    most_xp: int
    level_points: int
    injury: str
    recovery: Table
    levelling: Table
    traits: dict[str, Trait]


PROGRESSION_RULES = Data("progression", ProgressionRules)


def is_tracked(view: View) -> bool:
    return PROGRESSION(view) == "on"


def army(view: View, player: str) -> dict[str, Veteran]:
    """By unit. Empty for a player with no roster, and while progression is off."""
    return army_of(view, player) if is_tracked(view) else {}


def level_of(view: View, veteran: Veteran) -> int:
    return veteran.service.xp // PROGRESSION_RULES(view).level_xp


def cost_of(view: View, veteran: Veteran) -> int:
    """Its points, with its levels."""
    return veteran.unit.points + level_of(view, veteran) * PROGRESSION_RULES(view).level_points


def trait_ids(service: Service) -> list[str]:
    return [honour.id for honour in service.honours]


def as_honour(view: View, id: str) -> Honour:
    trait = PROGRESSION_RULES(view).traits[id]
    return Honour(trait.name, trait.text, id=id)
