import pytest
from pytest import approx

SMALL = "simulate --rules flags --players 3 --games 4 --option turns=2"


def test_the_json_has_the_promised_keys(forlorn, files):
    before = files()
    report = forlorn(f"{SMALL} --seed 1 --json").json()
    assert report["games"] == 4 and report["seconds"] > 0
    assert len(report["wins_by_seat"]) == 3 and sum(report["wins_by_seat"]) == approx(4)
    assert report["options"]["turns"] == 2 and len(report["heat"]) == 83
    assert files() == before


def test_the_seed_that_is_reported_gives_the_same_report_on_one_core(forlorn):
    first = forlorn(f"{SMALL} --json").json()
    again = forlorn(f"{SMALL} --seed {first['seed']} --cores 1 --json").json()
    assert first | {"seconds": 0, "cores": 1} == again | {"seconds": 0}


def test_the_report_in_words(forlorn):
    said = forlorn(f"{SMALL} --seed 1 --cores 1").out
    assert said.startswith("Flags · The Forlorn system · 3 players · 4 games · turns=2 · seed 1\n")
    for words in ("Pick 3", "Half-way leader", "map fills", "Battles per player", "squared points"):
        assert words in said


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--games -1", "1 to 100,000 games"),
        ("--cores 0", "at least one core"),
        ("--map nowhere.toml", "no map called"),
        ("--rules missions --map forlorn", "without a map"),
    ],
)
def test_bad_input_gets_one_message(forlorn, flags, message):
    outcome = forlorn(f"simulate {flags}")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err
