"""Each round pairs everyone, avoids repeats and rotates the bye."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions.choice import LEAGUE_GAME, SetMission
from forlorn.rules.games.missions.scoring import season
from forlorn.rules.mechanics.battles.battle import unsettled
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.display.hooks import FIXTURES
from forlorn.rules.mechanics.turns.attendance import present, remaining

KIND: Final = "league"
_BYE: Final = ""
_OUTWEIGHS: Final = 1000  # each concern outweighs the next, summed over all of a round's games

module = Module()


class PairPlayers(Step, frozen=True, tag="missions.pair"):
    def run(self, tx: Transaction) -> None:
        busy = {side for battle in unsettled(tx) if not battle.result for side in battle.sides}
        for player in present(tx):
            if player in busy:
                text = f"{tx.name(player)} was not paired: they have a game carried over."
                tx.log(EVERYONE, text, player=player)
        for first, second in pairs(tx, [player for player in present(tx) if player not in busy]):
            if second == _BYE:
                past = season(tx, first)
                tx.update(past, byes=(*past.byes, tx.turn))
                text = f"With an odd number free to play, {tx.name(first)} had the bye."
                tx.log(EVERYONE, text, player=first, news_for=(first,))
                continue
            # Each mission says who goes first, so nobody rolls to seize the initiative.
            battle = replace(draft_battle(tx, KIND, LEAGUE_GAME, "", first, second), seize={})
            arrange(tx, battle)
            tx.then(SetMission(battle.id))


def pairs(view: View, players: Sequence[str]) -> list[tuple[str, str]]:
    """In seat order. With an odd number, one is paired with `_BYE`."""
    entrants = _evened(players)
    planned = _round_robin(_evened(remaining(view)), view.turn)

    def cost(first: str, second: str) -> int:
        past = season(view, first)
        concerns = (
            len(past.byes) if second == _BYE else 0,
            past.opponents.count(second),
            past.opponents[-1:] == (second,),
            {first, second} not in planned,
        )
        return sum(each * _OUTWEIGHS**rank for rank, each in enumerate(reversed(concerns)))

    import networkx as nx  # only now, or every launch would wait for it

    graph: nx.Graph[int] = nx.Graph()
    for a, b in combinations(range(len(entrants)), 2):
        graph.add_edge(a, b, weight=cost(entrants[a], entrants[b]))
    matched = sorted(sorted(pair) for pair in nx.min_weight_matching(graph))
    return [(entrants[a], entrants[b]) for a, b in matched]


def _evened(players: Sequence[str]) -> list[str]:
    return [*players, *[_BYE] * (len(players) % 2)]


def _round_robin(entrants: Sequence[str], turn: int) -> list[set[str]]:
    """The circle method. Pairing one round at a time, with no plan, can force an early repeat."""
    *circle, hub = entrants
    shift = -turn % len(circle)
    ring = [hub, *circle[shift:], *circle[:shift]]
    return [{ring[n], ring[(1 - n) % len(ring)]} for n in range(1, len(ring) // 2 + 1)]


@module.adds(FIXTURES)
def _bye(view: View) -> Iterator[Section]:
    resting = [player for player in view.players if view.turn in season(view, player.id).byes]
    if resting and not view.clock.finished:
        notes = (Note(each.name, "No game this turn.", player=each.id) for each in resting)
        yield Section("Bye", tuple(notes))
