"""A deployment diagram. Every figure is in inches from the table's top left corner."""

from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from forlorn.campaign.modules import Data

Spot = tuple[float, float]  # across, and down
Side = Annotated[int, Meta(ge=1, le=1000)]


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    corners: Annotated[tuple[Spot, ...], Meta(min_length=3)]


class Marker(Struct, frozen=True, forbid_unknown_fields=True):
    at: Spot
    label: str = ""  # one letter
    ring: float = 0  # the radius of the ground about it that a rule speaks of


class Diagram(Struct, frozen=True, forbid_unknown_fields=True):
    length: Side
    width: Side
    zones: tuple[Area, ...]
    sections: tuple[Area, ...] = ()  # parts of the table that a rule names
    markers: tuple[Marker, ...] = ()
    arrows: tuple[tuple[Spot, Spot], ...] = ()
    key: str = ""  # what its marks stand for

    @property
    def caption(self) -> str:
        size = f"{self.length}″ × {self.width}″, in inches from the top left corner."
        return f"House rule. {size} {self.key}".strip()

    def stretched(self, length: int, width: int) -> "Diagram":
        """On a table of another size. Rings keep theirs."""

        def moved(spot: Spot) -> Spot:
            return spot[0] * length / self.length, spot[1] * width / self.width

        def areas(them: tuple[Area, ...]) -> tuple[Area, ...]:
            return tuple(Area(each.label, tuple(map(moved, each.corners))) for each in them)

        markers = tuple(replace(each, at=moved(each.at)) for each in self.markers)
        arrows = tuple((moved(tail), moved(head)) for tail, head in self.arrows)
        return Diagram(
            length, width, areas(self.zones), areas(self.sections), markers, arrows, self.key
        )


class Diagrams(Struct, frozen=True, forbid_unknown_fields=True):
    pack: tuple[str, ...]  # for each of its missions, in order
    named: dict[str, Diagram]


DIAGRAMS: Final = Data("diagrams", Diagrams)
