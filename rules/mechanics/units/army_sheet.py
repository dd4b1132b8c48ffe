"""Armies as they are shown: a sheet with a card for each unit, and the most experienced."""

from collections.abc import Callable

from msgspec import Struct

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import Heading
from forlorn.rules.mechanics.units.service import Service, army_of


class Goal(Struct, frozen=True):
    """What a unit's experience is leading to."""

    start: int  # the XP of its last reward
    xp: int
    reward: str  # "level 2"


class UnitCard(Struct, frozen=True):
    name: str  # "" for a blank card, to be filled in by hand
    detail: str = ""
    points: str = ""
    service: Service = Service()
    figures: tuple[tuple[str, str], ...] = ()  # each a caption and its value, or "" to write in
    id: str = ""
    rank: str = ""
    harm: str = ""  # "Injured", "4 of 10 models"
    goal: Goal | None = None


class ForceName(Struct, frozen=True):
    id: str  # its player's, a slash and a number
    name: str
    usual: str  # until its player names it
    word: str  # in a typed order


class ForceCard(Struct, frozen=True, kw_only=True):
    """A force, or a whole list where an army is not split."""

    id: str = ""
    name: str
    icon: str = "account-group"
    territory: str = ""
    facts: tuple[str, ...] = ()
    size: str = ""  # "640 of 800 pts"
    fullness: tuple[int, int] | None = None  # those two figures
    units: tuple[UnitCard, ...] = ()
    notes: tuple[Note, ...] = ()
    secret: bool = False  # this seat may not see what it holds
    correction: str = ""  # the id of the act that corrects its strength, or its units' service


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


def most_experienced(view: View, words: Callable[[Service], tuple[str, str]]) -> Section:
    """The best five, for the last page. `words` gives each unit's text and aside."""
    everyone = [(p, each) for p in view.players for each in army_of(view, p.id).values()]
    notes = (
        Note(f"{veteran.name} of {player.name}", text, aside=aside, player=player.id)
        for player, veteran in sorted(everyone, key=lambda pair: -pair[1].service.xp)[:5]
        if veteran.service.xp
        for text, aside in [words(veteran.service)]
    )
    return Section("Most experienced units", tuple(notes), lists_units=True)
