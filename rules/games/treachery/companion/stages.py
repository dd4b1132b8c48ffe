"""A table's script: the stages of its battle, and what its scoreboard shows."""

from collections.abc import Callable, Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import ORGANISER, tag_of
from forlorn.campaign.replay.answers import OldAnswer
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import WAY, TableTerms, is_crusade, mission_of, rounds_of
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES, by_id
from forlorn.rules.games.treachery.battlefield import (
    diagram_of,
    markers_placed,
    scoring,
    scoring_of,
)
from forlorn.rules.games.treachery.companion import (
    archeotech,
    hazards,
    preparing,
    reserves,
    roles,
    rounds,
    sitting,
    turn_order,
)
from forlorn.rules.games.treachery.companion.scoring import STAY, HandIn, begin_the_final_count
from forlorn.rules.games.treachery.companion.secrets import Kind, Secret, owing
from forlorn.rules.games.treachery.companion.table import TablePlaying, TableQuestion, TableState
from forlorn.rules.games.treachery.entry import standing
from forlorn.rules.games.treachery.wording import HOUSE, mission_rules, sequence
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import PLAY_BEGAN, PLAY_ENDED, RESULT_IN
from forlorn.rules.mechanics.companion.course import put_away
from forlorn.rules.mechanics.companion.hooks import SCRIPTS, SIDE_FACTS, STAGE_BEGUN
from forlorn.rules.mechanics.companion.script import OTHER, Course, Length, Script
from forlorn.rules.mechanics.words import count

Stage = Callable[[TablePlaying], None]
_HIDDEN_DIE: Final = "?"  # as the marker of a scoring line


def _ask(kind: type[TableQuestion], when: Callable[[TablePlaying], bool] = lambda _: True) -> Stage:
    return lambda play: play.ask(kind) if when(play) else None


def _call(kind: type[TableQuestion], secret: Kind) -> Stage:
    """Only for those who did not give it at their sitting."""
    return lambda play: play.ask(kind, *late) if (late := owing(play, secret)) else None


def _only_if(stage: Stage, when: Callable[[TablePlaying], object]) -> Stage:
    return lambda play: stage(play) if when(play) else None


_BEFORE: Final[dict[str, Stage]] = {
    "agendas": _ask(sitting.SelectAgendas, lambda play: is_crusade(play.battle)),
    "reveal_agendas": sitting.reveal_agendas,
    "battlefield": _only_if(preparing.tick_off, lambda play: owing(play, "bid")),
    "bids": _call(sitting.Bid, "bid"),
    "turn_order": turn_order.roll_turn_order,
    "zones": preparing.tick_off,
    "hide_the_die": archeotech.hide_the_die,
    "reserves": reserves.call_reserves,
    "reveal_reserves": reserves.reveal_reserves,
    "deployment": _only_if(preparing.tick_off, lambda play: play.state.unhurried),
}
_EACH_ROUND: Final[dict[str, Stage]] = {
    "begin_round": lambda play: play.change(taken={}, done=(), rewarded=False, lost={}),
    "roles": _only_if(_call(roles.ChooseRole, "role"), lambda play: play.mission.roles),
    "round": _ask(rounds.PlayRound),
    "hazard": hazards.call_hazard,
    "score": _ask(rounds.PlayRound, rounds.scores_after_debris),
}
_AFTER: Final[dict[str, Stage]] = {
    "lift_the_cup": archeotech.lift_the_cup,
    "reveal_the_die": archeotech.reveal_the_die,
    "reveal_roles": roles.reveal_roles,
    "result": begin_the_final_count,
}

module = Module()


@module.adds(SCRIPTS)
def _script(view: View, table: Battle) -> Iterator[Script]:
    if (terms := view.find(TableTerms, table.id)) and terms.mission:
        shown = [each for each in view.public().all(Secret) if each.table == table.id]
        die = next((str(each.number) for each in shown if each.kind == "die"), _HIDDEN_DIE)
        lines = (
            replace(line, marker=die) if line.marker == _HIDDEN_DIE else line
            for line in scoring_of(view, table)
        )
        yield Script(
            title="Treachery and Honour",
            heading=f"{table.title}: {mission_of(view, table).title}",
            length=Length(rounds_of(view, table)),
            course=Course("Set-up", tuple(_BEFORE), tuple(_EACH_ROUND), tuple(_AFTER)),
            diagram=diagram_of(view, table),
            reminders=tuple(_in_play(view, table, terms)),
            deployment=tuple(sequence(view, table, "zones", "deployment")),
            scoring=(OTHER, *lines),
            markers=markers_placed(view, table),
            roles={each.player: each.words for each in shown if each.kind == "role"},
        )


def _in_play(view: View, table: Battle, terms: TableTerms) -> Iterator[Note]:
    book, state = TREACHERY_RULES(view), view.find(TableState, table.id)
    for id, player in state.taken.items() if state else ():
        bonus = by_id(book.underdogs.rows, id)
        yield Note(bonus.title, bonus.text, aside="This round", player=player)
    yield from (replace(note, label=HOUSE) for note in scoring(view, table, awards=False))
    yield from mission_rules(view, mission_of(view, table))
    for agenda in book.agendas.rows:
        if holders := [view.name(p) for p, chosen in terms.agendas.items() if agenda.id in chosen]:
            yield Note(f"{agenda.title}: {', '.join(holders)}", agenda.text, icon="target")


@module.adds(SIDE_FACTS)
def _facts(view: View, table: Battle, player: str) -> Iterator[str]:
    if state := view.find(TableState, table.id):
        yield f"{state.command[player]} CP"
        if lost := state.losses[player]:
            yield f"{lost} Power lost"
        if saved := state.underdog[player]:
            yield count(saved, "underdog point")
        if role := state.declared.get(player):
            yield f"claims to be {role}"


@module.adds(RESULT_IN)
def _handed_in(view: View, old: OldAnswer) -> Iterator[tuple[str, bool]]:
    if old.step == tag_of(HandIn) and old.answer.get("then") != STAY.id:
        yield old.subject.rpartition("/")[0], True  # without its round


@module.on(PLAY_BEGAN)
def _offer(tx: Transaction, table: Battle) -> None:
    if table.way == WAY:
        tx.offer(preparing.StartCompanion(ORGANISER, table.id, 0), optional=True)


@module.on(STAGE_BEGUN)
def _begin(tx: Transaction, table: Battle, stage: str) -> None:
    if table.way == WAY:
        (_BEFORE | _EACH_ROUND | _AFTER)[stage](TablePlaying(tx, table.id))


@module.on(PLAY_ENDED)
def _pack_up(tx: Transaction, table: Battle) -> None:
    if state := tx.find(TableState, table.id):
        play = TablePlaying(tx, table.id)
        if play.card.stage != "result":
            round = play.card.round
            when = f"in round {round}, at {standing(play)}" if round else "at set-up"
            play.log(f"the companion was stopped {when}.")
            archeotech.reveal_the_die(play)
            roles.reveal_roles(play)
        for record in (*(each for each in tx.all(Secret) if each.table == table.id), state):
            tx.delete(record)
    if table.way == WAY:
        put_away(tx, table)
