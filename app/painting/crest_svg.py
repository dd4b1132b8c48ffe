"""A crest as SVG, for a web page."""

from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from itertools import product

from PySide6.QtGui import QPainterPath

from forlorn.app.painting.crests import HALO, PICTURE, SIDE, layers, outline
from forlorn.campaign.crests import DIVISIONS, EMBLEMS, SHAPES, check_crest
from forlorn.rules.mechanics.display.board import Banner


@dataclass(frozen=True)
class CrestArt:
    """Every outline as text, so that a thread with no fonts can put a crest together."""

    outlines: dict[str, str]

    def svg(self, banner: Banner, id: str = "crest") -> str:
        """A whole picture. Among others on one page, it needs an `id` of its own."""
        check_crest(banner.colour, banner.emblem or EMBLEMS[0], banner.crest)  # it goes in markup
        parts = [
            f'<path d="{self.outlines[name]}" fill="{fill}" stroke="{halo or "none"}"/>'
            for name, fill, halo in layers(banner)
        ]
        if banner.picture:
            inside = self.outlines[f"{banner.crest.shape}/inside"]
            parts.append(
                f'<clipPath id="{id}-inside"><path d="{inside}"/></clipPath>'
                f'<image x="{PICTURE.x()}" y="{PICTURE.y()}" width="{PICTURE.width()}" '
                f'height="{PICTURE.height()}" clip-path="url(#{id}-inside)" '
                f'href="data:image/png;base64,{b64encode(banner.picture).decode()}"/>'
            )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" id="{id}" fill-rule="evenodd" '
            f'viewBox="{-SIDE // 2} {-SIDE // 2} {SIDE} {SIDE}" stroke-width="{HALO}" '
            f'stroke-linejoin="round" paint-order="stroke">{"".join(parts)}</svg>'
        )


@cache
def crest_art() -> CrestArt:
    parts = product(SHAPES, ("rim", "field", "inside", *DIVISIONS[1:]))
    return CrestArt({name: _path(outline(name)) for name in (*EMBLEMS, *map("/".join, parts))})


def _path(path: QPainterPath) -> str:
    letters = {
        QPainterPath.ElementType.MoveToElement: "M",
        QPainterPath.ElementType.LineToElement: "L",
        QPainterPath.ElementType.CurveToElement: "C",
    }
    points = map(path.elementAt, range(path.elementCount()))
    return "".join(f"{letters.get(each.type, ' ')}{each.x:.1f} {each.y:.1f}" for each in points)
