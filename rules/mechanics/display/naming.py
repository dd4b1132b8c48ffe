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
    return {player.id: flown_by(view, player) for player in view.players}


def flown_by(view: View, player: Player) -> Banner:
    p, picture = player, view.photo(player.crest.photo) if player.crest.photo else b""
    return Banner(p.id, p.name, p.colour, p.emblem, p.crest, picture, p.person, p.seat)


def banner_of(view: View, side: str) -> Banner:
    """A player's, or a grey one for someone whom the organiser plays."""
    return _banners(view).get(side) or Banner(side, view.name(side), "#B9C2D0", "crown")
