"""Where the campaign stands, for the top of a page or a window."""

from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.display.sheets import Heading
from forlorn.rules.mechanics.turns.calendar import last_turn, outcome


def heading(view: View) -> Heading:
    clock, limit = view.clock, last_turn(view)
    turn = turn_name(clock.turn, view.rules.turn_word) + f" of {limit}" * bool(clock.turn and limit)
    phase = next((phase.title for phase in view.rules.phases if phase.id == clock.phase), "Set-up")
    if open_sitting(view):
        phase = "Orders"
    if clock.finished:
        turn, phase = "Campaign over", "Final standings"
    return Heading(view.charter.name, view.rules.title, turn, phase, outcome(view))
