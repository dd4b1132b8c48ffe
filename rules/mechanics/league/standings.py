"""What a result is worth, and how players who are level on points are told apart."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Module
from forlorn.campaign.players import Player
from forlorn.campaign.records import Charter, Clock, Total
from forlorn.campaign.ruleset import Option
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.display.hooks import CURRENCY_NAMES, SCORES, STATUS
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.league.history import (
    OUTCOMES,
    Game,
    as_game,
    byes_of,
    games_of,
    tally,
)
from forlorn.rules.mechanics.turns.hooks import MERITS
from forlorn.rules.mechanics.words import listed

NONE: Final = "none"
_DEEDS: Final = {"win": "Beat", "draw": "Drew with", "loss": "Lost to"}
POINTS_FOR: Final = {
    name: Option(f"{name}_points", f"Points for a {name}", int(name == "win"), high=100)
    for name in (*OUTCOMES, "bye")
}


class TieBreak(Struct, frozen=True):
    column: str
    words: str
    figure: Callable[[View, str, Sequence[str]], int]  # given a player, and those level with them


def _head_to_head(view: View, player: str, level: Sequence[str]) -> int:
    met = ((game, rival) for game in games_of(view, player) for rival in game.rivals(player))
    return sum(
        game.is_ahead(player, rival) - game.is_ahead(rival, player)
        for game, rival in met
        if rival in level
    )


def _wins(view: View, player: str, level: Sequence[str]) -> int:
    return tally(view, player, "win")


def _scored(view: View, player: str, level: Sequence[str]) -> int:
    if "vp" in view.rules.currencies:  # a total, which the organiser may have corrected
        return view.total(player, "vp")
    return sum(game.scores.get(player, 0) for game in games_of(view, player))


def _margin(view: View, player: str, level: Sequence[str]) -> int:
    return sum(game.margin(player) for game in games_of(view, player))


def _opponents(view: View, player: str, level: Sequence[str]) -> int:
    rivals = (rival for game in games_of(view, player) for rival in game.rivals(player))
    return sum(points_of(view, rival) for rival in rivals)


TIE_BREAKS: Final = {
    "head_to_head": TieBreak("H2H", "Head to head", _head_to_head),
    "wins": TieBreak("W", "Games won", _wins),
    "vp": TieBreak("VP", "VP scored", _scored),
    "margin": TieBreak("Diff", "VP difference", _margin),
    "opponents": TieBreak("Opp", "Opponents’ points", _opponents),
}
_CHOICES: Final = {NONE: "None"} | {id: each.words for id, each in TIE_BREAKS.items()}
TIE_BREAK_ORDER: Final = tuple(
    Option(f"tie_break_{number}", f"{place} tie-break", NONE, _CHOICES)
    for number, place in enumerate(("First", "Second", "Third"), 1)
)

module = Module(options=[*POINTS_FOR.values(), *TIE_BREAK_ORDER])


def is_league(view: View) -> bool:
    return module in view.rules.modules


def currency(view: View) -> str:
    """A league's points are its rule set's first currency."""
    return view.rules.currencies[0]


def unit(view: View) -> str:
    units = {id: unit for id, _, unit in CURRENCY_NAMES(view)}
    return units.get(currency(view), currency(view).upper())


def points_of(view: View, player: str) -> int:
    return view.total(player, currency(view))


def worth(view: View, result: str) -> int:
    return int(POINTS_FOR[result](view))


def tie_breaks(view: View) -> list[str]:
    """In order. A rule set may have defaults of its own."""
    chosen = (str(view.rules.options[option.name](view)) for option in TIE_BREAK_ORDER)
    return [id for id in dict.fromkeys(chosen) if id != NONE]


def score_game(tx: Transaction, battle: Battle, mission: str) -> None:
    """Put a decided battle in the table. Whoever forfeits earns nothing, not even for the loss."""
    if not (game := as_game(battle)):
        return
    tx.put(game)
    leaders = [player for player, outcome in game.outcomes.items() if outcome != "loss"]
    how = f"in {mission}" if battle.played else "by forfeit"
    for player, outcome in game.outcomes.items():
        if battle.played or outcome == "win":
            # At a table of several, a draw is with the other leaders and a loss is to them.
            rivals = [p for p in game.rivals(player) if outcome == "win" or p in leaders]
            reason = f"{_DEEDS[outcome]} {listed(map(tx.name, rivals))} {how}"
            tx.award(player, currency(tx), worth(tx, outcome), "battle", reason)


@common(Game, Clock, Total, Charter, Player)
def _merits(view: View) -> Mapping[str, tuple[int, ...]]:
    """Each player's points, and then their figure for each tie-break."""
    merits: dict[str, tuple[int, ...]] = {p.id: (points_of(view, p.id),) for p in view.players}
    for id in tie_breaks(view):
        level: dict[tuple[int, ...], list[str]] = {}
        for player in view.players:
            if not player.gone:
                level.setdefault(merits[player.id], []).append(player.id)
        merits = {
            player: (*so_far, TIE_BREAKS[id].figure(view, player, level.get(so_far, ())))
            for player, so_far in merits.items()
        }
    return merits


@module.adds(MERITS)
def _rank_by(view: View, player: str) -> Sequence[int]:
    return _merits(view)[player]


@module.adds(SCORES)
def _columns(view: View, player: str) -> Iterator[tuple[Column, int]]:
    points, *figures = _merits(view)[player]
    yield Column(unit(view), currency(view)), points
    for id, figure in zip(tie_breaks(view), figures, strict=True):
        has_ledger = id == "vp" and id in view.rules.currencies
        yield Column(TIE_BREAKS[id].column, id if has_ledger else ""), figure
    for outcome in OUTCOMES:
        if not (outcome == "win" and "wins" in tie_breaks(view)):
            yield Column(outcome[0].upper()), tally(view, player, outcome)


def scoring_in_words(view: View) -> str:
    """The key to the table."""
    points = ", ".join(f"{result} {worth(view, result)}" for result in POINTS_FOR)
    order = (f"{TIE_BREAKS[id].words} ({TIE_BREAKS[id].column})" for id in tie_breaks(view))
    ties = ", then ".join(order) or "none, so level players share a place"
    return f"{unit(view)}: {points}. Tie-breaks: {ties}."


@module.adds(STATUS)
def _status(view: View) -> Iterator[tuple[str, list[dict[str, object]]]]:
    def row(player: str) -> dict[str, object]:
        points, *figures = _merits(view)[player]
        return {
            "name": view.name(player),
            "points": points,
            "won": tally(view, player, "win"),
            "drawn": tally(view, player, "draw"),
            "lost": tally(view, player, "loss"),
            "byes": list(byes_of(view, player)),
            "tie_breaks": dict(zip(tie_breaks(view), figures, strict=True)),
        }

    yield "league", [row(player.id) for player in view.players]
