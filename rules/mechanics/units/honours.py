"""Rolling for an honour, and naming the units that have earned most."""

from collections.abc import Callable
from itertools import count, islice
from typing import Final

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import Audience
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.dice_tables import Row, Table
from forlorn.rules.mechanics.units.service import Service, army_of

_NAMED: Final = 5


def roll_honour(
    tx: Transaction,
    table: Table,
    is_new: Callable[[Row], bool],
    *,
    audience: Audience,
    player: str,
    subject: str,
    purpose: str,
    again: str,
    most_rolls: int | None = None,
) -> Row | None:
    """A repeat is rolled again, with `again` added to its purpose. None if the rolls run out."""
    for attempt in islice(count(), most_rolls):
        row = table.roll(
            tx, audience, f"{purpose}, {again}" if attempt else purpose, player, subject
        )
        if is_new(row):
            return row
    return None


def most_experienced(view: View, words: Callable[[Service], tuple[str, str]]) -> Section:
    """`words` gives each unit's text and aside."""
    everyone = [(p, each) for p in view.players for each in army_of(view, p.id).values()]
    notes = (
        Note(f"{veteran.name} of {player.name}", text, aside=aside, player=player.id)
        for player, veteran in sorted(everyone, key=lambda pair: -pair[1].service.xp)[:_NAMED]
        if veteran.service.xp
        for text, aside in [words(veteran.service)]
    )
    return Section("Most experienced units", tuple(notes))
