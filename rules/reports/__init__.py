"""What the window, the printer and the command line show, worked out from one seat's view."""

from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.reports.battle_sheet import battle_sheets
from forlorn.rules.reports.briefing import bare_briefing, briefing, fixtures, seat_sections, slip
from forlorn.rules.reports.overview import board, ledger, standings, territory_card
from forlorn.rules.reports.status_json import status
from forlorn.rules.reports.tallies import ending, progress

__all__ = [
    "bare_briefing",
    "battle_sheets",
    "board",
    "briefing",
    "ending",
    "fixtures",
    "heading",
    "ledger",
    "progress",
    "seat_sections",
    "slip",
    "standings",
    "status",
    "territory_card",
    "turn_name",
]
