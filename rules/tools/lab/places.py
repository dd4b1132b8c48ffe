"""The places in a campaign's set-up order, whose chances the lab compares."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from forlorn.campaign.view import View
from forlorn.rules.mechanics.teams.standings import team_standings
from forlorn.rules.mechanics.territory.control import flags_of


class Order(Struct, frozen=True):
    by: str  # as after "win rate by"
    names: tuple[str, ...]


def places(view: View, picks: Iterable[str] = ()) -> tuple[Order, Mapping[str, int]]:
    """The order, and each player's place in it, as the set-up has just left them.

    `picks` has the player who made each pick of any draft.
    """
    seated = [player.id for player in view.players]
    numbers = range(1, len(seated) + 1)
    if teams := team_standings(view):
        teams.sort(key=lambda team: team.banner.id)
        order = Order("side", tuple(team.banner.name for team in teams))
        return order, {player: n for n, team in enumerate(teams) for player in team.players}
    if drafted := list(dict.fromkeys(picks)):
        return _numbered("place in the draft", [f"Pick {n}" for n in numbers], drafted)
    if all(starts := [flags_of(view, player) for player in seated]):
        homes = (max(flags, key=lambda id: view.map.territories[id].start) for flags in starts)
        return _numbered("start position", [f"Start {home}" for home in homes], seated)
    return _numbered("seat", [f"Seat {n}" for n in numbers], seated)


def _numbered(by: str, names: list[str], players: list[str]) -> tuple[Order, dict[str, int]]:
    return Order(by, tuple(names)), {player: place for place, player in enumerate(players)}
