"""Real lists, where the samples are beside the checkout."""

import csv
import json

import pytest

from forlorn.rules.mechanics.units.lists import ListError, read_file
from tests import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The samples are not here.")
@pytest.mark.parametrize("folder", [SAMPLES, SAMPLES / "awkward"], ids=["public", "awkward"])
def test_every_sample_gives_its_answer(folder):
    table = (folder / "expected.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    lists = [row for row in rows if row["file"].startswith("lists/") or row.get("kind") == "list"]
    assert lists
    for row in lists:
        path, expected = folder / row["file"], {"warns": False, **json.loads(row["expected"])}
        if "refused" in expected:
            with pytest.raises(ListError, match=expected["refused"]):
                read_file(path)
            continue
        army = read_file(path)
        found = {
            "units": len(army.units),
            "points": army.points,
            "warns": bool(army.warnings),
            "models": sum(unit.models for unit in army.units),
            "names": [unit.name for unit in army.units],
            "roles": [unit.role for unit in army.units],
        }
        assert {key: found[key] for key in expected} == expected, (path.name, army.warnings)
