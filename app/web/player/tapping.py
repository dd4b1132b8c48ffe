"""Where a player's map opens, and where they have tapped it."""

from contextlib import suppress

from flask import request

from forlorn.app.web.visit import visit
from forlorn.campaign.view import View
from forlorn.rules import reports


def home_ground(view: View) -> list[str]:
    board = reports.board(view)
    held = [territory for territory, owner in board.owners.items() if owner == view.seat]
    return sorted({*held, *(each.territory for each in board.counters if each.owner == view.seat)})


def tapped(name: str) -> str:
    """The territory that has just been tapped, on the map of this name, or ""."""
    with suppress(ValueError):
        x, y = map(float, request.form.get(f"{name}.tap", "").split())
        return visit().view.map.at(x, y) or ""
    return ""
