"""A detachment that starts on its owner's spaceport can fly to any of their territories."""

from collections.abc import Sequence

from forlorn.campaign.ruleset import Module
from forlorn.campaign.view import View
from forlorn.rules.core.ground import flags_of
from forlorn.rules.detachments.forces import Detachment
from forlorn.rules.detachments.routes import LIFTS
from forlorn.rules.features.book import working

module = Module()


@module.adds(LIFTS)
def _lifts(view: View, detachment: Detachment) -> Sequence[str]:
    spaceports = working(view, detachment.owner).get("spaceport", ())
    return flags_of(view, detachment.owner) if detachment.territory in spaceports else ()
