import pytest

from forlorn.rules import reports
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES
from tests.rules.mechanics import kit
from tests.rules.shipped import FLAGS
from tests.rules.table import Army, refused, stage


def fighting(personal="assassin", campaign="conquer"):
    """Ann attacks Bob, and Cat attacks Ann."""
    ann = Army("A1 A2", personal=personal, campaign=campaign)
    table = stage(ann, Army("A3", vp=1), Army("B1", vp=2), rules=FLAGS)
    table.challenge("Ann", "A3")
    table.challenge("Cat", "A1")
    return table


def secrets(table):
    return reports.status(table.view("Ann"))["players"][0]["secrets"]


@pytest.mark.parametrize(
    ("agenda", "moment", "effects"),
    [
        ("warriors_spirit", "during a melee", ["Eternal Warrior", "Smash", "AP2"]),
        ("bounty_hunter", "challenges", ["cannot refuse", "Feel No Pain (5+)", "Hatred", "D6 VP"]),
        ("traitor", "before you roll to seize", ["seize the initiative without a roll"]),
        ("assassin", "just before the first turn", ["D6 attacks", "Poisoned (2+)", "D6 for their"]),
        ("sly_tactician", "after deployment", ["not moved is Shrouded", "+2"]),
        ("feint", "after all units are set up", ["D3 of your units", "deployment zone"]),
        ("lost_technology", "before anyone deploys", ["6 inches", "Poisoned (3+)", "a 4+"]),
    ],
)
def test_a_personal_agenda_is_on_its_slip_and_is_spent_by_a_result(agenda, moment, effects):
    table = fighting(agenda)
    note = reports.slip(table.view("Ann")).sections[0].notes[0]
    assert all(words in note.text for words in (moment, *effects))
    table.result(1, "draw", attacker_personal_agenda=agenda)
    table.end_turn()
    assert secrets(table) == ["Conquer"]
    assert f"Ann revealed {note.title} in battle 1." in table.log("Cat")
    assert table.vp("Ann") == 2


@pytest.mark.parametrize(
    ("declared", "vp"),
    [
        ({"attacker_personal_agenda": "bounty_hunter", "attacker_bounty": 5}, 5),
        ({"attacker_personal_agenda": "bounty_hunter", "attacker_bounty": 0}, 0),
        ({"attacker_campaign_agenda": "gather_intelligence", "attacker_spies": 3}, 3),
    ],
)
def test_the_bounty_and_the_spies_score_at_scoring_even_after_a_loss(declared, vp):
    table = fighting("bounty_hunter", "gather_intelligence")
    table.result(1, "Bob", **declared)
    table.run_to("expansion")
    assert table.vp("Ann") == 0
    table.end_turn()
    assert table.vp("Ann") == vp + len(table.flags("Ann").split())


def test_the_lost_technology_is_on_every_later_sheet():
    table = fighting("lost_technology")
    table.result(1, "draw", attacker_personal_agenda="lost_technology", attacker_upgrade="rapid")
    table.end_turn()
    for _ in range(2):
        table.challenge("Ann", "A3")
        [note] = table.sheet(1).armies[0].sections[1].notes[1:]
        assert note.text == "One weapon has one more shot or attack."
        table.result(1, "draw")
        table.end_turn()
    assert table.reminders("Ann") == {"Warlord's upgrade": "For good"}


@pytest.mark.parametrize(
    ("declared", "reason"),
    [
        ({"attacker_campaign_agenda": "conquer"}, "Conquer is revealed only at the end of a turn"),
        ({"attacker_personal_agenda": "bounty_hunter", "attacker_bounty": 7}, "0 to 6"),
    ],
)
def test_an_impossible_declaration_is_refused(declared, reason):
    with refused(reason):
        fighting().result(1, "Ann", **declared)


def test_one_agenda_serves_one_battle():
    table = fighting()
    table.result(1, "Ann", attacker_personal_agenda="assassin")
    with refused("revealed their personal agenda in battle 1"):
        table.result(2, "Ann", defender_personal_agenda="assassin")


def test_a_name_that_is_tried_and_changed_tells_nothing():
    logs = set()
    for held in ("assassin", "feint"):
        table = fighting(held)
        table.result(1, "draw", attacker_personal_agenda="assassin")
        prompts = [asked.title for asked in table.campaign.prompts()]
        table.answer("Change battle 1", None, {"attacker_personal_agenda": "none"})
        logs.add((table.log(), *prompts))
    assert len(logs) == 1


@pytest.mark.parametrize(
    ("said", "vp", "sealed"),
    [
        ({}, 2, ["Bounty Hunter", "Conquer"]),
        ({"attacker_personal_agenda": "bounty_hunter", "attacker_bounty": 6}, 8, ["Conquer"]),
    ],
)
def test_a_wrong_name_is_put_to_its_player_in_private(said, vp, sealed):
    table = fighting("bounty_hunter")
    table.result(1, "draw", attacker_personal_agenda="assassin")
    asked = table.reach("Your agenda in battle 1", "Ann")
    assert (asked.seat, "Assassin, which you do not hold" in asked.prompt.text) == ("p1", True)
    table.answer("Your agenda", "Ann", said)
    table.end_turn()
    assert (table.vp("Ann"), secrets(table)) == (vp, sealed)


@pytest.mark.parametrize("change", [{"winner": "unplayed"}, {"attacker_personal_agenda": "none"}])
def test_a_changed_result_leaves_the_agenda_unspent(change):
    table = fighting("bounty_hunter")
    table.result(1, "draw", attacker_personal_agenda="bounty_hunter", attacker_bounty=6)
    table.answer("Change battle 1", None, change)
    table.end_turn()
    assert (table.vp("Ann"), secrets(table)) == (2, ["Bounty Hunter", "Conquer"])


def test_a_battle_sheet_names_no_agenda_but_has_room_for_one():
    sheet, book = fighting().sheet(1), AGENDA_RULES.shipped()
    assert not any(aim.title in repr(sheet) for aim in (book.personal | book.campaign).values())
    assert [box.group for box in sheet.result].count("Agendas revealed") == 1


def test_a_friendly_game_takes_no_agenda():
    table = fighting()
    table.friendly("Ann", "Bob")
    with refused("Nothing here is called"):
        table.answer("Change battle 3", None, {"attacker_personal_agenda": "assassin"})


def test_an_agenda_that_is_put_right_is_spent_in_that_battle():
    table = fighting()
    table.result(1, "Ann", attacker_personal_agenda="feint")
    table.answer("Your agenda", "Ann", {"attacker_personal_agenda": "assassin"})
    table.end_turn()
    assert table.log().count("revealed Assassin in battle 1") == 1


def test_more_spies_than_were_fielded_are_put_to_their_player():
    ann = Army("A1", combat="A1", campaign="gather_intelligence")
    table = kit.stage(ann, Army("A2", combat="A2")).with_roster("Ann")
    table.challenge("Ann", "A2")
    table.result(1, "draw", attacker_campaign_agenda="gather_intelligence", attacker_spies=40)
    with refused("from 0 to 5"):
        table.answer("Your agenda", "Ann", {"attacker_spies": 6})
    table.answer("Your agenda", "Ann", {"attacker_spies": 4})
    table.end_turn()
    assert table.vp("Ann") == 1 + 4
