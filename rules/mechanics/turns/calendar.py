"""Turns, phases, orders of play and the end of the campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.turns import hooks
from forlorn.rules.mechanics.words import capitalised, listed

TURNS = Option("turns", "Turns in the campaign", 6, low=1, high=200)


_AGAIN = ", to break a tie"

module = Module(options=[TURNS])


def last_turn(view: View) -> int | None:
    """None if the campaign has no turn limit."""
    limit = int(view.rules.options[TURNS.name](view))
    if others := hooks.LAST_TURN(view):
        return min(filter(None, (limit, *others)), default=None)
    return limit or None


def ranking(view: View) -> dict[str, int]:
    """Each player's place, best first. Players who tie share one."""
    # One who has left comes last, whatever their score.
    merits = {
        player.id: [not player.gone, *hooks.MERITS(view, player.id)] for player in view.players
    }
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    ranked = [merits[player] for player in order]
    return {player: 1 + ranked.index(merits[player]) for player in order}


def roll_off(
    tx: Transaction, players: Sequence[str], purpose: str, bonus: Mapping[str, int] | None = None
) -> list[str]:
    """Highest first. Those who tie roll again among themselves."""
    if len(players) < 2:
        return list(players)
    faces = tx.roll_each(players, purpose)
    bonus = bonus or {}
    scores = {player: face + bonus.get(player, 0) for player, face in faces.items()}
    results = (f"{tx.name(player)} {scores[player]}" for player in players)
    tx.log(EVERYONE, lambda: f"{purpose}: {', '.join(results)}.")
    again = f"{purpose.removesuffix(_AGAIN)}{_AGAIN}"
    return _break_ties(players, lambda p: (-scores[p],), lambda t: roll_off(tx, t, again, bonus))


def lowest_first(
    tx: Transaction, players: Iterable[str], key: Callable[[str], tuple[int, ...]], purpose: str
) -> list[str]:
    """In rising order of `key`, with a roll-off for ties."""
    return _break_ties(players, key, lambda tied: roll_off(tx, tied, purpose))


def _break_ties(
    players: Iterable[str],
    key: Callable[[str], tuple[int, ...]],
    among: Callable[[list[str]], list[str]],
) -> list[str]:
    ties: dict[tuple[int, ...], list[str]] = {}
    for player in players:
        ties.setdefault(key(player), []).append(player)
    order = []
    for _, tied in sorted(ties.items()):
        order += among(tied) if tied[1:] else tied
    return order


class BeginTurn(Step, frozen=True, tag="turn.begin"):
    def run(self, tx: Transaction) -> None:
        tx.update(tx.clock, turn=tx.turn + 1, phase=tx.rules.phases[0].id)
        tx.log(EVERYONE, f"{capitalised(tx.rules.turn_word)} {tx.turn} began.")
        hooks.TURN_BEGAN(tx)
        tx.then(*tx.rules.turn or (*(PlayPhase(phase.id) for phase in tx.rules.phases), EndTurn()))


class PlayPhase(Step, frozen=True, tag="turn.phase"):
    phase: str

    def run(self, tx: Transaction) -> None:
        if any(hooks.DECIDED(tx)):
            return
        tx.update(tx.clock, phase=self.phase)
        tx.then(*next(phase.steps for phase in tx.rules.phases if phase.id == self.phase))


class EndTurn(Step, frozen=True, tag="turn.end"):
    at_last: bool = False

    def run(self, tx: Transaction) -> None:
        if not self.at_last and (steps := hooks.LAST_STEPS(tx)):
            tx.then(*steps, EndTurn(at_last=True))
            return
        hooks.TURN_ENDED(tx)
        limit = last_turn(tx)
        if any(hooks.DECIDED(tx)) or (limit and tx.turn >= limit):
            finish(tx, [player for player, place in ranking(tx).items() if place == 1])
        else:
            tx.then(BeginTurn())


def finish(tx: Transaction, winners: Sequence[str]) -> None:
    tx.update(tx.clock, finished=True, winners=tuple(winners))
    text = f"The campaign is over. {outcome(tx)}."
    tx.log(EVERYONE, text, news_for=tuple(winners), headline=True)
    tx.withdraw(lambda _: True)
    hooks.CAMPAIGN_ENDED(tx)


def outcome(view: View) -> str:
    winners = hooks.VICTORS(view) or [view.name(winner) for winner in view.clock.winners]
    if len(winners) > 1:
        return f"{listed(winners)} share the victory"
    return f"Victory to {winners[0]}" if winners else ""
