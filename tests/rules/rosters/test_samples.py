"""Real lists, where the samples are beside the checkout."""

import csv
import json
from pathlib import Path

import pytest

from forlorn.rules.rosters.lists import ListError, read_file

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The samples are not here.")
def test_every_sample_gives_its_answer():
    table = (SAMPLES / "expected.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    lists = {r["file"]: json.loads(r["expected"]) for r in rows if r["file"].startswith("lists/")}
    assert lists
    for name, expected in lists.items():
        if "refused" in expected:
            with pytest.raises(ListError, match=expected["refused"]):
                read_file(SAMPLES / name)
        else:
            army = read_file(SAMPLES / name)
            found = {"units": len(army.units), "points": army.points, "warns": bool(army.warnings)}
            assert found == {"warns": False, **expected}, name
