"""How a turn and a side are named, wherever they are shown."""

from forlorn.campaign.players import Player
from forlorn.campaign.view import View, common
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.words import capitalised


def turn_name(turn: int, word: str = "turn") -> str:
    """`word` is the rule set's own."""
    return f"{capitalised(word)} {turn}" if turn else "Set-up"


def banners(view: View) -> dict[str, Banner]:
    return dict(_banners(view))


@common(Player)  # a picture is read from the file
def _banners(view: View) -> dict[str, Banner]:
    return {
        p.id: flown_by(p, view.photo(p.crest.photo) if p.crest.photo else b"") for p in view.players
    }


def flown_by(player: Player, picture: bytes) -> Banner:
    p = player
    return Banner(p.id, p.name, p.colour, p.emblem, p.crest, picture, p.person, p.seat)


def banner_of(view: View, side: str) -> Banner:
    """A player's, or a grey one for someone whom the organiser plays."""
    return _banners(view).get(side) or Banner(side, view.name(side), "#B9C2D0", "crown")
