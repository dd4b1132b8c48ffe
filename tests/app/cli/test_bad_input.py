import shutil
from pathlib import Path

import pytest

from tests.campaign.storage.damage import forge, tamper

HUGE = "9" * 30
REFUSED = {
    "stauts c.forlorn": "Did you mean status?",
    "stauts": "Did you mean status?",
    "c.forlorn status": "comes before the file",
    "--bogus": "No such option",
    "status": "Missing argument",
    "status c.forlorn extra": "extra argument",
    "status c.forlorn --as Nobody": "The players: Iron Wardens",
    "status c.forlorn --as ''": "No player is called",
    "status c.forlorn --as 'Iron Wardens' --umpire": "not as both",
    "status c.forlorn --turn -1": "no turn -1",
    f"status c.forlorn --turn {HUGE}": "the campaign is in turn 2",
    "status c.forlorn --turn two": "not a valid integer",
    "new c.forlorn --players A,B": "already exists",
    "new no/n.forlorn --players A,B": "no folder",
    f"new {'n' * 300} --players A,B": "nnn",
    "new n.forlorn": "--players",
    "new n.forlorn --players A": "2 to 32 players",
    "new n.forlorn --players A,,B": "needs a name",
    "new n.forlorn --players A,a": "Two players",
    "new n.forlorn --players A,B --name ''": "needs a name",
    "new n.forlorn --players A,B --rules chess": "forlorn",
    "new n.forlorn --players A,B --map nowhere": "no map called",
    "new n.forlorn --players A,B --map c.forlorn": "not a map",
    "new n.forlorn --players A,B --option turns": "NAME=VALUE",
    "new n.forlorn --players A,B --option turns=201": "1 to 200",
    "new n.forlorn --players A,B --option turns=2 --option turns=3": "twice",
    "new n.forlorn --players A,B --option speed=3": "Options: turns",
    "demo c.forlorn --turns 200": "already exists",
    f"demo n.forlorn --turns {HUGE}": "200",
    "demo n.forlorn --turns -1": "200",
    f"demo n.forlorn --players {HUGE}": "2 to 32",
    "demo n.forlorn --players 1": "2 to 32",
    "demo n.forlorn --until tea": "battles",
    "answer c.forlorn 1 null": "not open",
    "answer c.forlorn {id} F12": """'"F12"'""",
    "answer c.forlorn {id} ''": "not JSON",
    "answer c.forlorn {id} NaN": "not JSON",
    "answer c.forlorn {id} " + "[" * 5000: "not JSON",
    "answer c.forlorn {id} 3": "Answer with an object",
    """answer c.forlorn {id} '{"winner": "me"}'""": "not one of the choices",
    """answer c.forlorn {id} '{"winner": "draw"}' --dice 3""": "fewer dice",
    "answer c.forlorn {id} null --dice 3;5": "--dice 3,5",
    "print c.forlorn": "--out",
    "print c.forlorn --out c.forlorn": "not a folder",
    "print c.forlorn --out pack --paper a0": "a4 or letter",
    "export c.forlorn m.bmp": ".png",
    "export c.forlorn c.forlorn": ".png",
    "export c.forlorn no/m.png": "no folder",
    "export c.forlorn m.png --width 0": "width",
    f"export c.forlorn m.png --width {HUGE}": "width",
    "export c.forlorn m.png --as Nobody": "No player",
}
READERS = [
    *("{}", "status {}", "log {}", "prompts {}", "answer {} 1 null", "undo {}", "check {}"),
    *("print {} --out pack", "export {} m.png"),
]


@pytest.fixture
def refused(forlorn, files):
    def run(line, message):
        before = files()
        said = forlorn(line)
        assert said.status != 0 and said.out == ""
        assert message in said.err and said.err.count("\n") == 1
        assert files() == before

    return run


@pytest.mark.parametrize("line", REFUSED, ids=lambda line: line[:60])
def test_bad_arguments(forlorn, refused, line):
    prompt = forlorn("prompts c.forlorn --json").json()[0]["id"]
    refused(line.replace("{id}", prompt), REFUSED[line])


@pytest.mark.parametrize("line", READERS)
def test_bad_files(refused, line):
    Path("empty.forlorn").touch()
    Path("minutes.forlorn").write_text("Minutes of the club meeting")
    Path("cut.forlorn").write_bytes(Path("c.forlorn").read_bytes()[:20_000])
    tamper(shutil.copy("c.forlorn", "newer.forlorn"), "PRAGMA user_version = 99")
    for name, message in {
        "missing": "does not exist",
        "empty": "is empty",
        "minutes": "not a Forlorn campaign",
        "cut": "damaged",
        "newer": "newer Forlorn",
    }.items():
        refused(line.format(f"{name}.forlorn"), message)


@pytest.mark.parametrize("name", ["map.png", "map.svg", "map.pdf", "recap.md"])
def test_a_campaign_is_not_overwritten_whatever_it_is_called(refused, name):
    shutil.copy("c.forlorn", name)
    refused(f"export c.forlorn {name} --width 200", "never overwritten")


def test_the_founding_cannot_be_undone(forlorn, refused):
    forlorn("new n.forlorn --players A,B")
    refused("undo n.forlorn", "nothing to undo")


def test_a_save_that_trips_a_rule_points_to_check(refused):
    forge("c.forlorn", "DELETE FROM records WHERE kind = 'player' AND id = 'p1'")
    refused("status c.forlorn", "Run forlorn check")
    refused("check c.forlorn", "not whole")


def test_check_fails_on_a_doctored_total(refused):
    forge(
        "c.forlorn", "UPDATE records SET body = json_set(body, '$.amount', 99) WHERE id = 'p1/vp'"
    )
    refused("check c.forlorn", "Iron Wardens has 99 VP")
