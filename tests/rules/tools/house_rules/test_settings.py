"""Numbers and wordings, in rule data that is made up for the purpose."""

from dataclasses import replace
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from forlorn import resources
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.modules import Data, Module
from forlorn.campaign.players import Entrant
from forlorn.map.model import NO_MAP
from forlorn.rules.tools.house_rules import change
from forlorn.rules.tools.house_rules.choices import in_force
from forlorn.rules.tools.house_rules.files import read_rules, rules_text
from forlorn.rules.tools.house_rules.settings import settings
from tests.campaign.toy import TOY
from tests.rules.table import refused

TOML = """
original = 5
[feast]
title = "The feast"
house = true
icon = "food-drumstick"
fewest = 2
most = 8
bill = "D6"
toast = "To {name}!"
courses = [{ id = "soup", name = "Hot soup", bonus_vp = 1 }]
"""


class Course(Struct):
    id: str
    name: str
    bonus_vp: int


class Feast(Struct):
    title: str
    icon: str
    fewest: Annotated[int, Meta(ge=1, le=9, title="Fewest guests")]
    most: int
    bill: str
    toast: str
    courses: tuple[Course, ...]
    house: bool = False

    def __post_init__(self):
        if self.fewest > self.most:
            raise ValueError("the fewest guests cannot be more than the most.")


class FeastRules(Struct):
    original: int
    feast: Feast


FEAST_RULES = Data("feasts", FeastRules)
RULES = replace(TOY, modules=(*TOY.modules, Module(data=[FEAST_RULES]), change.module))


@pytest.fixture
def game(tmp_path, monkeypatch):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "feasts.toml").write_text(TOML)
    monkeypatch.setattr(resources, "FOLDER", tmp_path)
    entrants = [Entrant("Ann"), Entrant("Bo")]
    return Campaign.found(Founding(name="Test", rules=RULES, map=NO_MAP, entrants=entrants))


def set_house(game, key, value):
    game.act("house.change", {"house": {f"feasts.feast.{key}": value}})


def test_only_the_numbers_and_wordings_of_a_house_rule_are_offered(game):
    assert [(", ".join(each.names), each.kind) for each in settings(RULES).values()] == [
        ("Fewest guests", "number"),
        ("Most", "number"),
        ("Bill", "dice"),
        ("Toast", "wording"),
        ("Courses, Hot soup, Name", "wording"),
        ("Courses, Hot soup, Bonus VP", "number"),
        ("", "own"),  # its missions
    ]


def test_the_rule_reads_what_was_set(game):
    for key, value in {"courses.soup.bonus_vp": 3, "bill": "2d6", "toast": "Hail {name}"}.items():
        set_house(game, key, value)
    feast = FEAST_RULES(game.view()).feast
    assert (feast.courses[0].bonus_vp, feast.bill, feast.toast) == (3, "2D6", "Hail {name}")


def test_they_come_back_from_a_file(game, tmp_path):
    set_house(game, "courses.soup.name", 'Cold "soup"')
    (tmp_path / "r.toml").write_text(rules_text(RULES, in_force(game.view())))
    assert read_rules(tmp_path / "r.toml", lambda _: RULES)[1] == in_force(game.view())


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("fewest", 0, "The feast, Fewest guests: give a whole number from 1 to 9"),
        ("fewest", True, "give a whole number"),
        ("fewest", 9, "The feast: the fewest guests cannot be more than the most"),
        ("bill", "lots", "The feast, Bill: “lots” is not a roll"),
        ("toast", "", "The feast, Toast: it needs some words"),
        ("toast", "To {name.__class__}", "braces can hold only"),
        ("toast", "To {name", "braces can hold only"),
        ("icon", "skull", "no house rule called"),
    ],
)
def test_a_bad_value_is_refused(game, key, value, message):
    with refused(message):
        set_house(game, key, value)
