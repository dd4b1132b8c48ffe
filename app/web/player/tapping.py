"""Where a player's map opens, and where they have tapped it."""

from collections.abc import Collection
from contextlib import suppress

from flask import request

from forlorn.app.web.visit import visit
from forlorn.campaign.view import View
from forlorn.rules.mechanics.territory.control import flags_of


def home_ground(view: View) -> list[str]:
    return on_one_world(view, flags_of(view, view.seat))


def on_one_world(view: View, territories: Collection[str]) -> list[str]:
    """The one with most of them. A phone is too small to show two."""
    worlds = (
        [id for id in view.map.on_body(body) if id in territories] for body in view.map.bodies
    )
    return max(worlds, key=len, default=[])


def tapped(name: str) -> str:
    """The territory that has just been tapped, on the map of this name, or ""."""
    with suppress(ValueError):
        x, y = map(float, request.form.get(f"{name}.tap", "").split())
        return visit().view.map.at(x, y) or ""
    return ""
