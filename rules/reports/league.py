"""The fixtures and the table, which stand in for the map in a campaign that has none."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.mechanics.companion.scores import scores_of
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import banners, turn_name
from forlorn.rules.mechanics.display.sheets import Heading, Standings
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports.overview import standings
from forlorn.rules.reports.status_json import battle_rows

module = Module()


class Game(Struct, frozen=True):
    """One of this turn's battles."""

    number: int
    title: str
    state: str  # "To play", "Drawn"
    sides: tuple[Banner, ...]
    scores: tuple[int, ...] = ()  # one for each side, if any were kept
    winner: str = ""
    over: bool = False


class League(Struct, frozen=True):
    heading: Heading
    banners: dict[str, Banner]
    standings: Standings
    games: tuple[Game, ...]
    sections: tuple[Section, ...]  # byes, and tables of more than two
    no_games: str  # said when there is neither a game nor a section
    results: tuple[Section, ...]  # of earlier turns, the latest first


def league(view: View) -> League:
    games = tuple(_game(view, battle) for battle in battles(view))
    sections = tuple(each for each in hooks.FIXTURES(view) if each.notes or each.empty)
    waiting = "Every game has been played." if view.clock.finished else "None is arranged yet."
    return League(
        heading=heading(view),
        banners=banners(view),
        standings=standings(view),
        games=games,
        sections=sections,
        no_games="" if games or sections else waiting,
        results=tuple(_results(view))[::-1],
    )


def _game(view: View, battle: Battle) -> Game:
    state, scores = _state(battle), tuple((scores_of(view, battle) or {}).values())
    if not battle.result and (board := scoreboard(view, battle)) and board.begun:
        state, scores = board.stage, tuple(side.total for side in board.sides)
    return Game(
        number=battle.number,
        title=battle.title,
        state=state,
        sides=tuple(banners(view)[side] for side in battle.sides),
        scores=scores,
        winner=battle.winner,
        over=battle.result is not None,
    )


def _state(battle: Battle) -> str:
    if battle.result is None:
        return "Carried over" if battle.stage == "carried" else "To play"
    played = "Played" if battle.winner else "Drawn"
    states = {"played": played, "forfeit": "Forfeited", "void": "Void", "dice": "By dice"}
    return states[battle.result.how]


def _results(view: View) -> Iterator[Section]:
    past = (row for row in battle_rows(view) if row["turn"] < view.turn or view.clock.finished)
    for turn, rows in groupby(past, lambda row: int(row["turn"])):
        yield Section(
            turn_name(turn, view.rules.turn_word), tuple(_result(view, row) for row in rows)
        )


@module.adds(hooks.EPILOGUE)
def _last_games(view: View) -> Iterator[Section]:
    title = "Result" if last_turn(view) == 1 else "The last games"
    return (Section(title, turn.notes) for turn in list(_results(view))[-1:])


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
