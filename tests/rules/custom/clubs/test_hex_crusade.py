import pytest

from forlorn.rules.custom.sentences.scene import Scene, home_of, territories
from tests.rules.custom.club import club_rules
from tests.rules.custom.field import take_the_field
from tests.rules.table import refused

CRUSADE = club_rules("hex-crusade")


@pytest.fixture
def crusade():
    """Ann and Dan are one faction."""
    return take_the_field(CRUSADE, 4)


def sites(crusade, kind):
    return territories(crusade.umpire, Scene("p1"), of=kind, whose="any")


def attack(crusade):
    crusade.station("Ann", "G4")
    crusade.station("Bob", "G7")
    crusade.roll("Speed of Token 1 of Ann", 5)
    crusade.order("Ann", "G5 G6 G7")


def test_a_roll_of_5_stops_at_an_enemy_on_the_third_hex_for_one_battle(crusade):
    crusade.station("Ann", "G4")
    crusade.station("Bob", "G7")
    crusade.roll("Speed of Token 1 of Ann", 5)
    assert max(map(len, crusade.routes("Ann").routes.values())) == 5
    with refused(crusade.named("a move ends on meeting an enemy token, as at <G7>")):
        crusade.order("Ann", "G5 G6 G7 G8 G9")
    crusade.order("Ann", "G5 G6 G7")
    assert crusade.fixtures() == [crusade.named("Battle at <G7>: Ann v Bob")]
    assert "Bob" not in crusade.asked("Move")


def test_the_loser_of_round_2_returns_in_round_3_at_the_spawn_or_the_faction_s_port(crusade):
    port = next(each for each in sites(crusade, "port") if each != "G7")
    crusade.hold("Dan", port)
    crusade.end_turn()
    attack(crusade)
    crusade.result(1, "Bob")
    crusade.end_turn()
    assert (crusade.umpire.turn, crusade.armies("Ann"), crusade.owner("G7")) == (3, "-", "Bob")
    assert crusade.prompt("Deploy", "Ann").legal == [home_of(crusade.umpire, "p1"), port]
    crusade.answer("Deploy", "Ann", port)
    assert crusade.routes("Ann").origin == port


def test_of_five_installations_two_reach_the_sheet(crusade):
    for kind in ("port", "administratum", "fortress", "manufactorum", "ruins"):
        crusade.hold("Dan", next(each for each in sites(crusade, kind) if each != "G7"))
    attack(crusade)
    assert len(crusade.prompt("Activate", "Ann").choices) == 5 + 1
    crusade.answer("Activate", "Ann", "1")
    crusade.answer("Activate", "Ann", "3")
    assert crusade.fielded(1, "Ann")[1:] == [("Token 1", ""), ("Void port", ""), ("Fortress", "")]
    assert crusade.asked("Activate") == ["Ann", "Ann"]


@pytest.mark.parametrize(("held", "winners"), [(7, ()), (8, ("p1", "p4"))])
def test_8_of_the_14_installations_win(crusade, held, winners):
    installations = sites(crusade, "installation")
    assert len(installations) == 14
    crusade.hold("Ann", " ".join(installations[:4]))
    crusade.hold("Dan", " ".join(installations[4:held]))
    crusade.end_turn()
    assert crusade.umpire.clock.winners == winners


def test_two_medicae_give_two_cancellations_in_every_round(crusade):
    crusade.hold("Dan", " ".join(sites(crusade, "medicae")[:2]))
    for _ in range(2):
        crusade.end_turn()
        assert [crusade.total(p, "cancellations") for p in ("Ann", "Bob", "Dan")] == [2, 0, 2]


def test_a_faction_begins_on_its_one_spawn(crusade):
    assert len(sites(crusade, "spawn")) == 3
    assert crusade.armies("Ann") == crusade.armies("Dan") == crusade.flags("Ann")
    assert crusade.flags("Dan") == ""


def test_a_spawn_is_closed_to_its_enemies(crusade):
    spawn = home_of(crusade.umpire, "p2")
    crusade.station("Ann", crusade.umpire.map.neighbours(spawn)[0])
    with refused("A spawn is closed"):
        crusade.order("Ann", spawn)


def test_an_unplayed_battle_leaves_the_hex_contested(crusade):
    attack(crusade)
    crusade.close(battle_1="carry")
    crusade.station("Cat", "G8")
    with refused("Locked"):
        crusade.order("Cat", "G7")
    crusade.result(1, "Ann")
    crusade.end_turn()
    assert crusade.asked("Move").count("Ann") == 1
    assert (crusade.owner("G7"), crusade.armies("Bob")) == ("Ann", "-")
