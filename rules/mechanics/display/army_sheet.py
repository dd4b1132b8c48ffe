"""An army on paper, with a box for every point of experience."""

from msgspec import Struct

from forlorn.campaign.notes import Note, Section
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import Heading


class UnitCard(Struct, frozen=True):
    name: str  # "" for a blank card, to be filled in by hand
    detail: str = ""
    points: str = ""
    xp: int = 0
    traits: tuple[str, ...] = ()
    injured: bool = False


class ArmySheet(Struct, frozen=True):
    heading: Heading
    banner: Banner
    facts: tuple[Note, ...]  # each a title and its figure, as the aside
    units: tuple[UnitCard, ...]
    level_xp: int
    most_xp: int
    rules: tuple[Section, ...]
