"""A detachment that starts on its owner's spaceport can fly to any of their territories."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Detachment
from forlorn.rules.mechanics.display.hooks import STANDING_NOTES
from forlorn.rules.mechanics.movement.hooks import LIFTS
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.territory.features import working
from forlorn.rules.mechanics.words import listed

module = Module()


@module.adds(STANDING_NOTES)
def _flights(view: View) -> Iterator[Note]:
    if spaceports := working(view, view.seat).get("spaceport"):
        places = listed(map(view.map.labelled, spaceports), "or")
        text = f"A detachment on {places} may fly to any hex of yours."
        yield Note("Flights", text, aside="While held", icon="airplane", tone="good")


@module.adds(LIFTS)
def _lifts(view: View, detachment: Detachment) -> Sequence[str]:
    spaceports = working(view, detachment.owner).get("spaceport", ())
    return flags_of(view, detachment.owner) if detachment.territory in spaceports else ()
