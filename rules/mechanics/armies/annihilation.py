"""Taking detachments off the map."""

from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    LandingCraft,
    Strength,
    detachments_of,
    whose,
)
from forlorn.rules.mechanics.armies.hooks import ANNIHILATED
from forlorn.rules.mechanics.armies.veterans import put_strength


def annihilate(tx: Transaction, detachment: Detachment, why: str) -> None:
    text = f"The {whose(tx, detachment)} was annihilated: {why}."
    tx.log(EVERYONE, text, player=detachment.owner, territory=detachment.territory, headline=True)
    put_strength(tx, tx.get(Strength, detachment.id).emptied())
    ANNIHILATED(tx, tx.update(detachment, territory="", came_from="", in_orbit=False))


def withdraw_army(tx: Transaction, player: str) -> None:
    for detachment in detachments_of(tx, player):
        if not detachment.annihilated:
            annihilate(tx, detachment, "its army left the campaign")
    tx.discard(LandingCraft, player)
