"""The prompt for putting a flag on an empty territory."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import PickTerritory
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.hooks import PROSPECTS
from forlorn.rules.mechanics.territory.control import features, why_no_flag


def place_flag(
    view: View,
    player: str,
    legal: Sequence[str],
    *,
    title: str,
    text: str,
    topic: str,
    otherwise: str,
    decline: str = "",
) -> PickTerritory | None:
    """None if there is nowhere to put it. `otherwise` says why an empty territory is not legal."""
    if not legal:
        return None

    def preview(territory: str | None) -> Iterator[Note]:
        if territory:
            yield from PROSPECTS(view, territory)

    return PickTerritory(
        title=title,
        text=text,
        topic=topic,
        legal=legal,
        why_not=why_no_flag(view, player, otherwise),
        decline=decline,
        merit=lambda territory: len(features(view, territory)),
        confirm="Place flag",
        preview=preview,
    )
