import pytest

from tests.rules.table import Army, refused, stage


def explorers(**more):
    return stage(Army("A1", recon="A1"), Army("A5", recon="A5"), **more)


@pytest.mark.parametrize(("face", "rp"), [(2, 0), (3, 0), (4, 0), (5, 1), (6, 2)])
def test_a_5_or_6_finds_a_resource_that_pays_once_claimed(face, rp):
    table = stage(Army("A1", combat="A1"), Army("C8"))
    table.move("Ann", "combat", "A2")
    table.roll("Explore A2", face)
    table.end_turn()
    table.run_to("movement")
    assert table.rp("Ann") == 1 + 2 + rp
    assert len(table.asked("Explore")) == 1


@pytest.mark.parametrize(("face", "hazard"), [(1, "Broken ground"), (2, "Gloom"), (3, "Mines")])
def test_a_1_finds_a_hazard_that_only_the_explorer_knows(face, hazard):
    table = explorers()
    table.move("Ann", "recon", "A2")
    assert table.reach("Explore A2").seat == "p1"
    table.roll("Explore A2", 1)
    table.roll("The hazard in A2", face)
    assert hazard in table.card("A2", "Ann")
    assert "Unexplored" in table.card("A2", "Bob")
    assert hazard not in table.log("Bob")


def test_a_later_visitor_learns_the_result_with_no_roll():
    table = stage(Army("A1", recon="A1"), Army("B2", recon="B2"), Army("C8"))
    table.move("Ann", "recon", "A2 A3")
    table.roll("Explore A2", 6)
    table.move("Bob", "recon", "A2")
    assert table.asked("Explore A2") == ["Ann"]
    assert ["Resource" in table.card("A2", seat) for seat in ("Ann", "Bob", "Cat")] == [1, 1, 0]


def test_a_claim_makes_the_result_public():
    table = explorers()
    table.move("Ann", "recon", "A2")
    table.roll("Explore A2", 5)
    table.expand("Ann", "A2")
    assert "Resource" in table.card("A2")
    assert len(table.asked("Explore A2")) == 1


def test_a_hex_is_explored_when_first_flagged():
    table = explorers()
    table.expand("Ann", "B1")
    table.roll("Explore B1", 6)
    assert "Resource" in table.card("B1")


def test_a_hex_with_a_feature_is_never_explored():
    table = explorers(features={"power_plant": "A2"})
    table.move("Ann", "recon", "A2")
    table.expand("Ann", "A2")
    table.end_turn()
    assert table.asked("Explore") == []


def test_unknown_broken_ground_is_lit_as_usual_and_cuts_the_move_short():
    table = stage(Army("A1", recon="A1"), Army("A3", recon="A3"))
    table.move("Ann", "recon", "A2 B2")
    table.roll("Explore A2", 1)
    table.roll("The hazard in A2", 1)
    assert table.where("Ann", "recon") == "A2"
    table.move("Bob", "recon", "A4")
    table.end_turn()
    table.move("Ann", "recon", "A1")
    assert table.prompt("Move your", "Bob").routes["A1"] == ("A3", "A2", "A1")
    table.move("Bob", "recon", "A3 A2 A1")
    assert table.where("Bob", "recon") == "A2"


@pytest.mark.parametrize("kind", ["combat", "recon", "occupation"])
def test_known_broken_ground_ends_a_move_but_can_be_left(kind):
    hazards = {"A1": "broken_ground", "A2": "broken_ground"}
    table = stage(Army("A1 A2 A3", **{kind: "A1"}), Army("C8"), hazards=hazards)
    with refused("broken ground at A2 ends a move"):
        table.move("Ann", kind, "A2 A3")
    table.move("Ann", kind, "A2")
    assert table.where("Ann", kind) == "A2"


@pytest.mark.parametrize(("face", "printed"), [(1, []), (2, ["Gloom"]), (3, ["Mines"])])
def test_gloom_and_mines_go_on_the_sheet_of_a_battle_there(face, printed):
    table = stage(Army("A1", combat="A1"), Army("A3", combat="A3"))
    table.move("Ann", "combat", "A2")
    table.roll("Explore A2", 1)
    table.roll("The hazard in A2", face)
    table.move("Bob", "combat", "A2")
    assert [note.title for note in table.sheet(1).ground[1].notes] == printed
    assert "Unexplored" in table.card("A2")


def test_real_dice_look_the_same_to_a_rival_whether_or_not_there_is_a_hazard():
    seen = []
    for face in (1, 3):
        table = stage(Army("A1", recon="A1"), Army("C8", "C8"))
        table.move("Ann", "recon", "A2")
        table.roll("Explore", face)
        seen.append(table.campaign.prompts("p2"))
    assert seen[0] == seen[1]


def test_real_dice_come_with_what_their_faces_mean():
    table = stage(Army("A1", recon="A1"), Army("C8", "C8"))
    table.move("Ann", "recon", "A2")
    key = [note.title for note in table.prompt("Explore").about]
    assert key[:2] == ["1: a hazard", "2–4: nothing"]
