"""Named forces."""

import pytest

from forlorn.campaign.seat import Seat
from forlorn.rules.mechanics.units.forces import NameOwnForces, force_name
from forlorn.rules.reports.army import army_page
from tests.campaign.order_text.test_loading import given, load, sitting
from tests.rules.custom.test_armies import clash, war
from tests.rules.table import refused


def name(campaign, player="p1", **names):
    seat = Seat(campaign, player)
    seat.run_errand(seat.errand(NameOwnForces).id, names)


@pytest.mark.parametrize("word", ["combat", "Night Ravens", "the night ravens"])
def test_a_name_is_used_in_the_plan_and_typed_orders_take_it_or_the_usual_word(word):
    campaign = sitting()
    name(campaign, name_1="The Night Ravens")
    plan = load(campaign, f"{word}: A2 > A3\nsupply: reinforce {word} 100")
    assert given(plan)["combat"] == (["A3"],) and given(plan)["supply"][0]["reinforce_1"] == 100
    move = plan.order("combat")
    assert (move.prompt.title, move.summary[:12]) == ("Move your Night Ravens", "Night Ravens")


@pytest.mark.parametrize("taken", ["RECON", "recon force", "Reconnaissance Force", "Owls"])
def test_a_name_cannot_send_an_order_to_another_force(taken):
    campaign = sitting()
    with refused("would be taken for"):
        name(campaign, name_1=taken, name_2="Owls")


def test_an_empty_name_is_the_usual_one():
    campaign = sitting()
    campaign.act("forces.name/p1", {"name_1": ""})
    assert force_name(campaign.view(), "p1/1") == "Combat Force"


def test_a_clubs_army_has_a_name_and_a_history():
    field = war()
    name(field.campaign, "p2", name_1="Host of Dawn")
    clash(field, "Bob")
    [force] = army_page(field.umpire, "p2").forces
    assert (force.card.name, [each.words for each in force.battles]) == (
        "Host of Dawn",
        ["Beat Ann"],
    )
    assert "Bob renamed their Army 1: it is “Host of Dawn”." in field.log()
