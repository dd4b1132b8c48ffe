"""The prompt for taking a territory, and for putting a flag on an empty one."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import PickTerritory
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.hooks import PROSPECTS
from forlorn.rules.mechanics.territory.control import explaining, features, owner, why_no_flag


def pick_ground(
    view: View,
    legal: Sequence[str],
    why_not: Callable[[str], str],
    *,
    title: str,
    text: str,
    topic: str,
    confirm: str,
    decline: str = "",
    terms: Callable[[str], Iterable[Note]] = lambda _: (),
    drawback: Callable[[str], float] = lambda _: 0,
) -> PickTerritory:
    """`terms` tell of a price or a roll. The best has most features, less its `drawback`."""

    def preview(territory: str | None) -> Iterator[Note]:
        if territory:
            if holder := owner(view, territory):
                yield Note(f"From {view.name(holder)}", player=holder)
            yield from terms(territory)
            yield from PROSPECTS(view, territory)

    return PickTerritory(
        title=title,
        text=text,
        topic=topic,
        legal=legal,
        why_not=explaining(view, why_not),
        decline=decline,
        merit=lambda territory: len(features(view, territory)) - drawback(territory),
        confirm=confirm,
        preview=preview,
    )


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
    return pick_ground(
        view,
        legal,
        why_no_flag(view, player, otherwise),
        title=title,
        text=text,
        topic=topic,
        confirm="Place flag",
        decline=decline,
    )
