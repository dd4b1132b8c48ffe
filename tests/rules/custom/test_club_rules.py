"""Rules that many clubs have: supply, sieges, ladders, secret aims, streaks and underdogs."""

import re

import pytest

from forlorn.rules.custom.checks.review import problems
from forlorn.rules.reports.briefing import slip
from tests.rules.custom.club import definition, start
from tests.rules.custom.test_conquest import war
from tests.rules.custom.test_manual import GUIDE
from tests.rules.custom.test_sentences import GOLD, gain, rule
from tests.rules.table import refused


def recipe(words):
    [text] = [x for x in re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL) if words in x]
    return text


NAMES = """
currencies.gold.name = "Gold"
currencies.vp.name = "VP"
tiles.capital.name = "Capital"
tiles.ruin.name = "Ruin"
"""


@pytest.mark.parametrize(("held", "gold"), [("B1 C1", 2), ("B1 D1", 1), ("D1", 0)])
def test_ground_that_is_cut_off_from_home_pays_nothing(held, gold):
    mines = 'tiles.mine = { name = "Mine", income = { gold = 1 } }\n'
    club = start('calendar.phases = [{ does = "income" }]' + NAMES + mines + recipe("Stout"))
    club.hold("Ann", held, "mine")
    club.end_turn()
    assert club.total("Ann", "gold") == gold


def test_other_ground_can_supply_and_the_far_side_of_the_border_is_in_reach():
    club = start(
        NAMES + 'figures.cut.name = "Cut"\n[[modifiers]]\nname = "Cut"\nto = "cut"\nadd = 1\n'
        'while = [{ is = "cut_off", of = "ruin" }]'
    )
    assert [club.figure("Ann", "cut", here=id) for id in ("A1", "B1", "C1")] == [0, 0, 1]
    club.hold("Ann", "D1", "ruin")
    assert club.figure("Ann", "cut", here="C1") == 0


def test_a_siege_takes_two_wins_and_the_relic_goes_to_the_victor():
    club = war(NAMES + recipe("Stout"))
    club.lay("C1", "capital")
    club.lay("B1", "ruin")
    club.hold("Bob", "B1")
    holders = []
    for target, winner in (("B1", "Ann"), ("C1", "Ann"), ("C1", "Bob"), ("C1", "Ann")):
        club.challenge("Ann", target)
        club.result(1, winner)
        club.end_turn()
        holders.append(club.owner("C1"))
    assert holders == ["Bob", "Bob", "Bob", "Ann"]
    assert re.findall(r"relic now applies to (\w+)", club.log()) == ["Ann", "Bob", "Ann"]


def test_a_ladder_is_climbed_two_rungs_at_most():
    club = war('battles.stake = "none"\n' + recipe("Seeding"), players=4)
    with refused("One or two rungs up"):
        club.answer("Make a challenge", "Ann", "p4")
    club.answer("Make a challenge", "Ann", "p3")
    club.result(1, "Ann")
    club.end_turn()
    assert [club.total(name, "rung") for name in ("Ann", "Bob", "Cat", "Dan")] == [3, 2, 1, 4]


def test_a_secret_aim_is_dealt_in_private_and_pays_at_the_end():
    club = start(NAMES + "end.turns = 1\n" + recipe("Miser"))
    club.roll("Your ambition", 1)
    club.roll("Your ambition", 2)
    assert "Miser" in club.log("Ann") and "End with 20 gold" in repr(slip(club.view("Ann")))
    assert "Miser" not in club.log() + club.log("Bob") + repr(slip(club.view("Bob")))
    club.give("Ann", gold=20)
    club.give("Bob", gold=20)
    club.end_turn()
    assert (club.total("Ann", "vp"), club.total("Bob", "vp")) == (5, 0)
    assert "The secret ambition of Bob was Tyrant" in club.log()


def test_a_secret_aim_that_is_picked_is_asked_in_private():
    club = start(NAMES + recipe("Miser").replace("dealt = true, ", ""))
    assert club.reach("Choose your ambition", "Ann").step.private
    club.answer("Choose your ambition", "Ann", "tyrant")
    assert "Tyrant" in club.log("Ann") and "Tyrant" not in club.log("Bob")


def test_a_secrets_reminder_is_on_its_owners_slip_and_not_the_battles_sheet():
    spy = 'name = "Spy", on = "player", choice = "role", secret = true, reminder = "Peek."'
    club = war(f"states.spy = {{ {spy} }}")
    club.answer("Choose your role", "Ann", "spy")
    club.answer("Choose your role", "Bob", "spy")
    club.challenge("Ann", "C1")
    club.run_to("battles")
    assert "Peek." in repr(slip(club.view("Ann")))
    assert "Peek." not in repr(club.battle(1)) + repr(club.sheet(1))


def test_a_secret_cannot_change_what_everyone_sees():
    bonus = 'name = "X"\nto = "score"\nadd = 1\nwhile = [{ is = "state", state = "miser" }]'
    mistakes = problems(definition(f"{NAMES}{recipe('Miser')}[[modifiers]]\n{bonus}"))
    [found] = [each for each in mistakes if each.blocks]
    assert "would give away who has “Miser”" in found.text


@pytest.mark.parametrize(
    ("limit", "ann", "bob"),
    [
        ("no_limit", 4, 2),
        ("once_each", 1, 1),
        ("once_each_a_turn", 2, 2),
        ("once_in_all", 1, 0),
        ("once_in_all_a_turn", 2, 0),
    ],
)
def test_a_rules_limit(limit, ann, bob):
    club = start(GOLD + rule(gain(1), more=f'for_each = "mine"\nlimit = "{limit}"'))
    club.hold("Ann", "B1 C1", "mine")
    club.hold("Bob", "D1", "mine")
    club.skip_to(3)
    assert (club.total("Ann", "gold"), club.total("Bob", "gold")) == (ann, bob)


def test_a_d66_is_tens_and_units():
    rows = '{ name = "Low", rolls = [11, 36] }, { name = "High", rolls = [41, 66] }'
    text = f"""calendar.phases = [{{ does = "events" }}]
    tables.hurt = {{ name = "Injury", dice = "D66", rows = [{rows}] }}
    who_acts.order = [{{ by = {{ count = "territories" }}, first = "most" }}]"""
    assert problems(definition(text)) == []
    club = start(text)
    club.hold("Ann", "B1")
    club.roll("Injury", 4, 1)
    assert "Ann rolled 41: High" in club.log()


@pytest.mark.parametrize(("faces", "gold"), [((2, 2, 5), 0), ((2, 2, 2), 1)])
def test_a_triple(faces, gold):
    then = """{ do = "roll", dice = "3D6" },
    { do = "gain", currency = "gold", if = [{ is = "double", alike = 3 }] }"""
    club = start(GOLD + rule(then))
    club.roll("Rule", *faces)
    assert club.total("Ann", "gold") == gold


def test_lots_are_drawn_for_a_player():
    then = """{ do = "choose_player", among = "everyone", how = "at_random" },
    { do = "gain", currency = "gold", who = "chosen" }"""
    club = start(GOLD + rule(then))
    club.roll("Rule", 2)
    assert (club.total("Ann", "gold"), club.total("Bob", "gold")) == (0, 1)


def test_a_bounty_is_paid_for_beating_the_leader():
    place = '{ count = "place", of = { count = "territories" }, whose = "opponent" }'
    more = f'if = [{{ is = "amount", of = {place}, at_most = 1 }}]'
    club = war(GOLD + rule(gain(1), "battle_ends", more))
    club.challenge("Ann", "C1")
    club.result(1, "draw")
    club.end_turn()
    assert (club.total("Ann", "gold"), club.total("Bob", "gold")) == (1, 0)


def test_the_underdogs_sheet_says_how_much():
    gap = '{ count = "behind", of = { count = "territories" }, whom = "opponent", each = 3 }'
    then = f'{{ do = "remind", to = "next_battle", text = "Extra experience.", amount = {gap} }}'
    club = war(rule(then, "battle_arranged"))
    club.challenge("Ann", "C1")
    club.run_to("battles")
    assert "Extra experience: 3." in repr(club.sheet(1))


def test_a_streak_counts_no_game_that_comes_later_in_the_turn():
    streak = '{ count = "battles", outcome = "won", during = "in_a_row" }'
    club = war(GOLD + rule(gain(streak), "battle_won"))
    club.challenge("Ann", "C1")
    club.challenge("Bob", "B1")
    club.result(1, "Ann")
    club.result(2, "Ann")
    club.end_turn()
    assert club.total("Ann", "gold") == 1 + 2
