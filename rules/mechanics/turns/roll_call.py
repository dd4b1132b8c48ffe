"""Attendance for a rule set whose games are arranged among whoever has come."""

from forlorn.campaign.records import ORGANISER
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.rules.mechanics.turns.attendance import TakeAttendance, remaining
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.turns.hooks import TURN_OPENED


class CallAttendance(Step, frozen=True, tag="attendance.call"):
    def run(self, tx: Transaction) -> None:
        # With nobody to spare, or only one game to play, the players wait for each other.
        if len(remaining(tx)) > tx.rules.fewest_players and last_turn(tx) != 1:
            tx.then(TakeAttendance(ORGANISER))
        else:
            TURN_OPENED(tx)
