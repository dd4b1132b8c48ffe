"""One campaign, played by bots through the real engine, and the notes that are taken on it."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.asking import Asked
from forlorn.campaign.records import LedgerLine
from forlorn.campaign.simulation import Simulation
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.mechanics.expansion.draft import DraftFlag
from forlorn.rules.mechanics.movement.hooks import GUARDED
from forlorn.rules.mechanics.teams.standings import team_standings
from forlorn.rules.mechanics.territory.control import control, flags_of
from forlorn.rules.mechanics.turns.calendar import last_turn, ranking
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.lab.experiment import TURN_CAP, Experiment
from forlorn.rules.tools.lab.places import Order, places
from forlorn.rules.tools.lab.usage import watching


class Game(Struct, frozen=True, kw_only=True):
    """Whatever goes by turn starts at 0, the end of the set-up."""

    order: Order
    leaders: tuple[tuple[int, ...], ...]  # the places that led as each turn ended
    flags: tuple[int, ...]  # on the map as each turn ended
    room: int  # for flags
    battles: tuple[int, ...]  # fought by each player
    holdings: tuple[str, ...]  # of the winners, at the end
    capped: bool
    vp: int = 0  # gained by all the players
    used: frozenset[str] = frozenset()  # of the rule set's sentences
    table_vp: int = 0  # of those, for games won

    @property
    def turns(self) -> int:
        return len(self.leaders) - 1

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders[-1]

    @property
    def filled(self) -> int | None:
        """The first turn that ended with no empty territory."""
        return next((turn for turn, flags in enumerate(self.flags) if 0 < flags >= self.room), None)


def play_game(
    experiment: Experiment, number: int, cancelled: Callable[[], bool] = lambda: False
) -> Game | None:
    """None if it is cancelled. Its luck depends on the seed and its number, and on nothing else."""
    with _seldom_collected(), watching() as used:
        game = _play(experiment, Random(f"{experiment.seed}/{number}"), cancelled)
    return game and replace(game, used=frozenset(used))


@contextmanager
def _seldom_collected() -> Iterator[None]:
    """A game makes little garbage that only the collector can free."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], 50_000))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _play(experiment: Experiment, generator: Random, cancelled: Callable[[], bool]) -> Game | None:
    campaign = Simulation.found(experiment.founding(), generator=generator)
    view = campaign.view()
    leaders: list[list[str]] = []
    flags: list[int] = []
    picks: list[str] = []  # of the draft

    def turn_is_over(asked: Asked) -> bool:
        if not leaders and isinstance(asked.step, DraftFlag):
            picks.append(asked.actor)
        return view.turn > len(leaders) or cancelled()

    def play_turn() -> None:
        play(campaign, generator, turn_is_over)
        leaders.append([player for player, rank in ranking(view).items() if rank == 1])
        flags.append(len(view.map.territories) - len(control(view).empty))

    play_turn()
    order, place_of = places(view, picks)
    while not (view.clock.finished or _is_capped(view) or cancelled()):
        play_turn()
    if cancelled():
        return None
    gains = [line for line in view.filed(LedgerLine) if line.currency == "vp" and line.amount > 0]
    return Game(
        order=order,
        leaders=tuple(tuple(sorted({place_of[player] for player in each})) for each in leaders),
        flags=tuple(flags),
        room=len(view.map.territories) - len(GUARDED(view)),
        battles=_battles_fought(view),
        holdings=_holdings(view, leaders[-1]),
        capped=not view.clock.finished,
        vp=sum(line.amount for line in gains),
        table_vp=sum(line.amount for line in gains if line.source == "battle"),
    )


def _is_capped(view: View) -> bool:
    return view.turn > TURN_CAP and last_turn(view) is None


def _battles_fought(view: View) -> tuple[int, ...]:
    fought = Counter(side for each in battles_since(view) if each.played for side in each.sides)
    return tuple(fought[player.id] for player in view.players)


def _holdings(view: View, players: Iterable[str]) -> tuple[str, ...]:
    shared = (
        team.holds for team in team_standings(view) if not set(team.players).isdisjoint(players)
    )
    own = (flags_of(view, player) for player in players)
    return tuple(territory for held in (*shared, *own) for territory in held)
