from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from forlorn.app.painting.crest_svg import crest_art
from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.map_parts.counters import CREST, lay_out
from forlorn.app.painting.patterns import border_dashes, draw_hatching
from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS, usual_crest
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.rules.mechanics.display.board import Banner, Board, Counter, Symbol
from forlorn.rules.mechanics.display.stacks import stacks

pytestmark = pytest.mark.usefixtures("qapp")

SEATS = [
    Banner(f"p{n + 1}", "", COLOURS[n], EMBLEMS[n], usual_crest(n), seat=n)
    for n in range(MAX_PLAYERS)
]
TANK = Symbol("Combat", "tank")


def darkness(side, draw):
    image = QImage(side, side, QImage.Format.Format_Grayscale8)
    image.fill("white")
    with QPainter(image) as painter:
        draw(painter, QRectF(image.rect()))
    return 1 - np.array(image.constBits(), float) / 255


def least_difference(pictures):
    return min(abs(a - b).mean() for a, b in combinations(pictures, 2))


def test_every_seat_s_crest_differs_in_ink_at_sixteen_pixels():
    inked = [darkness(16, lambda p, r, b=b: draw_crest(p, b, r, ink=True)) for b in SEATS]
    assert least_difference(inked) > 0.04


def test_twelve_seats_have_their_own_hatching_and_all_their_own_pair_of_patterns():
    (ground := QPainterPath()).addRect(0, 0, 48, 48)
    hatched = [
        darkness(48, lambda p, _, b=b: draw_hatching(p, b, ground, 2, "black")) for b in SEATS
    ]
    assert least_difference(hatched[:12]) > 0.02
    pairs = {(border_dashes(b), each.tobytes()) for b, each in zip(SEATS, hatched, strict=True)}
    assert len(pairs) == MAX_PLAYERS


def test_a_web_page_s_crest_is_the_one_that_is_painted():
    for banner in SEATS[:8]:
        painted = darkness(64, lambda p, r, b=banner: draw_crest(p, b, r))
        svg = QSvgRenderer(crest_art().svg(banner).encode())
        assert abs(painted - darkness(64, svg.render)).mean() < 0.02


def standing(*counters):
    return tuple(stacks(Board({b.id: b for b in SEATS}, counters=counters))["A1"])


def said(*counters):
    [tag] = lay_out(standing(*counters), near=True)
    return [line.text for line in tag.lines]


def test_a_side_has_one_counter_with_a_name_or_a_count():
    host = Counter("1", "p1", "A1", TANK, name="The Ember Host")
    craft = Counter("2", "p1", "A1", Symbol("Landing craft", "airplane"), baggage=True)
    assert said(host, craft) == ["Ember Host"]
    assert said(craft) == ["Landing", "craft"]
    assert said(replace(host, points=900), replace(host, points=350), craft) == [
        "2 forces",
        "1,250",
    ]
    assert said(*[replace(host, plural="fleets")] * 3) == ["3 fleets"]


@pytest.mark.parametrize("near", [True, False])
@pytest.mark.parametrize("sides", [1, 2, 3, 4, 7, 32])
def test_counters_stay_in_their_room_and_off_each_other(sides, near):
    forces = [
        Counter("", b.id, "A1", TANK, name="W" * 60, points=12_000)
        for n, b in enumerate(SEATS[:sides])
        for _ in range(1 + n % 2 * 11)
    ]
    boxes = [
        QRectF(t.x - 8 * t.scale, t.y - 9 * t.scale, (8 + t.reach) * t.scale, (CREST - 1) * t.scale)
        for t in lay_out(standing(*forces), near=near)
    ]
    assert len(boxes) == min(sides, 8)
    assert all(QRectF(-23.1, -11.6, 46.2, 23.2).contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
