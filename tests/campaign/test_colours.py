from itertools import combinations, pairwise

import pytest

from forlorn.campaign.colours import COLOURS, NEAR, SIGHTS, distance, likeness

# The least CIEDE2000 between any two, for each kind of sight.
TWELVE = {"full": 18, "protan": NEAR, "deutan": NEAR, "tritan": NEAR, "grey": 4}
SIX = {"full": 26, "protan": 14, "deutan": 14, "tritan": 14, "grey": 6}
# Cheerful, and built on a set that is sold as safe: it shows that these tests can fail.
PASTELS = ("#56B4E9", "#F07E3C", "#F0E442", "#E08CC4", "#1FC39B", "#E6B04F")


def nearest(colours, sight):
    return min(distance(a, b, sight) for a, b in combinations(colours, 2))


@pytest.mark.parametrize("sight", TWELVE)
def test_twelve_players_are_told_apart_and_six_more_easily(sight):
    assert nearest(COLOURS[:12], sight) >= TWELVE[sight]
    assert nearest(COLOURS[:6], sight) >= SIX[sight]
    assert nearest(PASTELS, sight) < TWELVE[sight]


def test_every_seat_has_its_own_colour_and_is_far_from_the_next():
    assert len(COLOURS) == 32 and nearest(COLOURS, "full") >= 5
    assert min(distance(a, b, s) for a, b in pairwise(COLOURS) for s in SIGHTS) >= 13


def test_a_warning_names_the_nearest_pair_and_who_would_confuse_them():
    assert likeness({"Ann": "#CC3311", "Bo": "#1133CC"}) == ""
    assert likeness({"Ann": "#CC3311", "Bo": "#1133CC", "Cy": "#D03818"}) == (
        "The colours of Ann and Cy look alike."
    )
    assert "red-green" in likeness({"Ann": "#CC3311", "Bo": "#668800"})
    assert likeness({"Ann": COLOURS[0], "Bo": COLOURS[0]})
    assert likeness({"Ann": COLOURS[0], "Bo": COLOURS[0], "Cy": COLOURS[1]}, of="Cy") == ""
