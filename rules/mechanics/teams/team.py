"""Who is on which team. Players are shown the word "side"."""

from collections.abc import Sequence

from forlorn.campaign.records import Record
from forlorn.campaign.view import View
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.words import listed


class Team(Record, frozen=True, kw_only=True, tag="team"):
    name: str
    colour: str
    emblem: str
    players: tuple[str, ...] = ()


def teams(view: View) -> Sequence[Team]:
    """None until they are chosen."""
    return view.all(Team)


def team_of(view: View, player: str) -> Team | None:
    for team in teams(view):
        if player in team.players:
            return team
    return None


def members(view: View, team: Team) -> list[str]:
    """Those who have not left the campaign."""
    return [player for player in remaining(view) if player in team.players]


def allies(view: View, player: str) -> list[str]:
    """Everyone else who remains is a rival."""
    team = team_of(view, player)
    return [other for other in members(view, team) if other != player] if team else []


def line_up(view: View, team: Team) -> str:
    return f"{team.name}: {listed(map(view.name, team.players))}."
