import pytest

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.errors import Refusal
from forlorn.rules import reports
from forlorn.rules.games.locations.places import LOCATION_RULES
from tests.rules.games.locations.war import War

TANK, RECYCLING = "An extra tank at Vosch", "Manufactorum Complex at Vosch"


@pytest.mark.parametrize(
    "table", LOCATION_RULES.shipped().tables.values(), ids=lambda table: table.title
)
def test_every_table_covers_every_result_that_it_can_roll(table):
    dice, sides = parse_dice(table.dice)
    covered = []
    for span, _ in table.spans():
        low, _, high = span.partition("–")
        covered += range(int(low), int(high or low) + 1)
    assert covered == list(range(dice, dice * sides + 1))


@pytest.mark.parametrize(
    ("place", "rules"),
    [
        ("Drakkas", ["Seas of Fog", "Capital city"]),
        ("Palo", ["Grasping Mire", "No firm landing", "Marsh"]),
        ("Drada", ["Seas of Fog", "Armoury"]),
        ("Vosch", ["Rad Wastes", "Heat blasts", "Blast profile", "Manufactorum"]),
        ("Cotann", ["Frozen Wasteland", "Spaceport"]),
    ],
)
def test_a_sheet_has_its_locations_traits_and_terrain(place, rules):
    war = War()
    assert list(war.ground(war.arrange(place))) == rules


def test_the_tank_goes_by_the_start_of_the_turn_and_recycling_by_the_lead_when_arranged():
    war = War()
    early = war.arrange("Vosch")
    war.fight("Vosch", "Ann")
    assert war.benefits(early) == {}
    assert war.benefits(war.arrange("Vosch")) == {"Ann": [RECYCLING]}
    war.next_turn([6, 1], battle_1="void", battle_3="void")
    assert war.benefits(war.arrange("Vosch", first="p3")) == {"Cat": [TANK, RECYCLING]}
    war.fight("Vosch", "Bob")
    assert war.benefits(war.arrange("Vosch")) == {"Ann": [TANK]}
    war.fight("Vosch", "Bob")
    assert war.benefits(war.arrange("Vosch")) == {"Ann": [TANK], "Bob": [RECYCLING]}
    assert war.benefits(war.arrange("Palo")) == {}


def test_cotanns_deep_strike_goes_by_the_lead_when_arranged_and_a_tie_gives_it_to_nobody():
    war = War()
    war.fight("Cotann", "Bob")
    led = war.arrange("Cotann")
    war.fight("Cotann", "Ann")
    assert war.benefits(led) == {"Bob": ["Planetary Spaceport at Cotann"]}
    assert war.benefits(war.arrange("Cotann")) == {}


@pytest.mark.parametrize(
    ("terms", "in_effect"),
    [
        ({"false_fire": "yes"}, True),
        ({"false_fire": "no"}, False),
        ({"dice": [4]}, True),
        ({"dice": [3]}, False),
    ],
)
def test_false_fire_is_agreed_or_on_a_4(terms, in_effect):
    war = War()
    assert ("False fire" in war.ground(war.arrange("Drakkas", **terms))) == in_effect


def test_the_ruined_city_is_offered_after_three_battles_at_drakkas():
    war, offer = War(), "Leave Drakkas in ruins?"
    war.fight("Drakkas", "Ann", "draw")
    war.fight("Palo", "Ann")
    war.arrange("Drakkas")
    war.next_turn([6, 1], battle_4="attacker")
    assert offer not in war.titles()
    war.fight("Drakkas", "Bob")
    before = war.arrange("Drakkas")
    war.answer(offer, ruined_city="Rubble everywhere.")
    assert offer not in war.titles() and "Ruined city" not in war.ground(before)
    assert war.ground(war.arrange("Drakkas"))["Ruined city"] == "Rubble everywhere."


def test_the_organiser_writes_the_blast_and_may_change_it():
    war = War()
    number = war.arrange("Vosch")
    assert war.ground(number)["Blast profile"] == "Strength 7, AP 3."
    war.answer("Change your own rules", blast="")
    assert "yet to write" in war.ground(number)["Blast profile"]


def test_turn_1s_leader_attacks_underground_whatever_happens_in_turn_2():
    war = War()
    war.fight("Drada", "Bob")
    war.next_turn()
    war.fight("Drada", "Ann", "Ann")
    number = war.arrange("Drada", attacker="first")
    assert war.battle(number).sides == ("p2", "p1")
    rules = ["Burned Bridges", "Bitter Flight", "Paragon of their Legion", "Caverns"]
    assert list(war.ground(number)) == rules
    assert [roll.title for roll in war.sheet(number).rolls] == [
        *("Powers and traits", "First group", "The defender", "Second group"),
        *("Deploy another unit", "First turn", "Seize the initiative"),
    ]


def test_a_tie_at_drada_is_rolled_off_until_it_is_broken():
    war = War()
    war.fight("Drada", "Ann", "Bob")
    war.next_turn(dice=[3, 3, 2, 5])
    assert war.battle(war.arrange("Drada")).attacker == "p2"


@pytest.mark.parametrize(("agreed", "share"), [(1500, "1,000"), (2000, "1,333"), (3000, "2,000")])
def test_the_defender_has_two_thirds_rounded_down(agreed, share):
    war = War()
    war.next_turn(dice=[6, 1])
    armies = war.sheet(war.arrange("Drada", points=agreed)).armies
    assert [a.sections[0].notes[0].aside for a in armies] == [f"{agreed:,} pts", f"{share} pts"]
    card = reports.briefing(war.campaign.view("p2")).battles[0]
    assert card.size == f"your {share} pts to their {agreed:,}"


@pytest.mark.parametrize("points", [1499, 3001])
def test_the_attacker_has_1500_to_3000_points(points):
    war = War()
    war.next_turn(dice=[6, 1])
    with pytest.raises(Refusal, match="1,500 to 3,000"):
        war.arrange("Drada", points=points)


def test_the_armorium_goes_by_turn_2_alone():
    war = War()
    war.fight("Drada", "Ann", "Ann")
    war.next_turn()
    war.fight("Drada", "Bob")
    war.next_turn(armorium="Twin-linked bolters.")
    number = war.arrange("Drada")
    assert war.leader("Drada") == "Loyalists"
    assert war.benefits(number) == {"Bob": ["The Armorium at Drada"]}
    assert war.ground(number)["The Armorium"] == "Twin-linked bolters."
    assert "Seas of Fog" in war.ground(number)


def test_nobody_has_the_armorium_if_turn_2_was_tied():
    war = War()
    war.fight("Drada", "Ann")
    war.next_turn()
    war.fight("Drada", "Ann", "Bob")
    war.next_turn()
    number = war.arrange("Drada")
    assert war.benefits(number) == {} and "The Armorium" not in war.ground(number)


def test_a_battle_that_is_carried_into_turn_2_stays_on_the_surface():
    war = War()
    war.arrange("Drada")
    war.next_turn([6, 1], battle_1="carry")
    assert "Seas of Fog" in war.ground(1)
