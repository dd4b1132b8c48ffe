"""The order of a battle. A stage is over when all that it asked has been answered."""

from collections.abc import Callable
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.rules.games.treachery.battle import WAY
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.companion import (
    alliances,
    archeotech,
    hazards,
    preparing,
    reserves,
    roles,
    rounds,
    turn_order,
)
from forlorn.rules.games.treachery.companion.scoreboard import (
    ANSWERED,
    Playing,
    Scoreboard,
    TableQuestion,
)
from forlorn.rules.games.treachery.companion.secrets import Secret
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import PLAY_BEGAN, PLAY_ENDED

# The names are part of the file format.
STAGES: Final[dict[str, Callable[[Playing], None]]] = {
    "agendas": preparing.call_agendas,
    "reveal_agendas": preparing.reveal_agendas,
    "battlefield": preparing.tick_off,
    "bids": turn_order.call_bids,
    "turn_order": turn_order.roll_turn_order,
    "zones": preparing.tick_off,
    "hide_the_die": archeotech.hide_the_die,
    "reserves": reserves.call_reserves,
    "reveal_reserves": reserves.reveal_reserves,
    "deployment": preparing.tick_off,
    # Each round
    "begin_round": rounds.begin_round,
    "roles": roles.call_roles,
    "declarations": roles.call_declarations,
    "deals": alliances.call_deals,
    "underdogs": alliances.reward_underdogs,
    "round": rounds.call_round,
    "hazard": hazards.call_hazard,
    "score": rounds.call_score,
    # After the last
    "lift_the_cup": archeotech.lift_the_cup,
    "reveal_the_die": archeotech.reveal_the_die,
    "reveal_roles": roles.reveal_roles,
    "result": rounds.call_result,
}

module = Module()


def _is_at(step: Step, table: str) -> bool:
    return isinstance(step, TableQuestion) and step.table == table


@module.on(PLAY_BEGAN)
def _offer(tx: Transaction, table: Battle) -> None:
    if table.way == WAY:
        tx.offer(preparing.StartCompanion(ORGANISER, table.id, 0), optional=True)


@module.on(ANSWERED)
def _carry_on(tx: Transaction, table: str) -> None:
    if any(_is_at(aside.step, table) for aside in tx.asides):
        # The table that was last heard from is the most pressing, so the screen stays with it.
        tx.asides = tuple(sorted(tx.asides, key=lambda aside: not _is_at(aside.step, table)))
    elif tx.find(Scoreboard, table):
        tx.then(NextStage(table))


class NextStage(Step, frozen=True, tag="treachery.next_stage"):
    table: str

    def run(self, tx: Transaction) -> None:
        play = Playing(tx, self.table)
        board, names = play.board, ["", *STAGES]
        if board.again:
            stage = board.stage
        elif board.stage == "score" and board.round < TREACHERY_RULES(tx).rounds:
            stage = "begin_round"
        else:
            stage = names[names.index(board.stage) + 1]
        play.update(stage=stage, again=False)
        STAGES[stage](play)
        _carry_on(tx, self.table)


@module.on(PLAY_ENDED)
def _pack_up(tx: Transaction, table: Battle) -> None:
    tx.withdraw(lambda step: _is_at(step, table.id))
    if board := tx.find(Scoreboard, table.id):
        if board.stage != "result":
            play = Playing(tx, table.id)
            when = f"in round {board.round}, at {play.standing()}" if board.round else "at set-up"
            play.log(f"the companion was stopped {when}.")
            archeotech.reveal_the_die(play)
            roles.reveal_roles(play)
        for secret in tx.all(Secret):
            if secret.table == table.id:
                tx.delete(secret)
        tx.delete(board)
