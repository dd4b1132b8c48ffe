"""Losses that cannot be are put to their player before they apply."""

from tests.rules.random_play.player import everything_shown
from tests.rules.table import Army, refused, stage


def invasion(lost=50, **losses):
    """Ann fields 750 points. Bob could stack, and does not."""
    ann = Army("A1", combat="A1", lost={"combat": lost})
    table = stage(ann, Army("A2 A3", occupation="A2", recon="A3"), Army("C8"))
    table.move("Ann", "combat", "A2")
    table.result(1, "Ann", **losses)
    return table


def test_more_than_was_fielded_is_asked_again_in_private_before_any_result_applies():
    table = invasion(attacker_losses=800)
    asked = table.reach("Check your losses", "Ann")
    assert (asked.seat, table.owner("A2"), table.points("Ann", "combat")) == ("p1", "Bob", 750)
    assert "800 pts cannot be lost of 750" in asked.prompt.text
    for answer, why in (({}, "still needs an answer"), ({"losses": 751}, "from 0 to 750")):
        with refused(why):
            table.answer("Check your losses", "Ann", answer)
    table.answer("Check your losses", "Ann", {"losses": 80})
    table.end_turn()
    assert (table.owner("A2"), table.points("Ann", "combat")) == ("Ann", 670)
    assert "Points lost in battle 1, as checked: Ann 80." in table.log()


def test_stacked_losses_where_nothing_stacked_are_asked_again():
    table = invasion(defender_losses=50, defender_support_losses=100)
    prompt = table.prompt("Check your losses", "Bob")
    assert ("nothing stacked" in prompt.text, prompt.example()) == (True, {"losses": 50})
    table.answer("Check your losses", "Bob", {"losses": 150})
    table.end_turn()
    assert (table.points("Bob", "occupation"), table.points("Bob", "recon")) == (550, 600)


def test_skipping_the_check_annihilates_nobody():
    table = invasion(attacker_losses=800)
    table.end_turn()
    assert (table.where("Ann", "combat"), table.asked("Check your")) == ("A2", ["Ann"])


def test_the_organiser_who_skips_the_check_gives_the_figure():
    table = invasion(attacker_losses=800)
    table.reach("Check your losses", "Ann")
    skip = "desk.skip/detachments.check_losses/p1"
    with refused("still needs an answer"):
        table.campaign.act(skip, {"reason": "Gone home"})
    table.campaign.act(skip, {"reason": "Gone home", "losses": 80})
    table.end_turn()
    assert table.points("Ann", "combat") == 670


def test_all_that_was_fielded_can_be_lost_without_a_question():
    table = invasion(attacker_losses=750)
    table.end_turn()
    assert (table.where("Ann", "combat"), table.asked("Check your")) == (None, [])


def test_a_secret_total_cannot_be_found_by_trying_losses():
    possible, impossible = invasion(25, attacker_losses=775), invasion(50, attacker_losses=775)
    assert everything_shown(possible.campaign, "p3") == everything_shown(impossible.campaign, "p3")
    impossible.close()
    assert impossible.campaign.undoable() is None
