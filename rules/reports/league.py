"""The fixtures and the table, which stand in for the map in a campaign that has none."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import banners, turn_name
from forlorn.rules.mechanics.display.sheets import Heading, Standings
from forlorn.rules.mechanics.league.history import byes_of
from forlorn.rules.mechanics.league.standings import is_league, scoring_in_words
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports.overview import standings
from forlorn.rules.reports.status_json import battle_rows

LAST_GAMES = "The last games"

module = Module()


class Game(Struct, frozen=True):
    number: int
    title: str  # its mission, once it has one
    state: str  # "To play", "Drawn"
    sides: tuple[Banner, ...]
    scores: tuple[int, ...] = ()  # one for each side, if any were kept
    winner: str = ""
    leaders: tuple[str, ...] = ()  # the winner, or those who drew
    over: bool = False


class Round(Struct, frozen=True):
    title: str  # "Turn 2"
    games: tuple[Game, ...]
    byes: tuple[Banner, ...]


class League(Struct, frozen=True):
    heading: Heading
    banners: dict[str, Banner]
    standings: Standings
    key: str  # how the table is scored
    games: tuple[Game, ...]  # this turn's
    sections: tuple[Section, ...]  # byes, deadlines and the like
    no_games: str  # said when there is no game
    rounds: tuple[Round, ...]  # earlier turns, the latest first
    results: tuple[Section, ...]  # the same, in a line for each game


def league(view: View) -> League:
    rows = battle_rows(view)
    turns: dict[int, list[Game]] = {}
    for battle, row in zip(battles_since(view), rows, strict=True):
        turns.setdefault(battle.turn, []).append(_game(view, battle, row))
    games = () if view.clock.finished else tuple(turns.pop(view.turn, ()))
    waiting = "Every game has been played." if view.clock.finished else "None is arranged yet."
    return League(
        heading=heading(view),
        banners=banners(view),
        standings=standings(view),
        key=scoring_in_words(view) if is_league(view) else "",
        games=games,
        sections=tuple(each for each in hooks.FIXTURES(view) if each.notes or each.empty),
        no_games="" if games else waiting,
        rounds=tuple(_round(view, turn, turns[turn]) for turn in reversed(turns)),
        results=tuple(_results(view, rows))[::-1],
    )


def _round(view: View, turn: int, games: Sequence[Game]) -> Round:
    byes = (banner for player, banner in banners(view).items() if turn in byes_of(view, player))
    return Round(turn_name(turn, view.rules.turn_word), tuple(games), tuple(byes))


def _game(view: View, battle: Battle, row: dict[str, Any]) -> Game:
    state = _state(battle)
    scores = {side: row["scores"][view.name(side)] for side in battle.sides if row["scores"]}
    if not battle.result and (board := scoreboard(view, battle)) and board.begun:
        state, scores = board.stage, {side.banner.id: side.total for side in board.sides}
    level = battle.result.leaders if battle.result else []
    return Game(
        number=battle.number,
        title=row["mission"] or row["title"],
        state=state,
        sides=tuple(banners(view)[side] for side in battle.sides),
        scores=tuple(scores[side] for side in battle.sides if scores),
        winner=battle.winner,
        leaders=(battle.winner,) if battle.winner else tuple(level or battle.sides),
        over=battle.result is not None,
    )


def _state(battle: Battle) -> str:
    if battle.result is None:
        return "Carried over" if battle.stage == "carried" else "To play"
    played = "Played" if battle.winner else "Drawn"
    states = {"played": played, "forfeit": "Forfeited", "void": "Void", "dice": "By dice"}
    return states[battle.result.how]


def _results(view: View, rows: Sequence[dict[str, Any]]) -> Iterator[Section]:
    past = (row for row in rows if row["turn"] < view.turn or view.clock.finished)
    for turn, games in groupby(past, lambda row: int(row["turn"])):
        yield Section(
            turn_name(turn, view.rules.turn_word), tuple(_result(view, row) for row in games)
        )


@module.adds(hooks.EPILOGUE)
def _last_games(view: View) -> Iterator[Section]:
    title = "Result" if last_turn(view) == 1 else LAST_GAMES
    return (Section(title, turn.notes) for turn in list(_results(view, battle_rows(view)))[-1:])


def _result(view: View, row: dict[str, Any]) -> Note:
    winner, scores = row["winner"], row["scores"]
    players = sorted(row["players"], key=lambda name: -scores.get(name, 0))
    points = "–".join(str(scores[name]) for name in players if scores)
    detail = " · ".join(filter(None, [row["mission"], points]))
    if winner:
        beaten = listed(name for name in players if name != winner)
        how = f" by {row['result']}" if row["result"] in ("forfeit", "dice") else ""
        return Note(f"{winner} beat {beaten}{how}", detail, player=view.player_named(winner).id)
    if row["result"] != "played":
        return Note(f"{listed(players)} did not play", detail, icon="equal")
    level = [name for name in players if scores.get(name) == scores.get(players[0])]
    ahead = f", ahead of {listed(behind)}" if (behind := players[len(level) :]) else ""
    return Note(f"{listed(level)} drew{ahead}", detail, icon="equal")
