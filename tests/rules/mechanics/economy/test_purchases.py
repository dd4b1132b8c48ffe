"""Supply by unit, redistribution, further detachments and stratagems."""

import pytest

from forlorn.rules import reports
from tests.rules.mechanics.kit import SPLIT, moved, stage
from tests.rules.table import Army, refused

FAR = Army("C8")
BINS = {f"detachment_{number}": ids for number, ids in enumerate(SPLIT.values(), 1)}


def at_home(rp, **places):
    return Army(
        "A1 A2 A3", rp=rp - 3, **{"combat": "A1", "recon": "A2", "occupation": "A3"} | places
    )


def test_250_points_of_models_and_units_cost_3_rp_and_share_the_units_honours():
    veterans = {"models": 5, "xp": 6, "honours": ("Steadfast.",)}
    table = stage(at_home(3), FAR).with_roster("Ann", alpha=veterans, guns={"models": 0})
    with refused("from 0 to 5"):
        table.supply("Ann", replace_1={"alpha": {"models": 6}})
    table.supply("Ann", replace_1={"alpha": {"models": 5}}, replace_3={"guns": {"models": 3}})
    assert (table.rp("Ann"), table.points("Ann", "combat"), table.points("Ann", "occupation")) == (
        0,
        800,
        700,
    )
    assert (
        table.squad("Ann", "alpha").service.xp,
        tuple(table.squad("Ann", "alpha").service.titles),
    ) == (
        6,
        ("Steadfast.",),
    )


def test_only_the_total_is_public_and_the_items_go_in_the_log_book():
    table = stage(at_home(3), FAR).with_roster("Ann", alpha={"models": 5})
    table.supply("Ann", replace_all=True)
    [line] = table.slip("Ann")["Log book, latest purchases"]
    assert (line.title, line.aside) == ("Alpha +5 (100 pts)", "1 RP")
    assert "Ann spent 1 RP" in table.log("Bob")
    assert "Alpha" not in table.log("Bob") + str(reports.slip(table.view("Bob")))


def test_models_need_a_friendly_path():
    ann = at_home(9, recon="B3")
    table = stage(ann, FAR).with_roster("Ann", alpha={"models": 9}, scouts={"models": 1})
    with refused("Out of supply"):
        table.supply("Ann", replace_2={"scouts": {"models": 1}})
    table.supply("Ann", replace_all=True)
    assert [table.squad("Ann", id).models for id in ("alpha", "scouts")] == [10, 1]


def test_an_annihilated_700_points_of_units_cost_14_rp():
    table = stage(at_home(14, occupation=""), FAR).with_roster("Ann")
    table.supply("Ann", rebuy_3=True, craft="A2")
    assert (table.rp("Ann"), table.where("Ann", "occupation")) == (0, "A2")
    assert [squad.models for squad in table.squads("Ann", 3).values()] == [1, 10, 10, 3]


def test_any_exchange_costs_5_rp_and_units_take_their_state_and_may_still_move():
    table = stage(at_home(5), FAR).with_roster("Ann", guard={"models": 2, "xp": 4})
    exchange = moved(BINS, guard="detachment_2", skimmer="detachment_3", bikes="detachment_2")
    table.supply("Ann", redistribute=True, units=exchange)
    table.move("Ann", "recon", "B2")
    guard = table.squads("Ann", 2)["guard"]
    assert (table.rp("Ann"), guard.models, guard.service.xp) == (0, 2, 4)
    assert [table.points("Ann", kind) for kind in SPLIT] == [700, 546, 820]


def test_models_bought_in_the_same_supply_go_with_their_unit():
    table = stage(at_home(6), FAR).with_roster("Ann", guard={"models": 1})
    table.supply(
        "Ann", replace_all=True, redistribute=True, units=moved(BINS, guard="detachment_2")
    )
    assert (table.squads("Ann", 2)["guard"].models, table.rp("Ann")) == (3, 0)


@pytest.mark.parametrize(
    ("homes", "rule"),
    [
        ({"guard": "detachment_3"}, "Guard is too far away, at A1"),
        ({"tank": "detachment_2"}, "Tank cannot scout"),
        ({"bikes": "detachment_1"}, "80 short of 500"),
    ],
)
def test_a_redistribution_is_checked(homes, rule):
    table = stage(at_home(5), FAR).with_roster("Ann")
    with refused(rule):
        table.supply("Ann", redistribute=True, units=moved(BINS, **homes))


def test_the_organiser_can_waive_a_check_for_a_redistribution():
    table = stage(at_home(5), FAR).with_roster("Ann")
    table.campaign.act(
        "detachments.waive", {"player": "p1", "checks": ["light"], "reason": "Fluff"}
    )
    table.supply("Ann", redistribute=True, units=moved(BINS, tank="detachment_2"))
    assert "tank" in table.squads("Ann", 2)


def test_changing_nothing_costs_nothing():
    table = stage(at_home(5), FAR).with_roster("Ann")
    table.supply("Ann", redistribute=True)
    assert table.rp("Ann") == 5


def test_points_are_redistributed_too():
    table = stage(at_home(5), FAR)
    with refused("100 too many"):
        table.supply("Ann", redistribute=True, size_1=900)
    with refused("Too far"):
        table.supply("Ann", redistribute=True, size_1=900, size_3=600)
    table.supply("Ann", redistribute=True, size_1=900, size_2=500)
    assert ([table.points("Ann", kind) for kind in SPLIT], table.rp("Ann")) == ([900, 500, 700], 0)


def test_a_fourth_detachment_is_copies_at_double_cost_and_never_redistributes():
    table = stage(at_home(19), FAR).with_roster("Ann", alpha={"models": 2, "xp": 3})
    with refused("It needs an HQ"):
        table.supply("Ann", new_kind="combat", new_units={"new": ["alpha", "gamma", "tank"]})
    copies = {"new": ["captain", "alpha", "gamma"]}
    table.supply("Ann", new_kind="combat", new_units=copies, craft="A2")
    alpha = table.squads("Ann", 4)["alpha"]
    assert (table.rp("Ann"), alpha.models, alpha.service.xp) == (19 - 12, 10, 0)
    assert "4th Combat Force" in table.card("A2")
    table.end_turn()
    assert table.asked("Move your 4th Combat") == ["Ann"]
    [builder] = [field for field in table.prompt("Supply", "Ann").fields if field.key == "units"]
    assert [bin.id for bin in builder.bins] == list(BINS)


def test_there_is_a_fifth_and_no_sixth():
    table = stage(at_home(99), FAR)
    for _ in range(2):
        table.supply("Ann", new_kind="occupation", new_points=700)
        table.end_turn()
    assert "new_kind" not in table.keys("Supply", "Ann")
    assert table.rp("Ann") == 99 + 6 - 28


def test_a_forced_march_gives_one_detachment_one_more_friendly_step_for_a_turn():
    table = stage(Army("A1 A2 A3 A4 B1", combat="A1", recon="A1"), FAR)
    table.supply("Ann", forced_march="p1/1")
    with refused("at most 3 steps"):
        table.move("Ann", "recon", "A2 A3 A4 A5")
    with refused("first step into unclaimed"):
        table.move("Ann", "combat", "B1 B2 B3")
    table.move("Ann", "combat", "A2 A3 A4 A5")
    table.run_to("battles")
    assert (table.where("Ann", "combat"), table.rp("Ann")) == ("A5", 3)
    table.end_turn()
    with refused("at most 3 steps"):
        table.move("Ann", "combat", "A4 A3 A2 A1")


def test_an_orbital_scan_scouts_one_territory_in_secret_and_keeps_its_date():
    table = stage(at_home(3), Army("C7 C8", combat="C8", recon="C7")).with_roster("Bob")
    table.supply("Ann", orbital_scan=True, orbital_scan_territory="C8")
    assert table.rp("Ann") == 1
    assert [table.known_points("Bob", kind, to="Ann") for kind in ("combat", "recon")] == [
        800,
        None,
    ]
    assert "scan" not in table.log("Bob").lower()
    table.end_turn()
    [scouted] = [s for s in table.briefing("Ann").sections if s.title == "What you have scouted"]
    assert scouted.notes[0].text.endswith("800 pts in turn 1.")
    [units] = table.slip("Ann")["Rivals’ units"]
    assert units.text == "Seen in turn 1: Captain, Alpha (10), Beta (10), Guard (3), Tank."
    assert "Orbital scan" in str(table.slip("Ann")) and "Orbital" not in str(table.briefing("Ann"))


def test_an_orbital_scan_explores_unclaimed_ground():
    table = stage(at_home(3), FAR)
    table.supply("Ann", orbital_scan=True, orbital_scan_territory="K2")
    table.roll("Explore K2", 6)
    table.run_to("movement")
    assert ("Resource" in table.card("K2", "Ann"), "Resource" in table.card("K2", "Bob")) == (
        True,
        False,
    )


def test_dig_in_and_bombardment_each_go_on_one_sheet_that_only_its_players_see():
    ann = Army("A1 C1", combat="A1", recon="C1", rp=4)
    table = stage(ann, Army("A2 C2", combat="A2", occupation="C2"), FAR)
    table.supply("Ann", dig_in="first", bombardment="p1/1")
    assert "Bombardment for the Combat" in table.reminders("Ann")
    table.move("Ann", "recon", "C2")
    table.move("Ann", "combat", "A2")
    sheets = [list(table.forces_on_sheet(number, "Ann")) for number in (1, 2)]
    assert (sheets, table.rp("Ann")) == ([["Recon", "Dig in"], ["Combat", "Bombardment"]], 0)
    table.result(1, "draw")
    table.end_turn()
    assert "Dig in" not in table.log("Cat")


def test_a_stratagem_that_is_not_used_lapses():
    table = stage(at_home(3), FAR)
    table.supply("Ann", dig_in="first")
    table.end_turn()
    assert table.reminders("Ann") == {}
