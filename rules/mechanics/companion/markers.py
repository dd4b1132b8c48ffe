"""The markers on the table, each with a name, and what holding them scores."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from shapely import Point, Polygon

from forlorn.rules.mechanics.companion.scorecard import Scorecard
from forlorn.rules.mechanics.companion.script import (
    IN_EACH_ZONE,
    MARKERS,
    UNLETTERED,
    ScoringLine,
    Script,
)
from forlorn.rules.mechanics.display.diagram import Diagram, Marker


class Site(Struct, frozen=True):
    """A marker that a side can hold."""

    name: str  # "3", "X", or "H2" if several have that letter
    letter: str = UNLETTERED
    zone: str = ""  # the one that it stands in

    @property
    def title(self) -> str:
        where = f", in zone {self.zone}" if self.zone else ""
        return f"Marker {self.name}{where}"

    def is_a(self, marker: str) -> bool:
        return marker in ("", self.letter, self.name)


def placed(script: Script, card: Scorecard) -> int | None:
    """How many the mission says there are, once any die for that has fallen."""
    dice, _, plus = script.markers.partition("+")
    if dice.isdecimal():
        return int(dice)
    rolls = (each.faces for each in card.happenings if each.title == MARKERS)
    return next((sum(faces) + int(plus or 0) for faces in rolls), None)


def named(diagram: Diagram) -> Diagram:
    """With each marker's name in place of its letter."""
    letters, seen, markers = Counter(each.label for each in diagram.markers), Counter[str](), []
    for marker in diagram.markers:
        seen[marker.label] += 1
        alone = marker.label and letters[marker.label] == 1
        markers.append(
            replace(marker, label=f"{marker.label}{'' if alone else seen[marker.label]}")
        )
    return replace(diagram, markers=tuple(markers))


def _zone_of(marker: Marker, diagram: Diagram) -> str:
    inside = (
        each.label for each in diagram.zones if Polygon(each.corners).covers(Point(marker.at))
    )
    return next(inside, "")


def sites(script: Script, card: Scorecard) -> list[Site]:
    """Those on the diagram, and then those that the players place."""
    found: list[Site] = []
    zones = [""] * (placed(script, card) or 0)
    if diagram := script.diagram:
        for marker, shown in zip(diagram.markers, named(diagram).markers, strict=True):
            found.append(Site(shown.label, marker.label or UNLETTERED, _zone_of(marker, diagram)))
        zones = zones[len(found) :]
        if script.markers == IN_EACH_ZONE:
            zones = [zone.label for zone in diagram.zones]
    first = 1 + sum(site.letter == UNLETTERED for site in found)
    return [*found, *(Site(str(n), zone=zone) for n, zone in enumerate(zones, first))]


def times_met(line: ScoringLine, held: Sequence[Site], own_zone: str) -> int:
    """How often a line counts for a side that holds these."""
    if not all(any(site.is_a(needed) for site in held) for needed in line.needs):
        return 0
    stands: Mapping[str, list[Site]] = {
        "": list(held),
        "own": [site for site in held if site.zone == own_zone],
        "rival": [site for site in held if site.zone not in ("", own_zone)],
    }
    number = sum(site.is_a(line.marker) for site in stands[line.zone])
    return number if number >= line.at_least else 0
