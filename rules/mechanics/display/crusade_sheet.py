"""An Order of Battle on paper, with a Crusade card for each unit."""

from msgspec import Struct

from forlorn.campaign.notes import Note, Section
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import Heading


class CrusadeCard(Struct, frozen=True):
    name: str  # "" for a blank card, to be filled in by hand
    detail: str
    keyword: str
    figures: tuple[tuple[str, str], ...]  # each a caption and its value, or "" to write in
    honours: tuple[Note, ...] = ()


class CrusadeSheet(Struct, frozen=True):
    heading: Heading
    banner: Banner
    facts: tuple[tuple[str, str], ...]
    cards: tuple[CrusadeCard, ...]
    keywords: tuple[str, ...]  # to tick, on a card that has none
    during_battle: tuple[str, ...]  # the captions of the boxes that are filled in at the table
    sections: tuple[Section, ...]
