"""A team is ranked as one, and its players win together."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import TeamStanding
from forlorn.rules.mechanics.teams.hooks import TEAM_GROUND, TEAM_MERITS
from forlorn.rules.mechanics.teams.team import team_of, teams
from forlorn.rules.mechanics.turns.hooks import MERITS, VICTORS

module = Module()


def team_standings(view: View) -> list[TeamStanding]:
    return [
        TeamStanding(
            banner=Banner(team.id, team.name, team.colour, team.emblem, seat=seat),
            players=team.players,
            values=tuple(TEAM_MERITS(view, team)),
            holds=tuple(territory for territory, _, leads in ground if leads),
            points={territory: points for territory, points, _ in ground},
        )
        for seat, team in enumerate(teams(view))
        for ground in [TEAM_GROUND(view, team)]
    ]


@module.adds(MERITS)
def _merits(view: View, player: str) -> list[int]:
    team = team_of(view, player)
    return TEAM_MERITS(view, team) if team else []


@module.adds(VICTORS)
def _victors(view: View) -> Iterator[str]:
    return (team.name for team in teams(view) if set(team.players) & set(view.clock.winners))


@module.adds(FIELDED)
def _allegiance(view: View, battle: Battle, player: str) -> Iterator[Note]:
    if team := team_of(view, player):
        yield Note(f"For {team.name}")
