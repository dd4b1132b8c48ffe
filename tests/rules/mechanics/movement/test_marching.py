import pytest

from tests.rules.table import Army, refused, stage

FAR = Army("C8")


def along_the_top(kind, steps):
    """From A1 eastwards, over friendly (F), unoccupied (U) and enemy (E) ground."""
    path = [f"A{number}" for number in range(2, len(steps) + 2)]

    def marked(letter):
        return " ".join(each for each, step in zip(path, steps, strict=True) if step == letter)

    return stage(Army(f"A1 {marked('F')}", **{kind: "A1"}), Army(f"C8 {marked('E')}")), path


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        *(("combat", steps) for steps in ("FFF", "FFE", "FFU")),
        *(("recon", steps) for steps in ("FFF", "UU", "FUU", "UE", "FUE", "UFU")),
        ("occupation", "FFFFF"),
    ],
)
def test_legal_moves(kind, steps):
    table, path = along_the_top(kind, steps)
    assert path[-1] in table.prompt("Move your", "Ann").routes
    table.move("Ann", kind, " ".join(path))
    table.run_to("challenges")
    assert table.where("Ann", kind) == path[-1]


@pytest.mark.parametrize(
    ("kind", "steps", "rule"),
    [
        ("combat", "FFFE", "at most 3 steps"),
        ("combat", "UE", "first step into unclaimed ground"),
        ("combat", "UF", "first step into unclaimed ground"),
        ("combat", "EE", "ends on entering enemy territory"),
        ("recon", "FFFF", "at most 3 steps"),
        ("recon", "UUU", "second step into unclaimed ground"),
        ("recon", "UUE", "second step into unclaimed ground"),
        ("recon", "EF", "ends on entering enemy territory"),
        ("occupation", "FFFFFF", "at most 5 steps"),
        ("occupation", "FU", "keeps to friendly territory"),
        ("occupation", "FE", "keeps to friendly territory"),
    ],
)
def test_illegal_moves_are_unlit_and_refused_with_their_rule(kind, steps, rule):
    table, path = along_the_top(kind, steps)
    prompt = table.prompt("Move your", "Ann")
    assert path[-1] not in prompt.routes
    assert rule in prompt.why_not(path[-1])
    with refused(rule):
        table.move("Ann", kind, " ".join(path))
    assert table.where("Ann", kind) == "A1"


@pytest.mark.parametrize("step", ["U", "E"])
def test_an_occupation_force_with_no_friendly_neighbour_has_no_move(step):
    table, _ = along_the_top("occupation", step)
    table.run_to("challenges")
    assert table.asked("Move your") == []


def test_sea_and_space_are_not_borders():
    table = stage(Army("B8 I1", combat="B8"), FAR)
    with refused("B8 does not touch I1"):
        table.move("Ann", "combat", "I1")
    assert "sea or space" in table.prompt("Move your").why_not("K1")


def test_a_move_ends_on_meeting_an_enemy_detachment_even_on_friendly_ground():
    table = stage(Army("A1 A2 A3", combat="A1"), Army("C8", recon="A2"))
    with refused("ends on meeting an enemy detachment"):
        table.move("Ann", "combat", "A2 A3")


def test_all_recon_move_then_all_combat_then_all_occupation_in_the_order_of_one_roll():
    table = stage(Army("A1 A2", "A1", "A1", "A1"), Army("C7 C8", "C8", "C8", "C8"))
    table.roll("Roll for initiative", 2, 5)
    table.run_to("challenges")
    moves = [(player, title.split()[2]) for player, title in table.history if "Move" in title]
    kinds = ("Recon", "Combat", "Occupation")
    assert moves == [(player, kind) for kind in kinds for player in ("Bob", "Ann")]
    assert len(table.asked("Roll for initiative")) == 1


def test_initiative_adds_the_strategy_rating_and_ties_roll_again():
    table = stage(Army("A1", "A1"), Army("A8", "A8", rating=2), Army("C4", "C4"))
    table.roll("Roll for initiative", 5, 3, 6)
    table.roll("Roll for initiative", 4, 3)
    table.run_to("challenges")
    assert table.asked("Move your") == ["Cat", "Bob", "Ann"]


def test_hold_all_ends_a_players_moves_for_one_turn():
    table = stage(Army("A1 A2", "A1", "A1", "A1"), FAR)
    table.answer("Move your Recon", "Ann", "hold_all")
    table.end_turn()
    assert len(table.asked("Move your")) == 1
    table.end_turn()
    assert len(table.asked("Move your")) == 4


@pytest.mark.parametrize(
    ("option", "invader", "pinned"),
    [
        ("any", "recon", True),
        ("any", "combat", True),
        ("combat", "recon", False),
        ("combat", "combat", True),
    ],
)
def test_an_invaded_detachment_cannot_leave(option, invader, pinned):
    table = stage(Army("A1", **{invader: "A1"}), Army("A2 A3", occupation="A2"), pinned_by=option)
    table.move("Ann", invader, "A2")
    table.run_to("challenges")
    assert table.asked("Move your Occupation") == ([] if pinned else ["Bob"])


def test_a_detachment_that_moves_first_gets_away():
    table = stage(Army("A1", combat="A1"), Army("A2 A3", combat="A2"))
    table.roll("Roll for initiative", 1, 6)
    table.move("Bob", "combat", "A3")
    table.move("Ann", "combat", "A2")
    assert (table.fixtures(), table.owner("A2")) == ([], "Ann")


def test_an_enemy_left_over_from_last_turn_pins_nobody():
    table = stage(Army("A1", recon="A2"), Army("A2 A3", combat="A2"))
    table.move("Bob", "combat", "A3")
    assert table.fixtures() == []


def test_an_occupation_force_may_pass_an_enemy_detachment():
    table = stage(Army("A1 A2 A3", occupation="A1"), Army("C8", recon="A2"))
    table.move("Ann", "occupation", "A2 A3")
    assert (table.where("Ann", "occupation"), table.fixtures()) == ("A3", [])
