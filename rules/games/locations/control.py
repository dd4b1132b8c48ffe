"""Control points. A win counts as soon as it is entered, so the lead can change in mid-turn."""

from collections.abc import Callable, Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.games.locations.places import LOCATION_RULES
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.teams.hooks import TEAM_GROUND, TEAM_MERITS
from forlorn.rules.mechanics.teams.team import Team, team_of, teams
from forlorn.rules.mechanics.words import count

CONTROL = "cp"

Turns = Callable[[int], bool]

module = Module()


class Contest(Record, frozen=True, kw_only=True, tag="locations.contest"):
    """What a result did for control, under its battle's id, or what a correction did."""

    turn: int
    territory: str
    side: str  # "" for a draw
    points: int
    winner: str = ""  # the player who earned them
    played: bool = False


@common_for(Contest)
def _contests_at(view: View, territory: str) -> Sequence[Contest]:
    return [each for each in view.all(Contest) if each.territory == territory]


def points_at(view: View, side: Team, territory: str, turns: Turns | None = None) -> int:
    return _points(view, territory, turns).get(side.id, 0)


def _points(view: View, territory: str, turns: Turns | None) -> dict[str, int]:
    points: dict[str, int] = {}
    for each in _contests_at(view, territory):
        if turns is None or turns(each.turn):
            points[each.side] = points.get(each.side, 0) + each.points
    return points


def leader(view: View, territory: str, turns: Turns | None = None) -> Team | None:
    """The side that has earned more there, ever or in those turns. A tie has no leader."""
    if not (earned := _points(view, territory, turns)):
        return None
    sides = teams(view)
    points = [earned.get(side.id, 0) for side in sides]
    return sides[points.index(max(points))] if len(set(points)) > 1 else None


def leads(view: View, side: Team) -> list[str]:
    return [territory for territory, ahead in _leaders(view).items() if ahead == side]


@common(Contest, Team)
def _leaders(view: View) -> dict[str, Team | None]:
    return {territory: leader(view, territory) for territory in view.map.territories}


def battles_played_at(view: View, territory: str) -> int:
    return sum(each.played for each in _contests_at(view, territory))


def _settle(tx: Transaction, battle: Battle, *_: object) -> None:
    """Bring the points into line with the result as it now stands."""
    place, old = battle.territory, tx.find(Contest, battle.id)
    if old and battle.result and old.winner == battle.winner:
        return
    led = leader(tx, place)
    if old:
        tx.delete(old)
        tx.award(old.winner, CONTROL, -old.points, "battle", f"Result at {place} changed")
    if battle.result:
        points = LOCATION_RULES(tx).control.per_win if battle.winner else 0
        side = team_of(tx, battle.winner)
        contest = Contest(
            id=battle.id,
            audience=EVERYONE,
            turn=tx.turn,
            territory=place,
            side=side.id if side else "",
            winner=battle.winner,
            points=points,
            played=battle.played,
        )
        tx.put(contest)
        tx.award(battle.winner, CONTROL, points, "battle", f"Won at {place}")
    if (now := leader(tx, place)) != led:
        text = (
            f"{now.name} took the lead at {place}." if now else f"The sides are level at {place}."
        )
        everyone = tuple(player.id for player in tx.players)
        tx.log(EVERYONE, text, territory=place, news_for=everyone, headline=True)


module.on(hooks.RESULT_ENTERED)(_settle)
module.on(hooks.RESULT_WITHDRAWN)(_settle)
module.on(hooks.BATTLE_DECIDED)(_settle)  # for a forfeit, which is never entered


@module.adds(hooks.RESULT_DETAILS)
def _at_once(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    yield "It counts at once."


@module.adds(hooks.STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    paid = view.find(Contest, battle.id)
    if paid and paid.points and paid.winner != winner:
        yield Stake(
            paid.winner, "lose", f"{count(paid.points, 'control point')} at {paid.territory}"
        )
    if winner:
        points = count(LOCATION_RULES(view).control.per_win, "control point")
        side = team_of(view, winner)
        whose = f" for {side.name}" if side else ""
        yield Stake(winner, "earn", f"{points} at {battle.territory}{whose}")


@module.adds(TEAM_MERITS)
def _merits(view: View, side: Team) -> tuple[int, int]:
    return len(leads(view, side)), sum(points_at(view, side, each) for each in view.map.territories)


@module.adds(TEAM_GROUND)
def _ground(view: View, side: Team) -> Iterator[tuple[str, int, bool]]:
    for place, ahead in _leaders(view).items():
        yield place, points_at(view, side, place), ahead == side
