"""What was settled about a battle's ground when it was arranged."""

from forlorn.campaign.records import Record
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle


class Terms(Record, frozen=True, kw_only=True, tag="locations.terms"):
    """Its id is the battle. A battle that is carried over keeps them."""

    false_fire: bool = False
    ruined: bool = False
    points: int = 0  # the attacker's, if it is fought underground


def terms_of(view: View, battle: Battle) -> Terms:
    return view.find(Terms, battle.id) or Terms(id=battle.id, audience=battle.audience)


def is_underground(view: View, battle: Battle) -> bool:
    return terms_of(view, battle).points > 0
