import pytest

from forlorn.campaign.seat import Seat
from tests.rules.custom.club import start
from tests.rules.table import refused
from tests.rules.tools.desk.test_amending import amend

WAR = """
calendar.phases = [
  { does = "expansion" }, { does = "challenges" }, { does = "battles" }, { does = "results" },
]
currencies.fame.name = "Fame"
"""
GRADES = """
[results.grades]
narrow = { name = "Narrow", winner = [{ do = "gain", currency = "fame" }] }
crushing.name = "Crushing"
crushing.winner = [{ do = "gain", currency = "fame", amount = 4 }]
crushing.loser = [{ do = "gain", currency = "fame", amount = 2 }]
"""


def war(more="", players=2, **options):
    """In a line of five, Ann holds A1 and B1, and Bob the next three."""
    club = start(WAR + more, players, **options)
    club.hold("Ann", "A1 B1")
    club.hold("Bob", "C1 D1 E1")
    return club


@pytest.mark.parametrize(("winner", "holder"), [("Ann", "Ann"), ("Bob", "Bob"), ("draw", "Bob")])
def test_only_an_attackers_win_takes_the_stake(winner, holder):
    club = war()
    club.challenge("Ann", "C1")
    club.result(1, winner)
    club.end_turn()
    assert (club.owner("C1"), club.owner("B1")) == (holder, "Ann")


@pytest.mark.parametrize(("target", "why"), [("D1", "Out of reach"), ("A1", "yours already")])
def test_a_challenge_is_refused_with_its_reason(target, why):
    with refused(why):
        war().challenge("Ann", target)


def test_nobody_may_challenge_a_player_who_is_away():
    club = war(players=3)
    club.hold("Cat", "A1")
    club.away("Bob")
    with refused("Bob is away"):
        club.challenge("Ann", "C1")


def test_two_who_go_for_one_rivals_territory_share_a_battle_with_its_holder():
    club = war('battles.rival_claims = "battle"', players=3)
    club.hold("Cat", "D1")
    club.challenge("Ann", "C1")
    club.challenge("Cat", "C1")
    roles = [(army.banner.name, army.role) for army in club.sheet(1).armies]
    assert roles == [("Ann", "Attacker"), ("Bob", "Defender"), ("Cat", "Attacker")]
    club.answer("Battle 1", None, {"winner": "side_3"})
    club.end_turn()
    assert club.owner("C1") == "Cat"


def test_a_player_goes_for_one_territory_only_once():
    club = war('battles = { rival_claims = "battle", challenges = 2, reach = "anywhere" }')
    club.challenge("Ann", "C1")
    with refused("gone for it already"):
        club.answer("Make another challenge", "Ann", "C1")


def test_a_grade_has_effects_for_both_sides_and_can_be_amended():
    club = war(GRADES)
    club.challenge("Ann", "C1")
    club.result(1, "Ann", grade="crushing")
    club.end_turn()
    assert (club.total("Ann", "fame"), club.total("Bob", "fame")) == (4, 2)
    amend(club, "Battle 1", {"winner": "defender", "grade": "narrow"}).commit("Mistyped")
    view = club.view()
    assert [view.total(player, "fame") for player in ("p1", "p2")] == [0, 1]


def test_a_forfeit_has_the_first_grade():
    club = war(GRADES)
    club.challenge("Ann", "C1")
    club.close(battle_1="attacker")
    assert (club.total("Ann", "fame"), club.owner("C1")) == (1, "Ann")


def test_a_roll_to_capture_is_on_the_sheet_and_can_fail():
    club = war('results.capture = { dice = "D6", needs = 3 }')
    club.challenge("Ann", "C1")
    assert club.sheet(1).stakes.notes[0].text == club.named("Ann takes <C1> with 3+ on D6.")
    club.result(1, "Ann")
    club.roll(club.named("Roll for <C1>"), 2)
    assert club.owner("C1") == "Bob"


def test_army_size_keeps_to_its_floor_and_cap_and_stands_once_battles_open():
    size = 'base = { count = "territories", each = 500 }, at_least = 1200, at_most = 1400'
    club = war(f"army_size = {{ {size} }}")
    preview = club.prompt("Make a challenge", "Ann").preview("C1")
    assert [note.aside for note in preview if note.aside] == ["1,200 points", "1,400 points"]
    club.challenge("Ann", "C1")
    club.reach("Battle 1")
    club.hold("Ann", "D1")
    assert club.sizes(1) == {"Ann": "1,200 points", "Bob": "1,400 points"}


def test_a_carried_battle_keeps_its_ground_closed_and_then_takes_it():
    club = war()
    club.challenge("Ann", "C1")
    club.close(battle_1="carry")
    club.result(1, "Ann")
    assert club.asked("Make a challenge").count("Ann") == 1
    club.end_turn()
    assert club.owner("C1") == "Ann"


def test_a_sealed_claim_takes_its_fallback_and_no_order_takes_the_best_ground():
    club = start(WAR + 'map.rows = [".@.@."]', orders="sealed")
    club.away()
    ann, bob = Seat(club.campaign, "p1"), Seat(club.campaign, "p2")
    (far_side,) = set(bob.plan().order("expand").prompt.legal) - {"C1"}
    ann.give("expand", "C1")
    bob.give("expand", "C1", [far_side])
    ann.seal()
    bob.seal()
    club.close()
    assert (club.owner("C1"), club.owner(far_side)) == ("Ann", "Bob")
    club.away()
    ann.seal()
    bob.seal()
    club.close()
    assert len(club.flags("Ann").split()) == 3


def test_each_of_two_phases_that_do_the_same_has_its_own_order():
    phases = '[{ does = "expansion" }, { does = "expansion", id = "late" }]'
    club = start(f"calendar.phases = {phases}", orders="sealed")
    club.away()
    assert [each.word for each in Seat(club.campaign, "p1").plan().orders] == [
        "expand",
        "expand_late",
    ]


def test_a_challenge_that_only_a_secret_order_makes_possible_is_not_listed_to_rivals():
    club = start(WAR, orders="sealed", dice="app")
    club.hold("Bob", "C1 D1 E1")
    ann, campaign = Seat(club.campaign, "p1"), club.campaign
    campaign.answer(campaign.prompts()[0].id, {})  # everyone is here
    assert ann.plan().can_seal
    before = [asked.id for asked in campaign.prompts("p2") if "expand" not in asked.id]
    assert not ann.plan().order("challenge")
    ann.give("expand", "B1")
    assert ann.plan().order("challenge")
    assert [asked.id for asked in campaign.prompts("p2") if "expand" not in asked.id] == before
