"""A detachment that starts on its owner's spaceport can fly to any of their territories."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.notes import Note
from forlorn.campaign.ruleset import Module
from forlorn.campaign.view import View
from forlorn.rules.core.ground import flags_of
from forlorn.rules.core.words import listed
from forlorn.rules.detachments.forces import Detachment
from forlorn.rules.detachments.routes import LIFTS
from forlorn.rules.features.book import working
from forlorn.rules.reports.questions import STANDING_NOTES

module = Module()


@module.adds(STANDING_NOTES)
def _flights(view: View) -> Iterator[Note]:
    if spaceports := working(view, view.seat).get("spaceport"):
        text = f"A detachment on {listed(spaceports, 'or')} may fly to any hex of yours."
        yield Note("Flights", text, aside="While held", icon="airplane", tone="good")


@module.adds(LIFTS)
def _lifts(view: View, detachment: Detachment) -> Sequence[str]:
    spaceports = working(view, detachment.owner).get("spaceport", ())
    return flags_of(view, detachment.owner) if detachment.territory in spaceports else ()
