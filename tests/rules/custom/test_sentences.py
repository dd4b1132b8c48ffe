import pytest

from forlorn.rules.custom.schema.fields import MAX_CHAIN, MAX_DEPTH
from tests.rules.custom.club import start
from tests.rules.table import refused

GOLD = """
currencies.gold = { name = "Gold" }
tiles.mine = { name = "Mine", groups = ["works"], numbers = { size = 3 } }
states.marked = { name = "Marked", on = "player" }
"""


def rule(then, when="turn_ends", more="", name="Rule"):
    return f'[[rules]]\nname = "{name}"\nwhen = "{when}"\n{more}\nthen = [{then}]\n'


def gain(amount):
    return f'{{ do = "gain", currency = "gold", amount = {amount} }}'


def with_two_mines(text):
    """Ann holds A1 and mines at B1 and C1. Bob holds E1."""
    club = start(GOLD + text)
    club.hold("Ann", "B1 C1", "mine")
    return club


@pytest.mark.parametrize(
    ("amount", "ann", "bob"),
    [
        ('{ count = "territories" }', 3, 1),
        ('{ count = "territories", of = "works", each = 100, at_most = 150 }', 150, 0),
        ('{ count = "territories", without = "mine", whose = "any" }', 3, 3),
        ('{ count = "territories", number = "size" }', 6, 0),
        ('{ count = "territories", per = 2 }', 1, 0),
        ('{ count = "territories", per = 2, round = "up" }', 2, 1),
        ('{ count = "territories", steps = [{ at_least = 2, gives = 7 }] }', 7, 0),
        ('[5, { count = "turn", plus = 1, each = 10 }]', 25, 25),
        ('{ count = "behind", of = { count = "territories" }, each = 50 }', 0, 100),
        ('{ count = "place", of = { count = "territories" } }', 1, 2),
        ('{ count = "connected" }', 3, 1),
        ('{ count = "sum", of = [2, { count = "territories" }], at_most = 4 }', 4, 3),
    ],
)
def test_an_amount(amount, ann, bob):
    club = with_two_mines(rule(gain(amount)))
    club.end_turn()
    assert (club.total("Ann", "gold"), club.total("Bob", "gold")) == (ann, bob)


def test_each_mine_rolls_real_dice_and_a_double_exhausts_it():
    then = f"""{{ do = "roll", dice = "2D6x10" }}, {gain('{ count = "roll" }')},
    {{ do = "remove", what = "mine", if = [{{ is = "double" }}] }}"""
    club = with_two_mines(rule(then, more='for_each = "mine"', name="Digging"))
    club.roll("Digging", 4, 6)
    club.roll("Digging", 2, 2)
    assert club.total("Ann", "gold") == 140
    assert club.named("<C1> lost its Mine") in club.log()
    assert club.named("<B1> lost") not in club.log()


def test_rules_that_share_a_moment_do_not_depend_on_their_order():
    poorest = 'if = [{ is = "amount", of = { count = "currency", currency = "gold", whose = "everyone" }, at_most = 0 }]'  # noqa: E501
    club = start(GOLD + rule(gain(1), more=poorest))
    club.end_turn()
    assert club.total("Ann", "gold") == club.total("Bob", "gold") == 1


def test_modifiers_add_up_and_a_figure_cannot_feed_itself():
    club = with_two_mines("""
figures.might = { name = "Might", amount = 10 }
modifiers = [
  { name = "Mines", add = 2, to = "might", for_each = "mine" },
  { name = "Poor", add = -3, to = "might", while = [{ is = "holding", of = "mine", not = true }] },
  { name = "Echo", add = { count = "figure", figure = "might" }, to = "might" },
]""")
    assert (club.figure("Ann", "might"), club.figure("Bob", "might")) == (14, 7)


def test_a_choice_holds_for_the_effects_after_it_and_a_ban_stops_a_capture():
    ban = 'bans = [{ name = "Sanctuary", cannot = "capture", while = [{ is = "here", of = "mine" }] }]\n'  # noqa: E501
    then = '{ do = "choose_territory", whose = "rivals", how = "optionally" }, { do = "take" }'
    club = with_two_mines(ban + rule(then, name="Raid"))
    with refused("does not apply"):
        club.answer("Raid", "Ann", "D1")
    club.answer("Raid", "Ann", "E1")
    club.answer("Raid", "Bob", "B1")
    assert club.flags("Ann") == "A1 B1 C1 E1"
    assert club.named("Bob chose <B1>.\nSanctuary: Bob could not take <B1>") in club.log()


def flicker(times):
    flip = '{ do = "end_state", state = "marked" }, { do = "set_state", state = "marked" }, '
    begin = rule('{ do = "set_state", state = "marked" }')
    club = start(GOLD + begin + rule(flip * times + gain(1), "state_begins", name="Flicker"))
    club.end_turn()
    return club


def test_rules_that_set_each_other_off_stop_at_the_stated_depth():
    club = flicker(1)
    assert club.total("Ann", "gold") == MAX_DEPTH - 1
    assert f"{MAX_DEPTH} deep, and stop at “Flicker”" in club.log()


def test_a_chain_that_fans_out_stops_too():
    club = flicker(5)
    assert club.total("Ann", "gold") + club.total("Bob", "gold") <= MAX_CHAIN
    assert club.log().count(f"{MAX_CHAIN} times this turn") == 1


def test_a_reminder_waits_for_the_organiser_with_the_corrections_at_hand():
    club = start(GOLD + rule('{ do = "remind", to = "organiser", text = "Heal." }', name="Rest"))
    prompt = club.prompt("Rest")
    assert prompt.text == "Heal."
    assert "desk.total" in [act.id for act in prompt.acts]
    assert all(club.campaign.act_prompt(act.id) for act in prompt.acts)


def test_nobody_waits_for_the_choice_of_an_absent_player():
    stake = '{ do = "choose_number", at_least = 2 }, ' + gain('{ count = "chosen_number" }')
    club = start(GOLD + rule(stake))
    club.away("Ann")
    club.end_turn()
    assert (club.asked("Rule"), club.total("Ann", "gold")) == (["Bob"], 2)
