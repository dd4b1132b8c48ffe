"""How a turn and a side are named, wherever they are shown."""

from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.words import capitalised


def turn_name(turn: int, word: str = "turn") -> str:
    """`word` is the rule set's own."""
    return f"{capitalised(word)} {turn}" if turn else "Set-up"


def banners(view: View) -> dict[str, Banner]:
    return {p.id: Banner(p.id, p.name, p.colour, p.emblem) for p in view.players}


def banner_of(view: View, side: str) -> Banner:
    """A player's, or a grey one for someone whom the organiser plays."""
    return banners(view).get(side) or Banner(side, view.name(side), "#B9C2D0", "crown")
