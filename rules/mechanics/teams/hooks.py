"""How other rules rank teams, and give them ground."""

from forlorn.campaign.modules import Query
from forlorn.rules.mechanics.teams.team import Team

# Whenever teams or their players are ranked: by what, the weightiest first. More is better.
TEAM_MERITS: Query[[Team], int] = Query()
# As the map and standings are drawn: a territory, the team's points there, and whether it leads.
TEAM_GROUND: Query[[Team], tuple[str, int, bool]] = Query()
# As pieces move and targets are offered: the others whose ground and forces a player leaves alone.
FRIENDS: Query[[str], str] = Query()
