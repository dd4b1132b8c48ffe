import re

import pytest

from forlorn.rules.catalogue import RULE_SETS, rule_set
from forlorn.rules.tools.house_rules.choices import HouseRules, usual
from forlorn.rules.tools.house_rules.files import read_rules, rules_text
from tests.rules.table import refused

START = 'format = "forlorn-rules"\nversion = 2\nrules = "forlorn"\n'
HAZARDS = """[house.detachments.hazards]
dice = "{}"
rows = [{{ up_to = 3, text = "Mud", effect = "{}" }}]
"""


@pytest.fixture
def read(tmp_path):
    def read(content, *meant_for):
        path = tmp_path / "club.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_rules(path, rule_set, *meant_for)

    return read


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_what_is_written_is_read_back(read, rules):
    chosen = usual(rules) | HouseRules({"dice": "typed"})
    assert read(rules_text(rules, chosen)) == (rules, chosen)


def test_a_file_typed_by_hand_needs_only_the_differences(read):
    text = (
        START + '[options]\nTurns = "8"\ndice = "Typed"\n' + HAZARDS.format("d3", "Broken ground")
    )
    rules, chosen = read(text.replace("\n", "\r\n").encode("utf-8-sig"))
    mud = {"dice": "D3", "rows": [{"up_to": 3, "text": "Mud", "effect": "broken_ground"}]}
    changes = HouseRules({"turns": 8, "dice": "typed"}, {"detachments.hazards": mud})
    assert chosen == usual(rules) | changes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "It is not a rules file"),
        ("turns: 8", "not valid TOML: Expected '=' after a key in a key/value pair (at line 1"),
        (START.encode("utf-16"), "not UTF-8"),
        (START.replace("2", "3"), "version 3, from a newer Forlorn"),
        (START.replace("version = 2\n", ""), "needs the line version = 2"),
        (START.replace('"forlorn"', '"chess"'), "no rule set “chess”"),
        (START.replace('"forlorn"', f'"{"x" * 5000}"'), f"no rule set “{'x' * 80}”"),
        (START + f"[options]\n{'x' * 5000} = 1", f"no option “{'x' * 80}”"),
        (START + "turns = 8", "unknown field `turns`"),
        (START + "[options]\nturns = 0", "turns is a number from 1 to 200"),
        (
            START + "[house.detachments]\ntiniest = 1",
            "no house rule called “detachments.tiniest”",
        ),
        (START + HAZARDS.format("D6", "mines"), "Hazards, row 1: the last row has to reach 6"),
        (START + "a = " + "[" * 5000, "nested too deeply"),
        (START + "#" * 1_000_000, "at most 1 MB"),
    ],
    ids=lambda value: "" if len(value) > 60 or isinstance(value, bytes) else value,
)
def test_a_bad_file_is_refused_with_the_reason(read, content, message):
    with refused(f"club.toml cannot be used. .*{re.escape(message)}"):
        read(content)


def test_a_file_for_another_rule_set_is_refused(read):
    with refused("It is for the rule set Forlorn, not"):
        read(START, rule_set("flags"))
