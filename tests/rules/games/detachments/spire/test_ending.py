"""The Spire is at B5."""

from random import Random

import pytest

from forlorn.campaign import audit
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.map.files import read_map
from forlorn.rules import reports
from forlorn.rules.games.detachments.rule_set import DETACHMENTS
from forlorn.rules.tools.bots.play import play
from tests.rules.ground import all_but
from tests.rules.mechanics.kit import ROSARIUS, WING, landing, siege
from tests.rules.table import Army, refused

BIG = Army("C6 C7 C8")


def final_assault(**options):
    table = siege(Army("B4", combat="B4"), BIG, **options).give("Ann", "combat", WING, ROSARIUS)
    table.move("Ann", "combat", "B5")
    return table


def test_one_detachment_must_hold_both_artefacts_to_enter():
    table = siege(Army("B4", combat="B4", recon="B4"), BIG)
    table.give("Ann", "combat", WING).give("Ann", "recon", ROSARIUS)
    with refused("must hold both artefacts"):
        table.move("Ann", "combat", "B5")


@pytest.mark.parametrize("winner", ["defender", "draw"])
def test_a_failed_assault_sends_both_artefacts_home(winner):
    table = final_assault()
    assert table.fielded(1, "Hox") == [("The garrison", "1,500 pts")]
    table.result(1, winner)
    table.end_turn()
    assert (table.bearer(WING), table.bearer(ROSARIUS)) == (None, None)
    assert (table.where("Ann", "combat"), table.owner("B5"), table.umpire.turn) == ("B4", None, 2)


def test_a_voided_assault_was_never_made():
    table = final_assault()
    table.close(battle_1="void")
    assert (table.bearer(WING), table.where("Ann", "combat")) == (("Ann", "combat"), "B4")


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("escape", ["Ann", "defender"])
def test_the_spire_wins_the_campaign_whatever_the_map_or_the_escape_say(escape, turns):
    table = final_assault(turns=turns)
    table.result(1, "Ann", attacker_losses=800)
    table.close()
    assert (table.sheet(2).title, table.winners()) == ("Escape at B5", [])
    with refused("no next turn|past the last turn"):
        table.close(battle_2="carry")
    table.result(2, escape)
    table.close()
    assert (table.winners(), table.campaign.prompts()) == (["Ann"], [])


def test_at_a_turn_limit_most_territories_wins():
    table = siege(Army("A1 A2", rp=50), BIG, turns=2)
    table.end_turn()
    assert table.winners() == []
    table.end_turn()
    assert table.winners() == ["Bob"]


def test_a_player_with_no_territory_lands_again_but_not_on_a_holder():
    table = siege(Army(), BIG)
    with refused("never claimed"):
        table.answer("Make a new landfall", "Ann", "A4")
    table.answer("Make a new landfall", "Ann", "A1")
    assert table.flags("Ann") == "A1"


def test_with_no_empty_rim_hex_a_player_is_out_and_the_rest_play_on():
    table = siege(Army(combat="B2"), Army(all_but("A1 A4 C4 B5 B2")), Army("A1"))
    table.give("Ann", "combat", WING).end_turn()
    table.end_turn()
    assert (table.where("Ann", "combat"), table.bearer(WING), table.winners()) == (None, None, [])
    assert reports.standings(table.view()).rows[-1].remark == "Out"
    assert "Ann" not in table.asked("")


def test_the_last_player_left_wins():
    table = siege(Army(), Army(all_but("A4 C4 B5"), combat="A1"))
    table.end_turn()
    assert (table.winners(), table.asked("Move")) == (["Bob"], [])


def test_a_campaign_is_played_from_the_rim_to_the_fall_of_the_spire():
    table = landing(4, map=read_map("city"))
    table.enter_roster("Ann")
    table.build("Ann")
    table.end_turn()
    for step in ("D4", "C3", "B2", "B1", "A2", "A3", "A4", "B7", "Spire"):
        table.move("Ann", "combat", step)
        if step in ("B1", "B7", "Spire"):
            table.result(1, "Ann")
            table.casualties(1, "Ann", alpha={"lost": 1})
        if step == "Spire":
            table.result(2, "Ann")
        table.end_turn()
    assert (table.winners(), table.umpire.turn) == (["Ann"], 9)
    assert (table.squad("Ann", "alpha").models, table.squad("Ann", "alpha").service.xp) == (7, 6)
    assert "Spire Frith has fallen to Ann." in table.log("Bob")
    assert audit.faults(table.campaign) == []


def bots_campaign(seed):
    entrants, generator = [Entrant("A"), Entrant("B")], Random(seed)
    founding = Founding(
        name="Bots",
        rules=DETACHMENTS,
        map=read_map("city"),
        entrants=entrants,
        options={"turns": 20},
    )
    campaign = Campaign.found(founding, generator=generator)
    play(campaign, generator, lambda _: False)
    return reports.status(campaign.view())


def test_bots_pursue_the_spire():
    campaigns = map(bots_campaign, range(12))
    status = next(each for each in campaigns if each["battles"][-1]["kind"] == "escape")
    assert status["winners"] == [status["battles"][-1]["attacker"]]


def test_a_latecomer_lands_on_the_rim_and_deploys_in_their_first_supply():
    table = siege(Army("A1"), BIG)
    table.reach("Close the Battles")
    table.campaign.act("desk.join", {"name": "Cat"})
    table.end_turn()
    table.answer("Make a new landfall", "Cat", "C1")
    table.enter_roster("Cat")
    table.build("Cat")
    assert (table.where("Cat", "combat"), table.points("Cat", "combat")) == ("C1", 800)


@pytest.mark.parametrize(("holdings", "left_at"), [("neutral", None), ("frozen", "C8")])
def test_a_player_who_leaves_takes_no_artefact_with_them(holdings, left_at):
    table = siege(Army("A1"), Army("C8", combat="C8"), Army("C1")).give("Bob", "combat", WING)
    table.campaign.act("desk.leave/p2", {"holdings": holdings})
    assert (table.bearer(WING), table.where("Bob", "combat")) == (None, left_at)
