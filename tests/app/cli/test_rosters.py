"""Army lists on the command line: reading one, and answering with one."""

import json
from pathlib import Path

from forlorn.app import api
from tests.rules.mechanics.units.lists.texts import SHEET, XML


def test_roster_prints_the_units_as_json(forlorn):
    Path("army.ros").write_text(XML)
    rangers = {"name": "Rangers", "role": "Troops", "points": 128, "models": 10}
    assert forlorn("roster army.ros --json").json() == api.roster("army.ros")
    assert api.roster("army.ros") == {
        "name": "Night Watch",
        "points": 128,
        "units": [{**rangers, "save": 3, "armour": None, "vehicle": False}],
        "warnings": [],
    }


def test_roster_prints_a_table_and_its_warnings(forlorn):
    Path("army.csv").write_text(f"{SHEET}Total,,2000")
    lines = [" ".join(line.split()) for line in forlorn("roster army.csv").out.splitlines()]
    assert lines[0] == "army: 3 units, 1,485 points"
    assert "Titan Heavy Support 1200 1 - 14/13/12 yes" in lines
    assert lines[-1].startswith("The list says 2,000 points")


def test_a_bad_list_is_one_message(forlorn):
    Path("army.ros").write_text(XML[:300])
    outcome = forlorn("roster army.ros --json")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.startswith("army.ros cannot be read. It is cut short.")


def test_a_roster_is_described_and_answered(forlorn):
    forlorn("new m.forlorn --players A,B --rules missions")
    prompt = forlorn("prompts m.forlorn --umpire --json").json()[0]
    [field] = prompt["legal"]["fields"]
    assert (field["kind"], field["columns"][2]["key"]) == ("table", "points")
    assert '"points"  Points: 0 to 100000; required' in forlorn("prompts m.forlorn --umpire").out
    answer = json.dumps({field["key"]: [{"name": "Rangers", "points": 90}]})
    assert "1 unit, 90 points" in forlorn(f"answer m.forlorn {prompt['id']}", answer).out
