"""A Crusade card for each unit on a roster, and the force's own tally."""

from collections.abc import Iterable, Mapping
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Choice
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Option
from forlorn.campaign.view import View, common_for
from forlorn.rules.games.treachery import battle_rules
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.mechanics.units.roster import Roster, Unit, labels, units_of
from forlorn.rules.mechanics.units.service import Service, service_of

CARDS: Final = Option(
    "cards", "Crusade cards", "on", {"on": "Keep them in Forlorn", "off": "Play without them"}
)
KEYWORDS: Final = ("Treacherous", "Honourable")

module = Module(options=[CARDS], data=[CRUSADE_RULES])


class Force(Record, frozen=True, kw_only=True, tag="crusade_force"):
    """Its id is the player's, whose `Roster` lists its units."""

    battles: int = 0
    notes: str = ""


def force_of(view: View, player: str) -> Force:
    return view.find(Force, player) or Force(id=player, audience=EVERYONE)


@common_for(Roster)
def names_of(view: View, player: str) -> Mapping[str, str]:
    """An Order of Battle is public."""
    return labels(units_of(view, player))


def power_of(view: View, unit: Unit) -> int:
    """Lists are in points, so Power is worked out: to the nearest, and at least 1."""
    each = battle_rules.TREACHERY_RULES(view).sizes.points_per_power
    return max(1, (unit.points + each // 2) // each)


def rank_of(view: View, card: Service) -> str:
    experience = CRUSADE_RULES(view).experience
    return experience.ranks[experience.level(card.xp)].title


def has_room(view: View, card: Service) -> bool:
    """Whether it can gain a Battle Honour."""
    return len(card.honours) < CRUSADE_RULES(view).experience.most_honours


def unit_choices(view: View, player: str, units: Iterable[str]) -> list[Choice]:
    names = names_of(view, player)
    return [Choice(unit, names[unit]) for unit in units]


def keyword_choices(view: View, player: str) -> list[Choice]:
    """Every unit, with those that have a keyword already blocked."""
    choices = []
    for unit, name in names_of(view, player).items():
        keyword = service_of(view, player, unit).keyword
        why_not = f"{name} is {keyword} for good, and a unit is never both." if keyword else ""
        choices.append(Choice(unit, name, blocked=why_not))
    return choices
