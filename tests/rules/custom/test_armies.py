"""The Armies block, on a line of five hexes with Ann at one end and Bob at the other."""

import pytest

from forlorn.campaign.order_text.paper import order_lines
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from forlorn.rules.custom.sentences.scene import home_of
from tests.rules.custom.field import take_the_field
from tests.rules.table import refused

TURN = """
calendar.phases = [
  { does = "deployment" }, { does = "movement" }, { does = "battles" }, { does = "results" },
]
"""
WIDE = 'map.rows = [".....", "@...@", "....."]\n'
UNKNOWN = """
tiles.mine = { name = "Mine", icon = "pickaxe" }
[tables.finds]
name = "Finds"
dice = "D6"
used = "by_rules"
rows = [{ name = "Ore", rolls = [1, 6], then = [{ do = "place", what = "mine" }] }]
"""


def war(armies="", more="", players=2, **options):
    """With Ann at A1 and Bob at E1, unless the map is another."""
    field = take_the_field(f"{TURN}armies = {{ {armies} }}\n{more}", players, **options)
    if "map" not in more and players == 2:
        assert (field.armies("Ann")[:2], field.armies("Bob")[:2]) == ("A1", "E1")
    return field


def clash(field, winner):
    field.station("Ann", "C1")
    field.station("Bob", "D1")
    field.order("Ann", "D1")
    field.result(1, winner)
    field.close()


def test_ground_costs_steps_and_a_road_sets_that_aside():
    field = war(
        "speed = 3",
        """
        map.rows = ["@bb.@"]
        map.borders = [{ edge = "road", along = ["B1", "C1"] }]
        tiles.bog = { name = "Bog", letter = "b", move_cost = 2 }
        edges.road = { name = "Road", move_cost = 1 }
        """,
    )
    prompt = field.routes("Ann")
    assert list(prompt.routes) == ["B1", "C1"]
    far = field.view().map.labelled("D1")
    assert prompt.why_not("D1") == f"Too far: this move takes at most 3 steps, and {far} is 4 away."


@pytest.mark.parametrize(
    ("claims", "flags"), [("destination", "A1 C1"), ("path", "A1 B1 C1"), ("nothing", "A1")]
)
def test_what_a_move_claims(claims, flags):
    field = war(f'speed = 2, claims = "{claims}"')
    field.order("Ann", "B1 C1")
    field.end_turn()
    assert field.flags("Ann") == flags


@pytest.mark.parametrize(
    ("ground", "reach", "holder"),
    [("open", "B1 C1", "Ann"), ("ends_the_move", "B1", "Ann"), ("defended", "B1", "Bob")],
)
def test_a_rival_s_ground_with_no_army_on_it(ground, reach, holder):
    field = war(f'speed = 2, rival_ground = "{ground}"')
    field.hold("Bob", "B1")
    assert list(field.routes("Ann").routes) == reach.split()
    field.order("Ann", "B1")
    assert (len(field.fixtures()), field.owner("B1")) == (ground == "defended", holder)


@pytest.mark.parametrize(
    ("loser", "bob"), [("retreats", "E1"), ("leaves_the_map", "-"), ("destroyed", "")]
)
def test_what_becomes_of_a_beaten_army(loser, bob):
    field = war(f'loser = "{loser}"')
    clash(field, "Ann")
    assert (field.armies("Bob"), field.owner("D1")) == (bob, "Ann")


@pytest.mark.parametrize(
    ("draw", "ann", "bob"),
    [
        ("attacker_goes_back", "C1", "D1"),
        ("only_holder_stays", "C1", "E1"),
        ("all_stay", "D1", "D1"),
    ],
)
def test_who_moves_after_a_draw_on_unheld_ground(draw, ann, bob):
    field = war(f'draw = "{draw}"')
    clash(field, "draw")
    assert (field.armies("Ann"), field.armies("Bob"), field.owner("D1")) == (ann, bob, None)


def test_the_last_turn_s_battles_count_in_naming_the_winner():
    field = war("", 'end = { turns = 1, score = { count = "battles", outcome = "won" } }')
    clash(field, "Bob")
    assert field.umpire.clock.winners == ("p2",)


def test_a_full_territory_is_refused_and_a_move_cut_short_does_not_overfill_one():
    field = war(
        'start = 2, limit = 2, stack = 1, timing = "together"',
        """
        map.rows = ["@.b.@"]
        tiles.bog = { name = "Bog", letter = "b", test = 4 }
        start.territories = 2
        """,
    )
    field.station("Ann", "B1 A1")
    with refused("No room"):
        field.order("Ann", "A1")
    field.order("Ann", "C1")
    field.order("Ann", "B1", 2)
    field.roll(field.named("Enter <C1>"), 3)
    assert field.armies("Ann") == "B1 A1"


def test_support_adds_points_and_losses_take_them_away():
    field = war('start = 2, limit = 2, support = "adds_points"', "army_size.base = 1000")
    field.station("Ann", "C1 C1")
    field.station("Bob", "D1")
    correction = {"army": "p2/1", "losses": 100, "reason": "Casualties"}
    field.campaign.act("custom.set_army", correction)
    field.order("Ann", "D1")
    field.order("Ann", "give-support", 2)
    assert field.points_of() == {"Ann": 1250, "Bob": 900}
    # Both are in the battle, and will be free again when the order form is used.
    assert ["support" in line.hint for line in order_lines(field.view("Ann"), 2)] == [True] * 2


@pytest.mark.parametrize(
    ("crowds", "sides"), [("one_battle", ("p1", "p2", "p3")), ("two_at_a_time", ("p1", "p2"))]
)
def test_three_sides_in_one_territory(crowds, sides):
    field = war(f'crowds = "{crowds}"', WIDE, 3)
    field.hold("Bob", "C2")
    for player, territory in {"Ann": "C1", "Bob": "C2", "Cat": "C3"}.items():
        field.station(player, territory)
    field.order("Ann", "C2")
    field.order("Cat", "C2")
    assert (len(field.fixtures()), field.battle(1).sides) == (1, sides)


def test_a_modifier_counts_in_the_usual_roll_for_a_battle():
    dash = 'name = "Dash", add = 2, to = "battle_roll", while = [{ is = "attacking" }]'
    field = war("", f"modifiers = [{{ {dash} }}]")
    field.station("Ann", "D1")
    field.order("Ann", "E1")
    field.close(battle_1="dice")
    field.answer("Settle battle 1", None, "dice")
    field.roll("Ann in battle 1", 3, 3)
    field.roll("Bob in battle 1", 3, 3)
    assert field.results() == [("E1", "Ann", "dice")]


def test_unexplored_ground_holds_nothing_until_it_is_entered_and_ends_the_move():
    field = war('speed = 2, explore = "finds"', UNKNOWN)
    prompt = field.routes("Ann")
    assert field.named("entering unexplored ground, as at [B1]") in prompt.why_not("C1")
    assert [note.title for note in prompt.preview(["B1"])] == [
        field.named("Takes <B1>"),
        "Unexplored",
    ]
    assert not any(each["features"] for each in reports.status(field.umpire)["territories"])
    field.order("Ann", "B1")
    field.roll("Finds", 4)
    assert field.card("B1") == ["Unclaimed", "Mine", "Army 1"]


def test_armies_show_in_the_club_s_own_words():
    field = war('icon = "ferry"', 'words = { army = "fleet", armies = "fleets" }')
    forces, counters = field.briefing("Ann").forces, reports.board(field.view()).counters
    assert (forces.title, [(n.title, n.territory) for n in forces.notes]) == (
        "Fleets",
        [("Fleet 1", "A1")],
    )
    assert {(c.symbol.label, c.symbol.icon) for c in counters} == {("Fleet", "ferry")}
    assert [row["territory"] for row in reports.status(field.view())["armies"]] == ["A1", "E1"]


def test_sealed_orders_know_the_roll_for_speed_and_are_carried_out_with_no_further_question():
    field = war('speed = "D3", timing = "together"', orders="sealed")
    field.roll("Speed of Army 1 of Ann", 2)
    field.roll("Speed of Army 1 of Bob", 3)
    field.away()
    ann, bob = Seat(field.campaign, "p1"), Seat(field.campaign, "p2")
    with refused("at most 2 steps"):
        ann.give("move1", ["B1", "C1", "D1"])
    ann.give("move1", ["B1", "C1"])
    bob.give("move1", ["D1", "C1", "B1"])
    assert [each.summary for each in ann.plan().orders] == [field.named("Army 1 moves to [C1]")]
    assert "C1" not in field.log("Bob")
    ann.seal()
    bob.seal()
    assert field.fixtures() == [field.named("Battle at <C1>: Bob v Ann")]
    field.hold("Bob", "D1")
    field.result(1, "Ann")
    field.close()
    assert (field.armies("Bob"), field.asked("Move"), field.asked("Fall back")) == ("D1", [], [])


def test_an_army_that_will_be_raised_this_turn_can_be_given_sealed_orders():
    field = war("limit = 2", orders="sealed")
    field.away()
    ann = Seat(field.campaign, "p1")
    ann.give("move2", ["B1"])
    ann.seal()
    Seat(field.campaign, "p2").seal()
    field.end_turn()
    assert field.armies("Ann") == "A1 B1"


def test_nobody_may_march_on_an_absent_player_s_army():
    field = war()
    field.station("Bob", "B1")
    field.away("Bob")
    with refused("Bob is away"):
        field.order("Ann", "B1")
    field.end_turn()
    assert (field.asked("Move"), field.owner("B1")) == (["Ann"], None)


def test_a_joiner_gets_an_army_and_a_leaver_s_goes():
    field = war("", WIDE)
    field.campaign.act("desk.join", {"name": "Cat"})
    assert field.routes("Cat").origin == home_of(field.umpire, "p3") != ""
    field.campaign.act("desk.leave/p2", {"holdings": "neutral"})
    assert field.armies("Bob") == ""


def test_the_desk_moves_adds_and_removes_armies_in_mid_turn():
    field = war("", 'states.tired = { name = "Tired", on = "army" }')
    field.routes("Ann")
    why = {"reason": "A slip"}
    moved = {"army": "p1/1", "territory": "C1", "states": ["tired"]}
    field.campaign.act("custom.set_army", moved | why)
    field.campaign.act("custom.set_army", {"army": "p2/1", "fate": "gone"} | why)
    field.campaign.act("custom.add_army", {"player": "p1", "territory": "B1"} | why)
    assert list(field.routes("Ann").routes) == ["B1", "D1"]
    assert (field.armies("Ann"), field.armies("Bob")) == ("C1 B1", "")
    assert field.is_in("Ann", "tired")


def test_a_move_can_be_undone():
    field = war()
    field.order("Ann", "B1")
    field.campaign.undo()
    assert field.armies("Ann") == "A1"


def test_a_rule_that_raises_an_army_whenever_one_is_raised_stops():
    rule = 'rules = [{ name = "Hydra", when = "army_raised", then = [{ do = "raise_army" }] }]'
    field = war('limit = 100, raised = "bought"', rule)
    assert len(field.armies("Ann").split()) == 1 + 8
    assert "8 deep, and stop at “Hydra”" in field.log()


def test_the_beaten_army_of_a_player_who_has_left_falls_back_unasked():
    field = war("", WIDE, 3)
    field.hold("Bob", "C3 D2")
    field.station("Ann", "C1")
    field.station("Bob", "C2")
    field.order("Ann", "C2")
    field.reach("Battle 1")
    field.campaign.act("desk.leave/p2", {"holdings": "frozen"})
    field.end_turn()
    assert (field.owner("C2"), field.armies("Bob"), field.asked("Fall back")) == ("Ann", "C3", [])


def test_the_sheet_warns_a_side_that_has_nowhere_to_retreat_to():
    field = war(more='words = { points = "power" }\narmy_size.base = 50')
    field.station("Ann", "C1")
    field.station("Bob", "D1")
    field.order("Ann", "D1")
    field.reach("Close the Battles")
    sheet = repr(field.sheet(1))
    assert "Bob retreats" in sheet
    assert "Ann loses each army there, having nowhere to retreat to" in sheet
    assert (
        reports.briefing(field.campaign.view("p1")).battles[0].size == "your 50 power to their 50"
    )


def test_counters_say_which_army_they_are():
    field = war()
    field.station("Ann", "A1 B1")
    counters = reports.board(field.view()).counters
    assert {c.territory: c.number for c in counters} == {"A1": 1, "B1": 2, "E1": 1}
