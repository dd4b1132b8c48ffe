import json

import pytest

from forlorn.rules import reports
from tests.rules.table import Army, stage


@pytest.fixture
def table():
    """Ann invades A2 with support, and Cat challenges Bob for K1."""
    ann = Army("A1 B1", combat="A1", occupation="A1", lost={"combat": 50})
    bob = Army("A2 A3 K1", combat="K1", occupation="A2")
    table = stage(ann, bob, Army("K3", "K3"), features={"spaceport": "K3"})
    table.move("Ann", "combat", "A2")
    table.challenge("Cat", "K1")
    table.stack("Ann", "occupation")
    return table


def test_a_sheet_says_what_each_result_does(table):
    assert [note.text for note in table.sheet(1).stakes.notes] == [
        "1 VP to Ann; Ann takes A2; Bob retreats.",
        "1 VP to Bob; Ann retreats.",
        "Ann steps back.",
    ]
    assert [note.text for note in table.sheet(2).stakes.notes] == [
        "1 VP to Cat; K1 is disrupted, and Cat may place a flag.",
        "1 VP to Bob; Bob may place a flag.",
        "Nothing changes.",
    ]


def test_a_sheet_names_each_sides_scoring_units(table):
    assert [army.sections[0].notes[0].text for army in table.sheet(1).armies] == [
        "Scoring units: Troops and Elites.",
        "Scoring units: Troops and Heavy Support.",
    ]


def test_a_sheet_has_a_box_for_each_loss_that_will_be_asked(table):
    keys = ["winner", "attacker_losses", "attacker_support_losses", "defender_losses", "report"]
    assert [field.key for field in table.sheet(1).result] == keys
    assert [field.key for field in table.prompt("Battle 1").fields] == keys


def test_a_briefing_has_a_card_for_each_of_its_players_battles(table):
    assert [(card.title, card.size) for card in table.briefing("Bob").battles] == [
        ("Defend A2, Forlorn", "700 against 750 pts"),
        ("Defend K1, Kronos", "800 against 800 pts"),
    ]
    assert "750" not in repr(table.briefing("Cat"))


def test_a_briefing_lists_forces_and_legal_targets(table):
    briefing = table.briefing("Ann")
    assert [note.text for note in briefing.forces.notes[:2]] == [
        "Combat · Out of supply · 50 pts short · Battle 1",
        "Occupation · In supply · Stacks in battle 1",
    ]
    targets = next(section for section in briefing.sections if section.title == "Legal targets")
    assert [(note.title, note.text) for note in targets.notes] == [
        ("Bob", "To take: A2 (+1). To disrupt: A3.")
    ]


def test_the_status_is_json_with_finished_battles_and_ledgers_that_add_up(table):
    table.result(1, "Ann")
    table.end_turn()
    status = json.loads(json.dumps(reports.status(table.view())))
    assert (status["turn"], status["turns"], status["phase"]) == (2, 6, "attendance")
    assert [(b["kind"], b["territory"], b["winner"], b["result"]) for b in status["battles"]] == [
        ("invasion", "A2", "Ann", "played"),
        ("challenge", "K1", None, "void"),
    ]
    assert [(p["name"], p["rank"], p["flags"], p["totals"]) for p in status["players"]] == [
        ("Ann", 1, 3, {"vp": 4, "rp": 2}),
        ("Bob", 2, 2, {"vp": 2, "rp": 3}),
        ("Cat", 3, 1, {"vp": 1, "rp": 1}),
    ]
    assert [x["amount"] for x in status["ledger"] if x["player"] == "Ann"] == [2, 3, 1]
    assert {each["points"] for each in status["detachments"]} == {None}


def test_the_recap_tells_the_public_news(table):
    table.result(1, "Ann")
    table.end_turn()
    news = [note.title for part in reports.recap(table.view()).sections for note in part.notes]
    assert "Ann captured A2 from Bob." in news
