import re
from contextlib import suppress
from copy import deepcopy

import pytest

from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.ruleset import shipped_data
from forlorn.map.files import read_map
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.scouting.exploration import Survey
from forlorn.rules.tools.house_rules.change import CHANGE_RULES
from forlorn.rules.tools.house_rules.choices import in_force, usual
from forlorn.rules.tools.house_rules.settings import settings
from tests.rules.random_play.player import at_each_prompt, every_rule_set, random_campaign
from tests.rules.table import Army, found, refused, stage

RICH = {"dice": "D6", "rows": [{"up_to": 6, "text": "gold", "effect": "resource", "amount": 9}]}


@pytest.fixture
def table():
    return stage(Army("A1", combat="A1"), Army("C8", combat="C8"))


def change(table, options=None, **tables):
    house = {f"detachments.{name}": value for name, value in tables.items()}
    table.campaign.act(CHANGE_RULES.id, {"options": options or {}, "house": house})


def explore(table, territory):
    table.move("Ann", "combat", territory)
    table.roll(f"Explore {territory}", 3)
    table.end_turn()


def test_a_house_table_holds_from_now_on(table):
    explore(table, "A2")  # on the usual table a 3 finds nothing
    change(table, exploration=RICH)
    assert table.log().endswith("Rule change. Exploration: on D6, 1–6 gold.")
    explore(table, "A3")
    assert [table.view().get(Survey, each).resource for each in ("A2", "A3")] == [0, 9]


def test_an_option_holds_from_now_on(table):
    table.end_turn()
    change(table, {"turns": 2})
    assert table.log().endswith("Rule change. Turns in the campaign: 2.")
    table.end_turn()
    assert table.view().clock.finished


def test_the_campaign_cannot_end_in_the_past(table):
    table.end_turn()
    with refused("Turns in the campaign: this is turn 2 already"):
        change(table, {"turns": 1})


def test_a_change_is_kept_in_the_file_and_in_no_other_campaign(tmp_path):
    table = found(2, read_map("forlorn"), dice="app")
    shipped = deepcopy(shipped_data("detachments"))
    table.campaign.save_as(tmp_path / "c.forlorn")
    change(table, exploration=RICH)
    with table.campaign, Campaign.open(tmp_path / "c.forlorn", RULE_SETS) as again:
        assert in_force(again.view()).house["detachments.exploration"] == RICH
        assert faults(again) == []
    assert shipped_data("detachments") == shipped


def test_a_change_can_be_undone(table):
    before = in_force(table.view())
    change(table, {"turns": 9}, exploration=RICH)
    table.campaign.undo()
    assert in_force(table.view()) == before


def rows(*changes):
    return {"dice": "D6", "rows": [{"text": "x", "effect": "nothing", **c} for c in changes]}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (rows({"up_to": 5}), "row 1: the last row has to reach 6"),
        (rows({"up_to": 7}), "row 1: Up to: give a whole number from 1 to 6"),
        (rows({"up_to": 3}, {"up_to": 3}), "row 2: Up to: give a whole number from 4 to 6"),
        (rows({"up_to": 6}, {"up_to": 7}), "row 2: it cannot come up"),
        (rows({"up_to": "6"}), "row 1: Up to: give a whole number"),
        (rows({}), "row 1: Up to: this still needs an answer"),
        (rows({"up_to": 6, "text": " "}), "row 1: Text: say what happens"),
        (rows({"up_to": 6, "effect": "win"}), "row 1: Effect: “win” is not one of this table’s"),
        (rows({"up_to": 6, "amount": 2}), "row 1: Amount: this effect takes none"),
        (rows({"up_to": 6, "effect": "resource", "amount": -1}), "row 1: Amount: give a whole"),
        (rows({"up_to": 6, "colour": "red"}), "row 1: Nothing here is called “colour”"),
        (rows(), "rows: give a list of 1 to 100 rows"),
        ({**RICH, "dice": "six"}, "dice: “six” is not a roll"),
        ({**RICH, "dice": "101D6"}, "dice: One roll has at most 100 dice"),
        ({**RICH, "dice": "2D6"}, "row 1: the last row has to reach 12"),
        ([], "keys: a table has dice and rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_field_and_changes_nothing(table, bad, message):
    before = table.campaign.head, in_force(table.view())
    with refused(re.escape(f"Exploration, {message}")):
        change(table, {"turns": 9}, exploration=bad)
    assert (table.campaign.head, in_force(table.view())) == before


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"options": {"turns": 999}}, "turns is a number from 1 to 200"),
        ({"options": {"speed": 1}}, "no option “speed”"),
        ({"house": {"features.ruins": RICH}}, "no house rule called “features.ruins”"),
        ({"options": []}, "not rules"),
        ({"tables": {}}, "Its keys: options, house"),
    ],
)
def test_any_other_bad_change_is_refused(table, answer, message):
    with refused(message):
        table.campaign.act(CHANGE_RULES.id, answer)


@every_rule_set
def test_the_shipped_rules_pass_their_own_checks(rules):
    assert usual(rules).checked(rules) == usual(rules)
    assert all(body == shipped_data(name) for name, body in usual(rules).data(rules).items())


def extreme(setting, generator):
    match setting.kind:
        case "switch":
            return False
        case "own":
            return {}
        case "number":
            return generator.choice([setting.low, setting.high])
        case "table":
            return {"dice": "2D3", "rows": [generator.choice(setting.usual["rows"]) | {"up_to": 6}]}
    return "3D20" if setting.kind == "dice" else "Something else."


def meddle(campaign, generator):
    rules = campaign.rules
    answers = [CHANGE_RULES.ask(campaign.view()).random(generator)]
    for setting in generator.sample(list(settings(rules).values()), min(3, len(settings(rules)))):
        answers.append({"house": {setting.key: extreme(setting, generator)}})
    for answer in answers:
        with suppress(Refusal):  # while dice are awaited, or if it clashes with another number
            campaign.act(CHANGE_RULES.id, answer)


@every_rule_set
def test_no_change_at_any_moment_leads_to_a_dead_end(rules):
    campaign = random_campaign(rules, 1, players=4, turns=3)
    for generator in at_each_prompt(campaign, 1):
        if generator.random() < 0.15:
            meddle(campaign, generator)
    assert any(entry.step == CHANGE_RULES.id for entry in campaign.journal.entries())
    assert faults(campaign) == []
