"""What a unit carries from game to game: experience, traits and an injury."""

from collections.abc import Mapping

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.campaign.records import Charter
from forlorn.campaign.ruleset import Option
from forlorn.campaign.view import View, common_for
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.units.roster import Roster
from forlorn.rules.mechanics.units.service import Honour, Service, ServiceRecord, Veteran, army_of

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


@common_for(Roster, ServiceRecord, Charter)
def army(view: View, player: str) -> Mapping[str, Veteran]:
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
