"""What the window, the printer and the command line show, worked out from one seat's view."""

from forlorn.rules.reports.battle_sheet import battle_sheets
from forlorn.rules.reports.overview import (
    board,
    heading,
    ledger,
    standings,
    territory_card,
    turn_name,
)
from forlorn.rules.reports.papers import briefing, fixtures, recap, seat_sections, slip
from forlorn.rules.reports.status_json import status
from forlorn.rules.reports.tallies import ending, progress

__all__ = [
    "battle_sheets",
    "board",
    "briefing",
    "ending",
    "fixtures",
    "heading",
    "ledger",
    "progress",
    "recap",
    "seat_sections",
    "slip",
    "standings",
    "status",
    "territory_card",
    "turn_name",
]
