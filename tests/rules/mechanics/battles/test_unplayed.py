import pytest

from tests.rules.table import Army, refused, stage


def challenged(**options):
    """Ann challenges Bob for A2, and Cat looks on."""
    ann = Army("A1 B1", combat="A1", recon="B1")
    bob = Army("A2 A3 A4", combat="A4", occupation="A2")
    table = stage(ann, bob, Army("B2 C1", "B2", vp=9), **options)
    table.challenge("Ann", "A2")
    return table


def carried():
    table = challenged()
    table.stack("Ann", "recon")
    table.close(battle_1="carry")
    table.end_turn()
    return table


def test_the_phase_cannot_close_without_a_fate_for_each_unplayed_battle():
    with refused("Battle 1: Challenge at A2: this still needs an answer"):
        challenged().close()


@pytest.mark.parametrize(("fate", "winner"), [("attacker", "Ann"), ("defender", "Bob")])
def test_a_forfeit_is_a_win_for_the_side_that_was_ready(fate, winner):
    table = challenged()
    table.close(battle_1=fate)
    table.end_turn()
    assert table.asked("Take a flag") == [winner]
    assert table.vp(winner) == len(table.flags(winner).split()) + 1


def test_a_void_invasion_is_a_draw():
    table = stage(Army("A1", "A1"), Army("A2", "A2"))
    table.move("Ann", "combat", "A2")
    table.close(battle_1="void")
    table.end_turn()
    assert (table.where("Ann", "combat"), table.vp("Ann"), table.vp("Bob")) == ("A1", 1, 1)


def test_a_carried_battle_keeps_its_sheet():
    table = challenged()
    table.stack("Ann", "recon")
    before = table.sheet(1)
    table.close(battle_1="carry")
    table.end_turn()
    after = table.sheet(1)
    assert (after.armies, after.stakes) == (before.armies, before.stakes)


def test_it_locks_its_target():
    table = carried()
    with refused("a carried-over battle waits at A2"):
        table.move("Cat", "combat", "A2")
    with refused("a carried-over battle waits at A2"):
        table.challenge("Cat", "A2")


def test_it_locks_its_detachments_and_is_its_attackers_next_challenge():
    table = carried()
    table.history.clear()
    table.run_to("battles")
    assert table.asked("Move your") == ["Bob", "Cat"]
    assert table.asked("Make a challenge") == ["Bob", "Cat"]


def test_it_applies_first_even_before_an_invasion_and_scores_in_the_turn_it_is_played():
    table = stage(Army("A1", "A1"), Army("A2 A3 C7", "A3", occupation="C7"), Army("C8", "C8"))
    table.challenge("Ann", "A2")
    table.name_fighter("Bob", "combat")
    table.close(battle_1="carry")
    table.end_turn()
    table.move("Cat", "combat", "C7")
    table.result(2, "Cat")
    table.result(1, "Ann")
    table.reach("Take a flag", "Ann")
    assert (table.owner("C7"), table.vp("Ann")) == ("Bob", 1)
    table.end_turn()
    assert (table.owner("C7"), table.vp("Ann")) == ("Cat", 3)


def test_it_carries_once():
    with refused("carries over only once"):
        carried().close(battle_1="carry")


def test_it_never_carries_past_the_last_turn():
    with refused("past the last turn"):
        challenged(turns=1).close(battle_1="carry")


def test_its_detachments_are_free_again_the_turn_after():
    table = carried()
    table.end_turn()
    table.move("Ann", "recon", "A1")
    table.challenge("Ann", "A2")
    assert table.fixtures() == ["Challenge at A2: Ann v Bob"]


def test_losses_can_be_entered_for_the_support_that_it_locked():
    table = carried()
    table.result(1, "Ann", attacker_support_losses=200)
    table.run_to("expansion")
    assert table.points("Ann", "recon") == 400


def test_an_absent_challenger_who_forfeits_it_still_risks_the_flag_on_its_sheet():
    table = carried()
    table.away("Ann")
    table.answer("What becomes of battle 1", None, "defender")
    assert table.prompt("Take a flag", "Bob").legal == ["A1"]


@pytest.mark.parametrize(("fate", "to_play"), [("void", 0), ("attacker", 0), ("play", 1)])
def test_marking_one_of_its_players_away_asks_for_its_fate_and_briefings_agree(fate, to_play):
    table = carried()
    table.away("Bob")
    choices = table.prompt("What becomes of battle 1").choices
    assert [choice.id for choice in choices] == ["void", "attacker", "play"]
    table.answer("What becomes", None, fate)
    assert [len(table.briefing(player).battles) for player in ("Ann", "Bob")] == [to_play] * 2
    with refused("locked in a carried-over battle"):
        table.move("Cat", "combat", "B1")
    assert len(table.prompt("Close the Battles").fields) == to_play


def test_no_enemy_marches_in_on_a_detachment_that_it_locks():
    table = carried()
    with refused("locked in a carried-over battle"):
        table.move("Cat", "combat", "B1")


@pytest.mark.parametrize(("flags", "refuge"), [("A2 B2", "B2"), ("A2 C8", None)])
def test_a_locked_detachment_whose_flag_is_taken_retreats_only_after_its_battle(flags, refuge):
    ann = Army(flags, combat="A2", occupation=flags[-2:])
    table = stage(ann, Army("A3 A4", "A4", vp=1), Army("A1", "A1", vp=2))
    table.challenge("Ann", "A3")
    table.challenge("Cat", "A2")
    table.result(2, "Cat")
    table.close(battle_1="carry")
    table.answer("Take a flag", "Cat", "A2")
    table.end_turn()
    assert (table.owner("A2"), table.where("Ann", "combat")) == ("Cat", "A2")
    table.result(1, "draw")
    table.end_turn()
    assert table.where("Ann", "combat") == refuge
