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
from forlorn.rules.games.treachery.battle_rules import MISSIONS, TREACHERY_RULES, by_id
from forlorn.rules.games.treachery.companion.scoreboard import Scoreboard
from forlorn.rules.games.treachery.wording import mission_rules
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.words import count

module = Module()


@module.adds(hooks.FIXTURES)
def _tables(view: View) -> Iterator[Section]:
    """Those whose score is being kept come first, so that their rules are in sight."""
    references, others = [], []
    for table in tables(view):
        playing = mission_of if terms_of(view, table).mission else size_of
        title = f"{table.title}: {playing(view, table).title}"
        if board := view.find(Scoreboard, table.id):
            stage = f", round {board.round}" if board.round else ""
            yield Section(f"{title}{stage}", tuple(_in_turn_order(view, board)))
            in_play = tuple(_in_play(view, table, board))
            references.append(Section(f"{table.title}: rules in play", in_play))
        else:
            others.append(Section(title, tuple(_seats(view, table))))
    yield from (*references, *others)


@module.adds(hooks.BATTLE_FACTS)
def _facts(view: View) -> Iterator[tuple[str, str, str]]:
    every = (*view.filed(TableTerms), *view.all(TableTerms))
    missions = {t.id: by_id(MISSIONS(view).missions, t.mission).title for t in every if t.mission}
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


def _in_play(view: View, table: Battle, board: Scoreboard) -> Iterator[Note]:
    book, agendas = TREACHERY_RULES(view), terms_of(view, table).agendas.items()
    for id, player in board.taken.items():
        bonus = by_id(book.underdogs.rows, id)
        yield Note(bonus.title, bonus.text, aside="This round", player=player)
    yield from mission_rules(view, mission_of(view, table))
    for agenda in book.agendas.rows:
        if holders := [view.name(p) for p, chosen in agendas if agenda.id in chosen]:
            yield Note(f"{agenda.title}: {', '.join(holders)}", agenda.text, icon="target")
