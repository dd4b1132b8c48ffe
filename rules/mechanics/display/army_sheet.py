"""An army on paper, with a card for each unit."""

from msgspec import Struct

from forlorn.campaign.notes import Section
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import Heading
from forlorn.rules.mechanics.units.service import Service


class UnitCard(Struct, frozen=True):
    name: str  # "" for a blank card, to be filled in by hand
    detail: str = ""
    points: str = ""
    service: Service = Service()
    figures: tuple[tuple[str, str], ...] = ()  # each a caption and its value, or "" to write in


class ArmySheet(Struct, frozen=True, kw_only=True):
    title: str
    called: str = "Army sheet for"  # in a pack, before the player's name
    stem: str = "army"  # of its file's name
    heading: Heading
    banner: Banner
    facts: tuple[tuple[str, str], ...]
    units: tuple[UnitCard, ...]
    rules: tuple[Section, ...]
    track: tuple[int, int] | None = None  # a box for each XP: so many a level, and in all
    keywords: tuple[str, ...] = ()  # to tick, on a card that has none
    during_battle: tuple[str, ...] = ()  # the captions of boxes that are filled in at the table
