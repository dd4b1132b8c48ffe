"""What a mega battle has, beyond any battle."""

from forlorn.campaign.records import Record

MEGA = "mega"  # its kind
USUAL_WAY = "usual"  # by rules that the players agree on


class MegaTerms(Record, frozen=True, kw_only=True, tag="mega_battle"):
    """Its id is the battle's. It outlasts the battle, as the prize does."""

    scenario: str
    title: str
    about: str
    prize: str = ""  # the organiser's own
    lasting: bool = True  # whether that outlasts the winner's next battle
    winner: str = ""
