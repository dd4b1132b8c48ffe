from tests.rules.table import Army, stage


def consequences(table, kind, path):
    notes = table.prompt(f"Move your {kind.title()}", "Ann").preview(path.split())
    return {note.title: note.text for note in notes}


def test_an_invasion_is_shown_with_its_support_bonus_and_stakes_before_it_is_confirmed():
    table = stage(Army("A1", combat="A1", occupation="A1"), Army("A2", occupation="A2"))
    assert consequences(table, "combat", "A2") == {
        "Attack Bob": "At A2, against their Occupation.",
        "Stacking": "Occupation can add 350 pts.",
        "This is your challenge": "You make no other this turn.",
        "+1 to seize the initiative": "+1 for 1 flag touching A2",
        "If you win": "You score 1 VP and take A2. They retreat.",
        "If you lose": "They score 1 VP. You retreat.",
    }


def test_an_unopposed_move_says_what_it_scouts_explores_or_takes():
    table = stage(Army("A1", combat="A1", recon="A1"), Army("A3 B1"))
    assert list(consequences(table, "recon", "A2 A3")) == [
        "Scouts A3",
        "Out of supply there",
        "Explores A2 on the way",
    ]
    assert list(consequences(table, "combat", "B1")) == ["Takes B1 from Bob"]


def test_joining_a_detachment_that_was_there_first_is_a_defence():
    table = stage(Army("A1", combat="A1", recon="A1"), Army("A3", recon="A3"))
    table.move("Ann", "recon", "A2")
    table.move("Bob", "recon", "A2")
    assert "Defend against Bob" in consequences(table, "combat", "A2")
    table.move("Ann", "combat", "A2")
    assert table.fixtures() == ["Raid at A2: Bob v Ann"]


def test_a_raider_is_warned_of_the_roll_to_get_away():
    table = stage(Army("A1", recon="A1"), Army("A2", occupation="A2"))
    assert "annihilated on a D6 roll of 1" in consequences(table, "recon", "A2")["If you lose"]
