"""Sealed orders, played through each player's seat."""

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.audit import faults
from forlorn.campaign.dice import Roll
from forlorn.campaign.records import PUBLIC, UMPIRE, tag_of
from forlorn.campaign.seat import Seat
from tests.rules.table import IDS, Army, refused, stage


def sitting(*armies, **options):
    table = stage(*armies, **{"orders": "sealed"} | options)
    table.away()
    return table, *(Seat(table.campaign, id) for id in list(IDS.values())[: len(armies)])


def seal(*seats):
    for seat in seats:
        seat.seal()


def usual():
    return sitting(Army("A1 A2 A3", combat="A1", recon="A2"), Army("A5 A6", combat="A6"))


def test_a_players_prompts_come_together_and_end_in_the_seal():
    table, ann, _ = usual()
    listed = [(a.actor, tag_of(type(a.step))) for a in table.campaign.prompts(UMPIRE)]
    assert [step for actor, step in listed if actor == "p1"][-1] == "orders.seal"
    assert [actor for actor, _ in listed] == sorted(actor for actor, _ in listed)
    words = [order.word for order in ann.plan().orders]
    assert words == ["supply", "recon", "combat", "challenge", "expand"]
    assert all(a.prompt is None for a in table.campaign.prompts(PUBLIC))


def test_the_plan_shows_an_order_and_nothing_happens_until_all_have_sealed():
    table, ann, bob = usual()
    ann.give("combat", ["A2", "A3", "A4"], [["A2"]], {"at_most": 900})
    order = ann.plan().order("combat")
    assert (order.summary, order.arrow) == ("Combat moves to A4", ("A1", "A2", "A3", "A4"))
    assert (order.fallbacks, order.condition) == ((["A2"],), {"at_most": 900})
    assert order.preview[0].title == "Takes A4"
    ann.seal()
    assert table.where("Ann", "combat") == "A1" and not table.umpire.filed(Roll)
    assert (bob.plan().sealed, bob.plan().waiting) == (("p1",), ("p2",))
    with refused("sealed"):
        ann.give("combat", [])
    ann.unseal()
    ann.give("combat", ["A2"])
    seal(ann, bob)
    with refused("until everyone has"):
        ann.unseal()
    table.fixtures()
    assert table.where("Ann", "combat") == "A2"


def test_later_orders_assume_earlier_ones_and_are_marked_when_they_no_longer_fit():
    table, ann, _ = usual()
    before = set(ann.plan().order("expand").prompt.legal)
    ann.give("combat", ["A2", "A3", "A4"])
    opened = set(ann.plan().order("expand").prompt.legal) - before
    ann.give("expand", min(opened))
    assert not ann.plan().order("expand").fault and table.owner("A4") is None
    ann.withdraw("combat")
    assert ann.plan().order("expand").fault.startswith("Too far")


def test_supply_is_planned_with_the_turns_income_and_what_is_bought_back_can_march():
    _, ann, bob = sitting(Army("A1 A2", combat="", rp=200), Army("A5", combat="A5"))
    outline = [a.id for a in bob._campaign.prompts("p2") if a.actor == "p1"]
    assert "You have 202 RP" in ann.plan().order("supply").prompt.text
    ann.give("supply", {"rebuy_1": True})
    assert ann.plan().order("combat").prompt.origin == "A1"
    assert [a.id for a in bob._campaign.prompts("p2") if a.actor == "p1"] == outline[1:]


def test_two_who_order_one_expansion_are_served_by_fewest_flags_and_then_a_fallback():
    table, ann, bob = sitting(Army("A1"), Army("A3 A4"))
    spare = next(each for each in reversed(bob.plan().order("expand").prompt.legal))
    ann.give("expand", "A2")
    bob.give("expand", "A2", [spare])
    seal(ann, bob)
    table.end_turn()
    assert (table.owner("A2"), table.owner(spare)) == ("Ann", "Bob")
    told = "“Expand to A2” was not carried out. Not empty: A2 already has a flag of Ann."
    assert f"{told} Instead: Expand to {spare}." in table.log("Bob")
    assert "not carried out" not in table.log("Ann")


def test_a_march_stops_and_fights_where_a_rival_got_first():
    bobs = Army("B3", combat="B3", rating=5)
    table, ann, bob = sitting(Army("A1 A2 A3 A4", combat="A1"), bobs)
    ann.give("combat", ["A2", "A3", "A4"])
    bob.give("combat", ["A3"])
    seal(ann, bob)
    assert table.fixtures() == ["Invasion at A3: Bob v Ann"]
    assert table.where("Ann", "combat") == "A3"


@pytest.mark.parametrize(
    ("scouts", "most", "ends"), [(True, 800, "A3"), (True, 799, "A2"), (False, 5000, "A2")]
)
def test_a_combat_force_goes_only_if_the_scouts_count_few_enough(scouts, most, ends):
    table, ann, bob = sitting(Army("A2 B2", combat="A2", recon="B2"), Army("A3 B3", combat="A3"))
    ann.give("recon", ["B3"] if scouts else [])
    ann.give("combat", ["A3"], condition={"at_most": most})
    seal(ann, bob)
    if scouts:
        table.roll("Scout B3", 5)
    table.fixtures()
    assert table.where("Ann", "combat") == ends


@pytest.mark.parametrize(("attack", "ends"), [(["A3"], "A3"), ([], "A2")])
def test_an_occupation_force_goes_to_the_first_that_is_attacked(attack, ends):
    table, ann, bob = sitting(Army("A1 A2 A3", occupation="A2"), Army("A4", combat="A4"))
    ann.give("occupation", ["A1"], [["A3"]], {"if_attacked": True})
    bob.give("combat", attack)
    seal(ann, bob)
    table.fixtures()
    assert table.where("Ann", "occupation") == ends


def test_bad_orders_are_refused_and_change_nothing():
    _, ann, bob = usual()
    plan = [order.given for order in ann.plan().orders]
    for rule, order in {
        "no order “fly”": ("fly", []),
        "No border": ("combat", ["A2"], [["A6"]]),
        "no condition": ("recon", [], [], {"at_most": 5}),
        "whole number": ("combat", [], [], {"at_most": "many"}),
        "no fallbacks": ("supply", {}, [{}]),
        "at most 8": ("combat", [], [[]] * 9),
    }.items():
        with refused(rule):
            ann.give(*order)
    with refused("not open"):
        ann.answer(bob.prompts()[-1].id, {})
    assert [order.given for order in ann.plan().orders] == plan


def test_standing_orders_last_from_turn_to_turn_and_can_ask():
    table, ann, bob = sitting(Army("A1"), Army("A5"), features={"hive_city": "A1"})
    ann.set_standing({"expand": "pass", "taxes": "ask"})
    for _ in range(2):
        seal(ann, bob)
        table.end_turn()
        table.away()
    assert table.flags("Ann") == "A1" and len(table.flags("Bob").split()) == 3
    assert table.asked("Tax the hive") == ["Ann", "Ann"] and not table.asked("Expand")


def test_a_latecomer_holds_and_is_asked_nothing():
    table, ann, bob = usual()
    ann.give("combat", ["A2"])
    ann.set_standing({"expand": "ask"})
    bob.seal()
    table.campaign.act("orders.go_on", {"late": ["p1"]})
    table.end_turn()
    assert table.where("Ann", "combat") == "A1"
    assert "Ann" not in table.asked("Expand") and len(table.flags("Ann").split()) == 4


def test_the_absent_and_those_who_leave_are_not_waited_for():
    table = stage(Army("A1"), Army("A3"), Army("A5"), orders="sealed")
    table.away("Cat")
    Seat(table.campaign, "p1").seal()
    assert Seat(table.campaign, "p3").plan().waiting == ("p2",)
    leave = table.campaign.act_prompt("desk.leave/p2")
    table.campaign.act(leave.id, leave.example())
    assert "The orders are in" in table.log()


def test_one_players_actions_spoil_neither_the_others_ids_nor_their_undo():
    _, ann, bob = usual()
    ann.give("combat", ["A2"])
    ann.give("combat", ["A2", "A3"])
    ids = [asked.id for asked in ann.prompts()]
    stale = bob.prompts()[1]
    bob.answer(stale.id, stale.example())
    bob.undo()
    with refused("not open"):
        bob.answer(stale.id, stale.example())
    bob.seal()
    assert [asked.id for asked in ann.prompts()] == ids
    ann.undo()
    assert ann.plan().order("combat").answer == ["A2"]
    ann.undo()
    assert not ann.plan().order("combat").given and not ann.can_undo()
    bob.undo()
    assert bob.plan().can_seal


def test_the_last_seal_cannot_be_undone():
    table, ann, bob = sitting(Army("A1"), Army("A5"))
    seal(ann, bob)
    assert not bob.can_undo() and not table.campaign.undoable()


def test_played_in_turn_an_order_can_be_left_ahead_and_the_rest_is_asked():
    table, ann, _ = sitting(Army("A1 A2", combat="A1"), Army("A5", combat="A5"), orders="in_turn")
    ann.give("combat", ["A2"])
    table.end_turn()
    assert table.where("Ann", "combat") == "A2"
    assert table.asked("Move") == ["Bob"] and "Ann" in table.asked("Expand")


def test_a_change_of_option_waits_for_the_next_turn():
    table, ann, bob = usual()
    table.campaign.act("house.change", {"options": {"orders": "in_turn"}})
    seal(ann, bob)
    table.end_turn()
    assert not table.asked("Move")
    table.end_turn()
    assert table.asked("Move")


def test_an_order_can_be_amended_or_rewound_to():
    table, ann, bob = usual()
    ann.give("combat", ["A2"], [[]])
    number = table.campaign.head.serial
    bob.give("combat", ["A5"])
    seal(ann, bob)
    table.fixtures()
    Amendment(OldQuestion(table.campaign, number), ["A2", "A3"]).commit()
    assert (table.where("Ann", "combat"), table.where("Bob", "combat")) == ("A3", "A5")
    entry = next(e for e in table.campaign.journal.entries() if e.subject == "p2/1/False")
    rewind(table.campaign, entry.number)
    assert ann.plan().order("combat").fallbacks == ([],) and not bob.plan().order("combat").given


def test_a_joiner_chooses_agendas_deploys_and_marches_in_the_next_turns_sitting():
    table, ann, bob = usual()
    join = table.campaign.act_prompt("desk.join")
    table.campaign.act(join.id, join.example())
    seal(ann, bob)
    table.end_turn()
    table.away()
    cat, done = Seat(table.campaign, "p3"), []
    while "orders.seal" not in done:
        asked = cat.prompts()[0]
        done.append(tag_of(type(asked.step)))
        cat.answer(asked.id, asked.example())
    assert {"agendas.choose", "detachments.deploy", "detachments.move"} <= {*done}
    table.end_turn()
    assert table.points("Cat", "combat") and not table.asked("Deploy")


def test_the_usual_defender_leaves_its_owner_the_challenge_that_they_ordered():
    ann_army, bob_army = Army("A1 A8", "A1", "A8"), Army("A5 C8 K1", combat="C8", recon="K1", vp=1)
    table, ann, bob = sitting(ann_army, bob_army)
    ann.give("challenge", "A5")
    bob.give("challenge", "A8")
    seal(ann, bob)
    assert table.fixtures() == ["Challenge at A5: Ann v Bob", "Challenge at A8: Bob v Ann"]


@pytest.mark.parametrize("saved", [False, True])
def test_a_rivals_secret_order_neither_bars_my_undo_nor_goes_with_it(saved, tmp_path):
    table = stage(Army("A1 A2 A3", combat="A1", recon="A2"), Army("A5 A6", combat="A6"))
    table.run_to("movement")
    campaign = table.campaign
    if saved:
        campaign.save_as(tmp_path / "c.forlorn")
    ann, bob = Seat(campaign, "p1"), Seat(campaign, "p2")
    table.move("Ann", "recon", "A3")
    assert ann.can_undo()
    bob.give("challenge", "A1")
    bob.set_standing({"support": "ask"})
    ann.undo()
    assert table.where("Ann", "recon") == "A2"
    assert bob.plan().order("challenge").answer == "A1" and faults(campaign) == []
    bob.undo()
    assert not bob.plan().order("challenge").given
    bob.give("challenge", "A1")
    campaign.take_seat("p1")
    assert campaign.undoable() is None
