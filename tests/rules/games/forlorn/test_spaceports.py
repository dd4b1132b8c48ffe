import pytest

from tests.rules.table import Army, refused, stage

FAR = Army("C8")
PORT = {"spaceport": "A1"}


@pytest.mark.parametrize("kind", ["combat", "recon", "occupation"])
def test_a_detachment_on_its_owners_spaceport_flies_to_any_of_their_territories(kind):
    table = stage(Army("A1 K1", **{kind: "A1"}), FAR, features=PORT)
    table.move("Ann", kind, "K1")
    assert table.where("Ann", kind) == "K1"
    assert "flew from A1 to K1" in table.log()


@pytest.mark.parametrize("path", ["K1 K2", "K3", "C8"])
def test_a_flight_is_the_whole_move_and_ends_on_friendly_ground(path):
    table = stage(Army("A1 K1 K2", combat="A1"), FAR, features=PORT)
    with refused(None):
        table.move("Ann", "combat", path)


@pytest.mark.parametrize(
    ("ann", "disrupted"),
    [
        pytest.param(Army("A1 A2 K1", recon="A2"), "", id="beside it"),
        pytest.param(Army("A2 K1", recon="A1"), "", id="not its owner's"),
        pytest.param(Army("A1 K1", recon="A1"), "A1", id="disrupted"),
    ],
)
def test_it_must_start_on_a_working_spaceport_of_its_own(ann, disrupted):
    table = stage(ann, FAR, features=PORT, disrupted=disrupted)
    assert "K1" not in table.prompt("Move your", "Ann").routes


def test_an_occupation_force_can_fly_to_the_rescue():
    table = stage(Army("A1 K1", occupation="A1"), Army("K2", combat="K2"), features=PORT)
    table.move("Bob", "combat", "K1")
    table.move("Ann", "occupation", "K1")
    assert table.fixtures() == ["Invasion at K1: Bob v Ann"]


def test_a_flight_is_offered_before_a_walk_over_unclaimed_ground():
    table = stage(Army("A1 A3", recon="A1"), Army("C8", "C8"), features={"spaceport": "A1"})
    assert table.prompt("Move your Recon", "Ann").routes["A3"] == ("A3",)
