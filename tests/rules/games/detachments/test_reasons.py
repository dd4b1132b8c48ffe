"""Suggested answers do no harm, and whatever is skipped or lapses says why."""

from tests.rules.ground import all_but
from tests.rules.mechanics.kit import WING, siege, stage
from tests.rules.table import Army, force


def test_the_suggested_move_takes_the_richest_undefended_ground_and_others_hold():
    ann = Army("B1 B2", combat="B2", recon="B2", occupation="B2")
    table = stage(ann, Army("A2 B3", occupation="A2"), resources={"A2": 2, "B3": 1})
    kinds = ("Recon", "Combat", "Occupation")
    assert [table.prompt(f"Move your {k}", "Ann").example() for k in kinds] == [[], ["B3"], []]


def test_the_suggested_retreat_is_clear_of_enemies():
    table = stage(Army("B1 A1", combat="B1", recon="A1"), Army("B2 A2 B3", occupation="B2"))
    table.move("Ann", "combat", "B2")
    table.result(1, "Ann")
    assert table.prompt("Retreat", "Bob").example() == "B3"


def test_the_suggested_defender_does_not_risk_an_artefact():
    table = siege(Army("A1", combat="A1"), Army("A2", combat="A2", occupation="A2"))
    table.give("Bob", "combat", WING).move("Ann", "combat", "A2")
    labels = [choice.label for choice in table.prompt("Who fights", "Bob").choices]
    assert labels == ["Occupation", "Combat (risks the Pravus Wing)"]


def test_the_strongest_support_is_suggested_but_never_to_a_rival():
    table = stage(Army("A1", combat="A1", recon="A1", occupation="A1"), Army("A2", occupation="A2"))
    table.move("Ann", "combat", "A2")
    asked = table.reach("Stack for", "Ann")
    assert (asked.example(), asked.seen_from("p2").example()) == (
        force("Ann", "occupation"),
        "none",
    )


def test_a_roster_starts_with_its_strongest_support_chosen():
    ann = Army("A1", combat="A1", recon="A1", occupation="A1")
    table = stage(ann, Army("A2", occupation="A2")).with_roster("Ann")
    table.move("Ann", "combat", "A2")
    assert table.prompt("Stack for", "Ann").example()["support"] == force("Ann", "occupation")


def test_supply_suggests_an_enemy_to_scan_and_says_what_stays_short():
    ann = Army("A1", combat="A1", lost={"combat": 200}, rp=5)
    prompt = stage(ann, Army("A5 K1", combat="K1", recon="A5")).prompt("Supply", "Ann")
    scan = next(field for field in prompt.fields if field.label == "Territory to scan")
    assert scan.default == "A5"
    assert "Combat stays 200 pts short" in [note.title for note in prompt.preview(prompt.check({}))]


def test_supply_suggests_making_good_what_the_purse_allows_but_a_skip_spends_nothing():
    lost = {"combat": 200, "recon": 100, "occupation": 300}
    ann = Army("A1 K1", combat="A1", recon="K1", occupation="A1", lost=lost, rp=1)
    table = stage(ann, Army("C8"))
    asked = table.reach("Supply", "Ann")
    assert asked.seen_from("p2").example() == {"craft": "A1"}
    table.supply("Ann", **asked.example())
    points = [table.points("Ann", kind) for kind in lost]
    assert (points, table.rp("Ann")) == ([800, 500, 500], 0)


def test_a_detachment_that_cannot_move_says_why():
    table = stage(Army("A1 K1", combat="A1", occupation="K1"), Army("A2 A3", occupation="A2"))
    table.move("Ann", "combat", "A2")
    table.close(battle_1="carry")
    table.end_turn()
    table.run_to("battles")
    for line in (
        "No move for the Occupation of Ann: it may enter no territory beside K1.",
        "No move for the Occupation of Bob: it is pinned at A2.",
        "No move for the Combat of Ann: it is locked in a carried-over battle.",
    ):
        assert line in table.log()


def test_a_player_with_no_supply_is_told_why():
    table = stage(Army(all_but("K1")), Army("K1"), Army())
    table.run_to("movement")
    assert "No Supply for Bob: they can buy nothing yet" in table.log()
    assert "No Supply for Cat: they hold no territory" in table.log()


def test_a_stratagem_that_lapses_tells_only_its_buyer():
    table = stage(Army("A1", combat="A1", recon="A1", rp=9), Army("A2", occupation="A2"))
    recon = force("Ann", "recon")
    table.supply("Ann", forced_march=recon, dig_in=recon, bombardment="first")
    table.move("Ann", "combat", "A2")
    table.end_turn()
    assert [line for line in table.log("Ann").splitlines() if "lapsed" in line] == [
        "Bombardment lapsed: battle 1 was not played.",
        "Dig in for the Recon lapsed: it had no new battle this turn.",
        "Forced march for the Recon lapsed: it did not move this turn.",
    ]
    assert "lapsed" not in table.log("Bob")
