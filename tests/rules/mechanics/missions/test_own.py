"""A club's own missions, its changes to the shipped ones, and its pool."""

import re
import tomllib
from collections import Counter
from itertools import product

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.rules.catalogue import rule_set
from forlorn.rules.mechanics.missions import checking
from forlorn.rules.mechanics.missions.lots import draw
from forlorn.rules.mechanics.missions.scenario import plain, shelves
from forlorn.rules.tools.house_rules.choices import HouseRules
from forlorn.rules.tools.house_rules.files import read_rules, rules_text
from tests import ROOT

EXAMPLE = re.search("```toml\n(.*?)```", (ROOT / "docs/missions.md").read_text("utf-8"), re.S)[1]
OURS = tomllib.loads(EXAMPLE)["house"]["missions"]
BRIDGE = OURS["bridge"]
DRAWN = BRIDGE["diagrams"]["2"]
NO_PACK = {str(number): {"in_pool": False} for number in range(1, 19)}


def checked(missions, rules="missions"):
    return HouseRules(house={"missions": missions}).checked(rule_set(rules)).house["missions"]


@pytest.mark.parametrize("rules", ["forlorn", "locations"])
def test_every_shipped_mission_passes_the_checks_that_a_change_to_it_would_meet(rules):
    every = shelves(rule_set(rules))
    for shelf in every:
        for id, mission in shelf.missions.items():
            assert checking.check_one(every, id, plain(mission)) == {}


def test_a_rules_file_carries_them_there_and_back(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(EXAMPLE, "utf-8")
    rules, chosen = read_rules(path, rule_set)
    assert chosen.house["missions"] == OURS
    path.write_text(rules_text(rules, chosen), "utf-8")
    assert read_rules(path, rule_set)[1] == chosen


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"round": 4}, "no key “round”. Did you mean “rounds”"),
        ({"rounds": "4"}, "rounds: give a whole number"),
        ({"rounds": 21}, "Rounds: give 1 to 20"),
        ({"name": "x" * 61}, "at most 60 characters"),
        ({"name": "The\u202eBridge"}, "control characters"),
        ({"sides": [3]}, "can be for 2 players"),
        ({"scoring": []}, "at least one way to score"),
        ({"scoring": [{"text": "Kills"}]}, "scoring 1: the key “points” is missing"),
        ({"scoring": [{"text": "Kills", "points": 1, "when": "turn"}]}, "“turn” is not one of"),
        ({"scoring": [{"text": "Kills", "points": 1}] * 21}, "20 is the most"),
        ({"markers": "lots"}, "a roll such as D3"),
        ({"diagrams": DRAWN}, "under its number of players"),
        ({"diagrams": {"3": DRAWN}}, "a diagram for 3 players"),
        ({"diagrams": {"2": DRAWN | {"markers": []}}}, "no marker “X”"),
        ({"diagrams": {"2": DRAWN | {"length": 60}}}, "zone 2: 72, 0 is off the table"),
        ({"diagrams": {"2": DRAWN | {"markers": [{"at": [float("nan"), 1]}]}}}, "off the table"),
        ({"diagrams": {"2": DRAWN | {"markers": [{"at": [1.3, 1]}]}}}, "whole or half inches"),
        (
            {
                "diagrams": {
                    "2": DRAWN
                    | {"zones": [{"label": "A", "corners": [[0, 0], [9, 9], [9, 0], [0, 9]]}]}
                }
            },
            "its edges cross",
        ),
        (
            {
                "events": [
                    {"table": {"title": "Fog", "dice": "D6", "rows": [{"up_to": 5, "text": "No"}]}}
                ]
            },
            "has to reach 6",
        ),
    ],
)
def test_a_mistake_is_named(change, message):
    with pytest.raises(Refusal, match=message):
        checked({"bridge": BRIDGE | change})


@pytest.mark.parametrize(
    ("rules", "missions", "message"),
    [
        ("missions", NO_PACK, "the pool is empty"),
        ("flags", NO_PACK, "no mission for 2 players"),
        ("missions", {"19": {"rounds": 3}}, "no shipped mission has this id"),
        ("missions", {"roll": BRIDGE}, "is not roll or none"),
        ("missions", {"a": BRIDGE, "b": BRIDGE}, "two missions are called"),
        ("missions", {f"m{n}": BRIDGE for n in range(51)}, "at most 50"),
        ("missions", {"3": {"markers": "4"}}, "says “6 markers in all”, so change both"),
        ("locations", {"Palo": {"rounds": 3}}, "cannot be set"),
        ("treachery", {"bridge": BRIDGE}, "can be for 3 or 4 players"),
    ],
)
def test_a_set_of_missions_that_cannot_be_played_is_refused(rules, missions, message):
    with pytest.raises(Refusal, match=message):
        checked(missions, rules)


@pytest.mark.parametrize("missions", [2, 5, 6, 7, 19, 36, 37, 71])
def test_every_mission_in_a_pool_has_as_many_throws_and_the_key_tells_the_truth(missions):
    class Again(Exception):
        pass

    class Cup:
        def throw(self, audience, dice, purpose, *, by, subject, key):
            self.dice, self.key = int(dice[0]), key
            if not self.throws:
                raise Again
            return self.throws.pop()

    cup, names, drawn = Cup(), [f"M{n}" for n in range(missions)], Counter()
    cup.throws = []
    with pytest.raises(Again):
        draw(cup, names, "", "")
    for faces in product(range(1, 7), repeat=cup.dice):
        cup.throws = [faces]
        try:
            name = names[draw(cup, names, "", "")]
            drawn[name] += 1
        except Again:
            name = "Throw again"
        ends = tuple(map(int, re.findall("[1-6]", {x: span for span, x in cup.key}[name])))
        assert ends[: cup.dice] <= faces <= ends[-cup.dice :]
    assert set(drawn) == set(names)
    assert len(set(drawn.values())) == 1
