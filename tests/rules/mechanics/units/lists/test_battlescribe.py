import pytest

from forlorn.rules.mechanics.units.lists import read_text
from forlorn.rules.mechanics.units.roster import Unit
from tests.rules.mechanics.units.lists.texts import (
    JSON,
    RANGERS,
    XML,
    force,
    roster,
    selection,
    zipped,
)


def units(*selections):
    return read_text(roster(force(*selections))).units


def test_a_unit_costs_its_subtree_with_no_multiplying(read):
    army = read(XML)
    assert army.units == (Unit(name="Rangers", role="Troops", points=128, models=10, save=3),)
    assert (army.name, army.warnings) == ("Night Watch", ())


def test_a_zip_may_hold_its_list_under_any_name(read):
    assert read(zipped({"lists/": "", "lists/x.dat": XML, "__MACOSX/._x": ""})) == read(XML)


def test_xml_names_its_own_encoding(read):
    text = XML.replace("UTF-8", "ISO-8859-1").replace("Rangers", "Jäger")
    assert read(text.encode("latin-1")).units[0].name == "Jäger"


def test_new_recruit_writes_the_same_tree_as_json(read):
    assert read(JSON).units == (Unit(name="Rangers", role="Troops", points=90, models=5, save=4),)


def test_version_1_keeps_units_under_their_categories():
    army = read_text("""<roster points="50.0"><forces><force><categories>
      <category name="Fast Attack"><selections>
        <selection name="Skimmer" type="model" number="1" points="40.0">
          <selections><selection name="Gun" type="upgrade" points="10.0"/></selections>
          <profiles><profile><characteristics>
            <characteristic name="Front" value="11"/><characteristic name="Side" value="10"/>
            <characteristic name="Rear" value="10"/>
          </characteristics></profile></profiles>
        </selection>
      </selections></category></categories></force></forces></roster>""")
    skimmer = Unit(name="Skimmer", role="Fast Attack", points=50, armour=(11, 10, 10), vehicle=True)
    assert (army.units, army.warnings) == ((skimmer,), ())


def test_forces_nest():
    assert read_text(roster(force(RANGERS, forces=force(forces=force(RANGERS))))).points == 256


@pytest.mark.parametrize(
    ("cost", "points"),
    [("Pts", 9), (" Points", 9), ("Point(s)", 9), ("CP", 0), (" Cabal Points", 0)],
)
def test_only_points_are_points(cost, points):
    assert units(selection("Seer", pts=9, cost=cost))[0].points == points


@pytest.mark.parametrize(
    ("cost", "points", "said"),
    [("Punkte", 9, ""), ("pts.", 9, ""), ("Ducats", 9, "priced in “Ducats”"), ("CP", 0, "to 0")],
)
def test_a_roster_is_priced_in_its_own_cost(cost, points, said):
    army = read_text(roster(force(selection("Seer", pts=9, cost=cost))))
    assert (army.points, len(army.warnings)) == (points, bool(said))
    assert said in "".join(army.warnings)


def test_what_is_a_unit():
    found = units(
        selection("Game type", role="Configuration"),
        selection("Rite", type="upgrade"),
        selection("Seer", type="upgrade", role="HQ:", SAV="2"),
        selection("Mob", selection("Brute", type="model", number=3), type="upgrade"),
    )
    assert [(u.name, u.role, u.save, u.models) for u in found] == [
        ("Seer", "HQ", 2, 1),
        ("Mob", "", 0, 3),
    ]


def test_an_invulnerable_save_is_not_a_save():
    assert [unit.save for unit in units(*(selection("A", Save=s) for s in ("-/4++", "2++")))] == [
        0,
        0,
    ]


def test_models_are_counted_once_however_they_nest():
    squad = selection("Squad", selection("Man", type="model", number=5), type="model", Save="3+")
    drones = selection("Drone", type="model", number=2, Save="4+")
    leader = selection("Leader", drones, type="model", Save="3+")
    assert [unit.models for unit in units(squad, leader)] == [5, 3]


def test_a_transport_does_not_make_its_squad_a_vehicle():
    armour = {"Front_Armour": 14, "Side_Armour": 13, "Rear_Armour": 12}
    tank = selection("Tank", selection("Drone", type="upgrade", SV="4+"), type="model", **armour)
    army = read_text(roster(force(tank, selection("Squad", tank, Save="3+"))))
    assert [(u.armour, u.vehicle) for u in army.units] == [((14, 13, 12), x) for x in (True, False)]
    assert "“Squad” includes a vehicle" in army.warnings[-1]


def test_a_wrong_total_is_a_warning_that_names_what_was_left_out():
    army = read_text(roster(force(RANGERS, selection("Lore", type="upgrade", pts=20)), total=148))
    assert army.points == 128
    assert "says 148 points, but its units come to 128" in army.warnings[0]
    assert "“Lore” costs 20 points" in army.warnings[1]


def test_an_empty_roster_has_no_total():
    army = read_text("<roster><forces/></roster>")
    assert (army.units, army.warnings) == ((), ())
