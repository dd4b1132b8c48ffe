"""The order form on a player's briefing."""

from collections.abc import Iterator

from forlorn.campaign.order_text.paper import OrderLine, order_lines, standing_lines
from forlorn.campaign.orders.records import open_sitting, this_turns_sitting
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.hooks import ORDERS
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.display.sheets import OrderForm
from forlorn.rules.mechanics.turns.calendar import last_turn


def order_form(view: View) -> OrderForm | None:
    if view.clock.finished or not view.turn:
        return None
    turns = {
        turn_name(turn, view.rules.turn_word): tuple(lines) for turn, lines in _turns(view) if lines
    }
    standing = tuple(standing_lines(view)), tuple(standing_lines(view, brief=True))
    return OrderForm(turns, *standing) if turns else None


def _turns(view: View) -> Iterator[tuple[int, list[OrderLine]]]:
    """Each order, for the next time that it can be given."""
    carried_out = this_turns_sitting(view) and not open_sitting(view)
    now = [] if carried_out else [*order_lines(view, view.turn), *ORDERS(view, view.turn)]
    yield view.turn, now
    if not open_sitting(view) and (turn := view.turn + 1) <= (last_turn(view) or turn):
        asked = {line.label for line in now}
        later = *order_lines(view, turn), *ORDERS(view, turn)
        yield turn, [line for line in later if line.label not in asked]
