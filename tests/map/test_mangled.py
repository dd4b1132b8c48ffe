"""Whatever is done to a file, it gives a map or a `MapError`."""

import re
from contextlib import suppress
from random import Random

import pytest

from forlorn.map.files import MapError
from tests.map.importing.foreign import feature, geojson, load, square, wxx
from tests.map.importing.test_tiled import ENCODINGS
from tests.map.importing.test_worldographer import LABELS
from tests.map.test_writing import EVERYTHING

FILES = {
    **ENCODINGS,
    "geojson": geojson(
        feature("A", square(0, 0, 4), square(1, 1), id=1, neighbors=[2]),
        feature("B", [square(4, 0)], [square(7, 7)], kind="MultiPolygon", id=2),
        feature("C", square(3, 3, 2)),
    ),
    "worldographer": wxx([1, 2], [3, 0], more=LABELS),
    "own": EVERYTHING,
}
ODD = ["-1", "0", "1e308", "1e-300", "9" * 30, "null", "[]", "{}", '""', '"\\ud800"', "true", "nan"]


def mangled(text, random):
    start, end = random.choice([found.span() for found in re.finditer(r'"[^"]*"|[\d.]+', text)])
    at = random.randrange(len(text))
    return random.choice(
        [
            text[:at],
            text[:at] + text[at + random.randint(1, 9) :],
            text[:at] + random.choice('<>[]{}",=&\0é') + text[at:],
            text[:start] + random.choice(ODD) + text[end:],
            text[:start] + f'"{random.choice(ODD)}"' + text[end:],
            text[:start] + str(random.randint(0, 9)) + text[end:],
        ]
    )


@pytest.mark.parametrize("name", FILES)
def test_a_mangled_file_never_crashes_its_reader(tmp_path, name):
    random, tries, read = Random(name), 400 if name in ("geojson", "own") else 80, 0
    for _ in range(tries):
        with suppress(MapError):
            map, _ = load(tmp_path, mangled(FILES[name], random))
            assert map.territories and all(each.shape.is_valid for each in map.territories.values())
            read += 1
    assert 0 < read < tries
