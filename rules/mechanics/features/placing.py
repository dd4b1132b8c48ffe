"""The features that a club has put on the map, or taken out of play."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.view import View
from forlorn.rules.mechanics.territory.control import Site
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.territory.hooks import ADDED_FEATURES, HIDDEN_FEATURES

module = Module()


@module.adds(ADDED_FEATURES)
def _added(view: View) -> Iterator[tuple[str, str]]:
    for id, feature in FEATURE_RULES(view).in_play.items():
        yield from ((territory, id) for territory in feature.territories)


@module.adds(HIDDEN_FEATURES)
def _hidden(view: View) -> Iterator[str]:
    """Those that are switched off, and any of the club's own that it has since deleted."""
    kinds = FEATURE_RULES(view).features
    yield from (id for id, feature in kinds.items() if not feature.in_play)
    known = {*kinds, *(id for id, _, _ in view.rules.map_needs.landmarks)}
    yield from (id for site in view.all(Site) for id in site.features if id not in known)
