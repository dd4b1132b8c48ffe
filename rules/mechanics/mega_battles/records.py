"""A mega battle."""

from forlorn.campaign.records import Record

USUAL_WAY = "usual"


class MegaBattle(Record, frozen=True, kw_only=True, tag="mega_battle"):
    turn: int  # that it comes before
    number: int  # on its sheet
    scenario: str
    title: str
    about: str
    prize: str = ""  # the organiser's own
    lasting: bool = True  # whether that outlasts the winner's next battle
    way: str = USUAL_WAY
    players: tuple[str, ...]  # in finishing order, once it is fought
    fought: bool = False
    report: str = ""  # in the players' own words
