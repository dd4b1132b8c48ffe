"""Each table as the room sees it: who is there, the score, and the rules in play."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    WAY,
    TableTerms,
    mission_of,
    size_of,
    tables,
    terms_of,
)
from forlorn.rules.games.treachery.missions import scenarios
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.missions.hooks import MISSIONS_IN_USE

module = Module()


def _title(view: View, table: Battle) -> str:
    playing = mission_of if terms_of(view, table).mission else size_of
    return f"{table.title}: {playing(view, table).title}"


@module.adds(hooks.FIXTURES)
def _being_scored(view: View) -> Iterator[Section]:
    references = []
    for table in tables(view):
        if (board := scoreboard(view, table)) and board.begun:
            stage = f", round {board.round}" if board.round else ""
            yield Section(f"{_title(view, table)}{stage}", board.standing)
            references.append(Section(f"{table.title}: rules in play", board.reminders))
    yield from references


@module.adds(hooks.OTHER_GAMES)
def _tables(view: View) -> Iterator[Section]:
    for table in tables(view):
        if not ((board := scoreboard(view, table)) and board.begun):
            yield Section(_title(view, table), tuple(_seats(view, table)))


@module.adds(MISSIONS_IN_USE)
def _given(view: View) -> Iterator[tuple[str, str]]:
    every = (*view.filed(TableTerms), *view.all(TableTerms))
    return ((terms.id, terms.mission) for terms in every if terms.mission)


@module.adds(hooks.BATTLE_FACTS)
def _facts(view: View) -> Iterator[tuple[str, str, str]]:
    missions = {table: scenarios(view)[id].name for table, id in _given(view)}
    for table in battles_since(view) if missions else ():
        if mission := missions.get(table.id):
            yield table.id, "mission", mission
            if table.kind == WAY:
                yield table.id, "title", f"{table.title}: {mission}"


def _seats(view: View, table: Battle) -> Iterator[Note]:
    leaders = table.result.leaders if table.result else ()
    for player in table.sides:
        total = f"{table.scores[player]} VP" if table.scores else ""
        verdict = ("Won" if table.winner else "Drew") if player in leaders else ""
        yield Note(view.name(player), verdict, aside=total, player=player)
