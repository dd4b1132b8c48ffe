from random import Random

import pytest
from msgspec.structs import replace

from forlorn.rules import reports
from forlorn.rules.mechanics.units.invented import invented_roster
from tests.rules.mechanics.kit import SPLIT, UNITS, landing, moved, unit
from tests.rules.table import refused


def edited(**changes):
    return [replace(each, **changes.get(each.id, {})) for each in UNITS]


def with_roster(units=UNITS):
    table = landing()
    table.enter_roster("Ann", units)
    return table


def test_a_roster_is_shared_among_three_detachments_beside_a_points_only_rival():
    table = with_roster()
    table.build("Ann")
    table.answer("Deploy", "Bob", {"combat_points": 750})
    assert [table.points("Ann", kind) for kind in SPLIT] == [800, 600, 700]
    assert list(table.squads("Ann", 2)) == SPLIT["recon"]
    assert (table.points("Bob", "combat"), table.squads("Bob", 1)) == (750, {})
    assert "Scouts" not in table.log("Bob") + str(reports.status(table.view("Bob")))


@pytest.mark.parametrize(
    ("units", "rule"),
    [
        (edited(alpha={"points": 251}), "over its limit of 2,150"),
        (edited(guard={"role": "HQ"}), "takes 3 HQ, and has 4"),
        (edited(seer={"points": 150}), "One HQ must cost under 150"),
        (edited(guard={"role": "Troops"}, guns={"role": "Troops"}), "2 to 6 Troops, and has 7"),
        (
            edited(guard={"role": "Fast Attack"}, guns={"role": "Fast Attack"}),
            "up to 3 Fast Attack, and has 4",
        ),
        (edited(guard={"role": "Lord of War"}), "No slot takes 1 unit with the role “Lord of War”"),
    ],
)
def test_a_roster_that_breaks_a_rule_is_told_which(units, rule):
    with refused(rule):
        with_roster(units).build("Ann", waiver=False)


def test_a_roster_of_2150_with_a_149_point_hq_and_a_transport_is_legal():
    table = with_roster(
        edited(seer={"points": 149}, tank={"role": "Dedicated Transport", "points": 241})
    )
    table.build("Ann", waiver=False)
    assert sum(table.points("Ann", kind) for kind in SPLIT) == 2150


@pytest.mark.parametrize(
    ("homes", "rule"),
    [
        ({"bikes": "combat"}, "Reconnaissance Force: It is 80 short of 500"),
        ({"guns": "combat", "skimmer": "combat"}, "Combat Force: It is 70 over 1,000"),
        ({"warden": "combat"}, "Occupation Force: It needs an HQ"),
        ({"beta": "recon"}, "Combat Force: It needs 2 Troops, and has 1"),
        ({"captain": "recon", "seer": "combat"}, "Captain cannot scout, having a 2+ save"),
        ({"tank": "recon"}, "Tank cannot scout, having combined armour of 34"),
        (
            {"scouts": "combat", "bikes": "occupation", "skimmer": "occupation"}
            | {"guard": "recon", "guns": "recon"},
            "needs 1 Troops or Fast Attack",
        ),
    ],
)
def test_the_builder_names_each_broken_rule(homes, rule):
    table, split = with_roster(), moved(SPLIT, **homes)
    builder = table.prompt("Build your").fields[1]
    with refused("ask the organiser for a waiver"):
        table.build("Ann", split)
    assert rule in " ".join(builder.faults(split))


def test_armour_11_11_11_may_scout_and_fast_attack_is_core_enough():
    table = with_roster()
    table.build("Ann", moved(SPLIT, scouts="combat", guard="recon"))
    assert "skimmer" in table.squads("Ann", 2)


def test_an_unconventional_armys_third_detachment_follows_the_rules_of_its_kind():
    table = with_roster()
    with refused("Second Reconnaissance Force: Tank cannot scout"):
        table.build("Ann", moved(SPLIT, tank="occupation"), third_kind="recon")
    table.build("Ann", third_kind="recon")
    assert "Second Reconnaissance Force" in table.log()


@pytest.mark.parametrize("seed", range(10))
def test_the_suggestion_is_legal(seed):
    table = with_roster(invented_roster(Random(seed)))
    table.answer("Build your", "Ann", {"waiver": False})
    assert all(500 <= table.points("Ann", kind) <= 1000 for kind in SPLIT)


def test_the_organiser_waives_a_check_without_seeing_the_list():
    table = with_roster(edited(guard={"role": "Battleline"}))
    table.build("Ann", waiver=True)
    [asked] = table.campaign.prompts()
    assert [note.title for note in asked.prompt.about] == [
        "The roster’s number of units in each role"
    ]
    with refused("Give a reason"):
        table.answer("A waiver", None, {"reason": " "})
    table.answer("A waiver", None, {"reason": "Tenth edition"})
    assert table.points("Ann", "combat") == 800
    assert "for Ann: Tenth edition." in table.log("Bob")
    assert "Battleline" not in table.log("Bob")


def test_a_list_that_is_sent_back_returns_as_it_was_left():
    table, split = with_roster(), moved(SPLIT, tank="recon")
    table.build("Ann", split, waiver=True)
    table.answer("A waiver", None, {"verdict": "refuse"})
    assert "tank" in table.prompt("Build your").example()["detachments"]["recon"]
    table.build("Ann")
    assert (table.points("Ann", "recon"), table.asked("A waiver")) == (600, ["The organiser"])


def test_a_player_can_go_back_to_the_roster_and_then_drop_it():
    table = with_roster()
    table.answer("Build your", "Ann", {"back": True})
    assert len(table.prompt("Deploy", "Ann").example()["roster"]) == len(UNITS)
    table.answer("Deploy", "Ann", {"army": "points"})
    assert (table.points("Ann", "combat"), table.squads("Ann", 1)) == (750, {})


def test_no_waiver_allows_a_detachment_with_no_unit():
    knights = [unit(name, "Lord of War", 1400, save=2) for name in "ABC"]
    with refused("three units or more"):
        with_roster(knights[:2])
    table = with_roster(knights)
    with refused("Reconnaissance Force needs at least one unit"):
        table.build("Ann", {"combat": ["a", "b"], "occupation": ["c"]}, waiver=True)
    table.answer("Build your", "Ann", {})
    with refused("Your ruling: this still needs an answer"):  # 4,200 points are no small matter
        table.answer("A waiver", None, {})
    table.answer("A waiver", None, {"verdict": "waive"})
    assert [table.points("Ann", kind) for kind in SPLIT] == [1400] * 3


def test_a_squads_transport_keeps_it_out_of_reconnaissance_but_does_not_make_it_a_vehicle():
    table = with_roster(edited(scouts={"armour": (14, 14, 14)}))
    with refused("Scouts cannot scout, having a transport with combined armour of 42"):
        table.build("Ann", waiver=False)
    table.build("Ann", moved(SPLIT, scouts="occupation", guard="recon"))
    assert not table.squad("Ann", "scouts").unit.vehicle


def test_nobody_is_asked_in_a_first_supply_that_offers_no_choice():
    table = landing()
    table.end_turn()
    table.run_to("movement")
    assert (table.umpire.turn, table.asked("Supply"), table.rp("Ann")) == (1, [], 1)
