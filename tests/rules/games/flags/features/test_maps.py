import re

import pytest

from forlorn import resources
from forlorn.map.files import parse_map
from tests.rules.table import found, refused

MANUAL = (resources.RULE_BOOKS.parent / "map-file.md").read_text("utf-8")
VESPER = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_manuals_map_seats_two_players():
    assert len(found(2, parse_map(VESPER)).prompt("Place flag").legal) == 8


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"spaceport"', '"spacport"', "V1 has an unknown feature, “spacport”. Use: spaceport"),
        ('look = "ocean"', 'rules = "cronos"', "Vesper has unknown rules, “cronos”"),
    ],
)
def test_a_misspelt_id_in_a_map_is_refused(right, wrong, message):
    with refused(message):
        found(2, parse_map(VESPER.replace(right, wrong)))
