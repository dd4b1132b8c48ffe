"""Each table as the room sees it: who is there, the score, and the rules in play."""

from collections.abc import Iterator
from typing import Any

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.ruleset import Module
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import TableBattle, mission_of, size_of, tables
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES, by_id
from forlorn.rules.games.treachery.companion.scoreboard import Scoreboard
from forlorn.rules.games.treachery.wording import mission_rules
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.words import count

module = Module()


@module.adds(hooks.FIXTURES)
def _tables(view: View) -> Iterator[Section]:
    """Those whose score is being kept come first, so that their rules are in sight."""
    references, others = [], []
    for table in tables(view):
        playing = mission_of(view, table).title if table.mission else size_of(view, table).title
        title = f"{table.title}: {playing}"
        if board := view.find(Scoreboard, table.id):
            stage = f", round {board.round}" if board.round else ""
            yield Section(f"{title}{stage}", tuple(_in_turn_order(view, board)))
            in_play = tuple(_in_play(view, table, board))
            references.append(Section(f"{table.title}: rules in play", in_play))
        else:
            others.append(Section(title, tuple(_seats(view, table))))
    yield from (*references, *others)


@module.adds(hooks.BATTLE_FACTS)
def _facts(view: View) -> Iterator[tuple[str, str, Any]]:
    """A mega battle has the id of its table."""
    for table in (*view.filed(TableBattle), *tables(view)):
        if table.mission:
            yield table.id, "mission", mission_of(view, table).title
        yield table.id, "scores", {view.name(p): each.total for p, each in table.scores.items()}


def _seats(view: View, table: TableBattle) -> Iterator[Note]:
    for player in table.players:
        total = f"{table.scores[player].total} VP" if table.scores else ""
        verdict = ("Won" if table.winner else "Drew") if player in table.leaders else ""
        yield Note(view.name(player), verdict, aside=total, player=player)


def _in_turn_order(view: View, board: Scoreboard) -> Iterator[Note]:
    for player in board.order:
        facts = [f"{board.command[player]} CP"]
        if lost := board.losses[player]:
            facts.append(f"{lost} Power lost")
        if saved := board.underdog[player]:
            facts.append(count(saved, "underdog point"))
        if role := board.declared.get(player):
            facts.append(f"claims to be {role}")
        score = f"{board.points[player]} VP"
        yield Note(view.name(player), ", ".join(facts), aside=score, player=player)


def _in_play(view: View, table: TableBattle, board: Scoreboard) -> Iterator[Note]:
    book = TREACHERY_RULES(view)
    for id, player in board.taken.items():
        bonus = by_id(book.underdogs.rows, id)
        yield Note(bonus.title, bonus.text, aside="This round", player=player)
    yield from mission_rules(view, mission_of(view, table))
    for agenda in book.agendas.rows:
        if holders := [view.name(p) for p, chosen in table.agendas.items() if agenda.id in chosen]:
            yield Note(f"{agenda.title}: {', '.join(holders)}", agenda.text, icon="target")
