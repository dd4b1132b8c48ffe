"""Real files by other people, which are not part of the project."""

import csv
import json

import pytest

from forlorn.map.files import parse_map, read_with_warnings
from tests import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"


def expected():
    for table in SAMPLES.glob("**/expected.tsv"):
        with table.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                if row["file"].startswith("maps/") or row.get("kind") == "map":
                    answer = json.loads(row["expected"])
                    yield pytest.param(table.parent / row["file"], answer, id=row["file"])


@pytest.mark.parametrize(("path", "answer"), list(expected()))
def test_a_sample_gives_its_answer_and_keeps_it_in_a_save(path, answer):
    imported, warnings = read_with_warnings(path)
    for map in (imported, parse_map(f"{imported.source}\n")):
        assert len(map.territories) == answer["territories"]
        assert map.graph.number_of_edges() == answer["borders"]
        assert "ids" not in answer or set(map.territories) == set(answer["ids"])
    assert "warns" not in answer or bool(warnings) == answer["warns"]
