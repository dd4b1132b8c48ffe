"""Real files by other people, which are not part of the project."""

import csv
import json
from pathlib import Path

import pytest

from forlorn.map.files import parse_map, read_map

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def expected():
    if not SAMPLES.is_dir():
        return []
    with (SAMPLES / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [(row["file"], row["expected"]) for row in rows if row["file"].startswith("maps/")]


@pytest.mark.parametrize(("name", "answer"), expected())
def test_a_sample_gives_its_answer_and_keeps_it_in_a_save(name, answer):
    imported = read_map(SAMPLES / name)
    for map in (imported, parse_map(f"{imported.source}\n")):
        counts = {"territories": len(map.territories), "borders": map.graph.number_of_edges()}
        assert counts == json.loads(answer)
