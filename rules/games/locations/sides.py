"""The two sides."""

from forlorn.campaign.records import EVERYONE
from forlorn.campaign.view import View
from forlorn.rules.games.locations.places import LOCATION_RULES
from forlorn.rules.mechanics.teams.choosing import ChangeTeams, ChooseTeams
from forlorn.rules.mechanics.teams.team import Team

FIRST, SECOND = "first", "second"


class ChooseSides(ChooseTeams, frozen=True, tag="locations.sides"):
    text = "Two sides contest the five locations. They need not be the same size."

    def usual(self, view: View) -> list[Team]:
        return [
            Team(id=s.id, audience=EVERYONE, name=s.name, colour=s.colour, emblem=s.emblem)
            for s in LOCATION_RULES(view).sides
        ]


class RedrawSides(ChangeTeams, frozen=True, tag="locations.redraw_sides"):
    text = "Control points stay with the side that they were won for."
