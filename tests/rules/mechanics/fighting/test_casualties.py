"""Battles by unit: stacking, casualties, Down rolls, experience and Battle Honours."""

import pytest

from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.mechanics.armies.engagements import LineUp
from forlorn.rules.mechanics.battles.hooks import UNITS
from forlorn.rules.mechanics.display.hooks import NOTICES
from forlorn.rules.mechanics.units.service import ServiceRecord
from tests.rules.mechanics.kit import stage
from tests.rules.table import Army, force, refused

DEAD = {"captain": 1, "alpha": 10, "beta": 10, "guard": 3, "tank": 1}


def invasion(recon=None, **states):
    """Ann, who keeps a roster, attacks Bob, who does not. Cat looks on."""
    ann, bob = Army("A1 B1", combat="A1", recon=recon), Army("A2 A3", occupation="A2")
    table = stage(ann, bob, Army("C8")).with_roster("Ann", **states)
    table.move("Ann", "combat", "A2")
    return table


def stack(table, *units):
    answer = {"support": force("Ann", "recon"), "units_2": {"reserve": list(units)}}
    table.answer("Stack for", "Ann", answer)


def fight(table, winner="Ann", **casualties):
    table.result(1, winner)
    table.casualties(1, "Ann", **casualties)
    table.close()
    return table


def test_a_600_point_neighbour_adds_whole_units_up_to_300():
    table = invasion(recon="A1")
    with refused("20 over half"):
        stack(table, "seer", "bikes")
    stack(table, "bikes", "skimmer")
    assert ("Stacking: Recon", "up to 300 pts") in table.fielded(1, "Ann")
    assert table.forces_on_sheet(1, "Ann")["In reserve"] == "Bikes (6), 180 pts; Skimmer, 120 pts."
    assert UNITS(table.view("Ann"), table.battle(1), "p1")[-3:] == ["Tank", "Bikes", "Skimmer"]


def test_an_opponent_learns_a_units_honours_and_no_more_of_its_past():
    past = {"xp": 6, "honours": ["Steadfast."]}
    table = invasion(recon="A1", alpha=past, bikes=past)
    stack(table, "bikes")
    table.reach("Close the Battles")
    [line_up] = table.view("Bob").all(LineUp)
    assert [squad.honours for squad in line_up.fielded if squad.honours] == [("Steadfast.",)] * 2
    assert not table.view("Bob").all(ServiceRecord)


def test_support_is_refused_where_no_whole_unit_fits():
    gone = {id: {"models": 0} for id in ("scouts", "bikes", "skimmer")}
    with refused("None of its units fits"):
        invasion(recon="A1", **gone).answer("Stack for", "Ann", {"support": "p1/2"})


def test_the_sheet_lists_scoring_units_and_has_a_box_for_each_unit_fielded():
    table = invasion(beta={"models": 0}, alpha={"models": 5})
    forces = table.forces_on_sheet(1, "Ann")
    assert forces["Scoring"] == "Alpha (5), 100 pts; Guard (3), 100 pts."
    assert forces["Other units"] == "Captain, 150 pts; Tank, 200 pts."
    [grid] = [field for field in table.sheet(1).result if field.key == "attacker_units"]
    assert [row.id for row in grid.rows] == ["captain", "alpha", "guard", "tank"]


def test_the_public_form_asks_only_for_the_points_only_sides_losses():
    table = invasion()
    keys = table.keys("Battle 1", None)
    assert [key for key in keys if "losses" in key or "units" in key] == ["defender_losses"]


def test_the_winner_is_entered_at_once_and_the_casualties_can_be_changed_until_the_close():
    table = invasion()
    table.result(1, "Ann", defender_losses=100)
    table.casualties(1, "Ann", alpha={"lost": 9})
    table.answer("Change casualties", "Ann", {"units": {"alpha": {"lost": 4}}})
    assert table.points("Ann", "combat") == 800
    table.close()
    assert (table.points("Ann", "combat"), table.points("Bob", "occupation")) == (720, 600)
    assert "lost 80 of its 800 pts" in table.log("Cat")


def test_no_result_applies_until_its_casualties_are_in():
    table = invasion()
    table.result(1, "Ann")
    table.close()
    assert [asked.title for asked in table.campaign.prompts(UMPIRE)] == ["Casualties of battle 1"]
    assert (table.umpire.clock.phase, table.owner("A2")) == ("battles", "Bob")
    table.casualties(1, "Ann")
    assert table.owner("A2") == "Ann"


def test_the_opponent_learns_the_units_and_a_bystander_never_does():
    table = fight(invasion(), alpha={"lost": 4})
    table.end_turn()

    def shown(player):
        view = table.view(player)
        pages = reports.briefing(view).sections, reports.slip(view)
        return str([table.log(player), pages, reports.status(view)])

    assert ("Alpha" in shown("Bob"), "Alpha" in shown("Cat")) == (True, False)


def test_casualties_of_a_result_that_was_taken_back_are_dropped():
    table = invasion()
    table.result(1, "Ann")
    table.casualties(1, "Ann", alpha={"lost": 9})
    table.answer("Change battle 1", None, {"winner": "unplayed"})
    table.close(battle_1="attacker")
    assert (table.squad("Ann", "alpha").models, table.squad("Ann", "alpha").service.xp) == (10, 0)


@pytest.mark.parametrize(
    ("id", "face", "survives"),
    [
        *(("captain", 3, True), ("captain", 2, False)),
        *(("alpha", 4, True), ("alpha", 3, False)),
        *(("tank", 5, True), ("tank", 4, False)),
    ],
)
def test_a_down_hq_needs_a_3_infantry_a_4_and_a_vehicle_a_5(id, face, survives):
    table = fight(invasion(), **{id: {"down": True}})
    table.roll(f"{id.title()} is Down", face)
    assert bool(table.squad("Ann", id).models) == survives


@pytest.mark.parametrize(("winner", "xp"), [("Ann", [2, 4]), ("Bob", [1, 3]), ("draw", [1, 3])])
def test_a_unit_earns_1_for_surviving_1_a_kill_and_1_for_a_win(winner, xp):
    table = fight(invasion(), winner, alpha={"kills": 2, "lost": 9})
    assert [table.squad("Ann", id).service.xp for id in ("captain", "alpha")] == xp


def test_stacked_units_take_their_own_losses_and_those_left_behind_earn_nothing():
    table = invasion(recon="A1")
    stack(table, "bikes")
    fight(table, reserves={"bikes": {"lost": 2}})
    assert (table.points("Ann", "recon"), table.points("Ann", "combat")) == (540, 800)
    assert [table.squad("Ann", id).service.xp for id in ("bikes", "seer")] == [2, 0]


def test_a_destroyed_unit_loses_its_experience_and_honours():
    table = invasion(alpha={"xp": 7, "honours": ("Steadfast.",)})
    alpha = fight(table, alpha={"lost": 10, "kills": 3, "down": True}).squad("Ann", "alpha")
    assert (
        alpha.models,
        alpha.service.xp,
        tuple(alpha.service.titles),
        table.asked("Alpha is Down"),
    ) == (0, 0, (), [])


def test_a_detachment_with_no_unit_left_is_annihilated():
    table = fight(invasion(), "Bob", **{id: {"lost": lost} for id, lost in DEAD.items()})
    assert table.where("Ann", "combat") is None


def names(squad):
    return [honour.partition(":")[0] for honour in tuple(squad.service.titles)]


def test_every_5_xp_earn_an_honour_from_the_units_own_table_and_repeats_roll_again():
    table = fight(invasion(alpha={"xp": 4}, tank={"xp": 3}), alpha={"kills": 4})
    for face in (3, 3, 1):
        table.roll("Battle Honour for Alpha", face)
    table.roll("Battle Honour for Tank", 3)
    assert names(table.squad("Ann", "alpha")) == ["Marksmen", "Steadfast"]
    assert names(table.squad("Ann", "tank")) == ["Gunnery aces"]
    assert "Marksmen" in table.slip("Ann")["Roster: Combat"][1].text


def test_six_honours_is_the_most():
    table = fight(invasion(alpha={"xp": 40}))
    for face in range(1, 6):
        table.roll("Battle Honour for Alpha", face)
    assert len(set(table.squad("Ann", "alpha").service.titles)) == 6
    assert table.owner("A2") == "Ann"


def test_kills_cannot_outnumber_the_enemys_units():
    table = stage(Army("A1", combat="A1"), Army("A2", occupation="A2"))
    table.with_roster("Ann").with_roster("Bob").move("Ann", "combat", "A2")
    table.result(1, "Ann")
    with refused("5 kills, and the enemy had 4 units"):
        table.casualties(1, "Ann", alpha={"kills": 3}, tank={"kills": 2})


def test_a_challenge_takes_casualties_by_unit_too():
    table = stage(Army("A1", combat="A1"), Army("A2", occupation="A2")).with_roster("Ann")
    table.challenge("Ann", "A2")
    assert fight(table, "draw", beta={"lost": 2}).points("Ann", "combat") == 770


def test_scouts_learn_units_as_they_were_then():
    bob = Army("A2 A3", combat="A3")
    table = stage(Army("A1", recon="A1"), bob).with_roster("Bob", alpha={"models": 4})
    table.move("Ann", "recon", "A2")
    table.roll("Scout A2", 4)
    table.end_turn()
    table.supply("Bob", replace_all=True)
    card = reports.territory_card(table.view("Ann"), "A3")
    [seen] = [note.text for note in card.notes if note.title == "Combat"]
    assert "680 pts in turn 1\nSeen in turn 1: Captain, Alpha (4)," in seen


def test_everyone_sees_whose_casualties_are_still_due():
    def due():
        sections = (s for s in NOTICES(table.view()) if s.title == "Casualties still due")
        return [note.title for section in sections for note in section.notes]

    table = invasion()
    table.result(1, "Ann")
    assert due() == ["Ann"]
    assert "still due from Ann" in table.prompt("Close the Battles").about[0].text
    table.casualties(1, "Ann", alpha={"lost": 1})
    assert due() == []
    assert "still due" not in table.prompt("Close the Battles").about[0].text


def test_a_detachment_that_is_bought_back_is_not_known_by_its_old_strength():
    table = fight(invasion(), "Bob", **{id: {"lost": lost} for id, lost in DEAD.items()})
    table.end_turn()
    table.arrange(lambda tx: tx.award("p1", "rp", 16, "staged", "Staged"))
    table.supply("Ann", rebuy_1=True)
    notes = reports.territory_card(table.view("Bob"), "A1").notes
    assert [note.text for note in notes if note.title == "Combat"] == ["Ann"]


def test_kills_are_limited_against_an_army_with_no_roster_too():
    table = invasion()
    table.result(1, "Ann")
    with refused("That is 21 kills"):
        table.casualties(1, "Ann", captain={"kills": 20}, alpha={"kills": 1})
