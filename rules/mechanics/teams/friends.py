"""Who neither fights nor bars whom."""

from forlorn.campaign.view import View
from forlorn.rules.mechanics.teams.hooks import FRIENDS


def is_friend(view: View, player: str, other: str) -> bool:
    """A player is their own friend."""
    return other == player or other in FRIENDS(view, player)


def friends_of(view: View, player: str) -> list[str]:
    return [player, *FRIENDS(view, player)]
