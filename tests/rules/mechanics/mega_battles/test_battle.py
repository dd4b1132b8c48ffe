from itertools import combinations
from math import dist

import pytest

from forlorn.rules import reports
from forlorn.rules.mechanics.mega_battles import free_for_all
from tests.rules.ground import small_map
from tests.rules.shipped import FLAGS, FORLORN
from tests.rules.table import IDS, Army, found, refused, stage


def ids(names):
    return [IDS[name] for name in names.split()]


def call(table, scenario, **details):
    table.answer("Call a mega", None, {"scenario": scenario, **details})


def fight(table, scenario, order, **details):
    call(table, scenario, **details)
    table.answer(table.campaign.prompts()[0].title, None, {"order": ids(order)})


def five():
    return stage(*(Army(flag) for flag in ("A1", "A2", "A4", "A6", "A8")), rules=FLAGS)


def belt():
    ann, bob = Army("A1 R1"), Army("C8 R2")
    return stage(ann, bob, rules=FLAGS, asteroids=True, features={"spaceport": "A1 C8"})


def test_the_planetstrikes_winner_takes_a_spaceport_as_a_fifth_flag_and_goes_first():
    table = found(3, small_map(spaceport="B4 K1"), FLAGS, planetstrike="yes")
    table.answer("Opening Planetstrike", None, {"order": ids("Cat Ann Bob")})
    with refused("No spaceport"):
        table.answer("Take your spaceport", "Cat", "A1")
    table.answer("Take your spaceport", "Cat", "K1")
    table.end_turn()
    assert table.asked("Place flag")[:6] == ["Cat", "Ann", "Bob", "Bob", "Ann", "Cat"]
    assert [len(table.flags(name).split()) for name in ("Ann", "Bob", "Cat")] == [4, 4, 5]
    assert table.owner("K1") == "Cat"


def test_the_asteroids_are_ordinary_ground_until_their_battle_and_then_held_for_good():
    assert "R1" in belt().prompt("Make a challenge", "Bob").legal
    table = belt()
    fight(table, "asteroids", "Ann Bob")
    assert table.flags("Ann") == "A1 R1 R2 R3"
    assert table.reminders("Ann")["Asteroid mines (R1, R2, R3)"] == "While held"
    with refused("Ann has won it"):
        call(table, "asteroids")
    table.end_turn()
    with refused("guns keep all rivals out"):
        table.challenge("Bob", "R2")


def test_the_asteroid_battle_waits_for_a_battle_carried_over_there():
    table = belt()
    table.challenge("Ann", "R2")
    table.close(battle_1="carry")
    table.end_turn()
    with refused("carried-over battle waits at R2"):
        call(table, "asteroids")


def test_the_asteroid_battle_needs_asteroids():
    with refused("no asteroid mines"):
        call(five(), "asteroids")


def test_the_alien_ships_four_prizes_go_in_finishing_order_with_no_duplicates():
    table = five()
    fight(table, "alien_ship", "Eve Bob Ann Dan Cat")
    table.answer("Take a prize", "Eve", {"prize": "mind_meld"})
    with refused("Eve has taken it"):
        table.answer("Take a prize", "Bob", {"prize": "mind_meld"})
    for player, prize in (("Bob", "armour"), ("Ann", "field"), ("Dan", "bionics")):
        table.answer("Take a prize", player, {"prize": prize})
    table.end_turn()
    assert table.asked("Take a prize") == ["Eve", "Bob", "Ann", "Dan"]
    texts = {name: "".join(n.text for n in table.briefing(name).effects.notes) for name in IDS}
    assert "to 2+ at best" in texts["Bob"] and "to 14 at most" in texts["Bob"]
    assert "to 3+ at best" in texts["Ann"] and "a 5+ invulnerable" in texts["Ann"]
    assert "+1 Attack or +1 Wound" in texts["Dan"]
    assert "chooses their powers" in texts["Eve"]
    assert texts["Cat"] == ""


def test_a_salvaged_prize_stays_on_its_owners_sheets():
    table = five()
    fight(table, "alien_ship", "Bob Ann")
    table.answer("Take a prize", "Bob", {"prize": "bionics", "bearer": "Old Kharn"})
    for _ in range(2):
        table.challenge("Ann", "A2")
        assert table.edges(1, "Bob") == ["Bionic implants: Old Kharn"]
        table.result(1, "draw")
        table.end_turn()


@pytest.mark.parametrize(("lasts", "kept"), [("campaign", True), ("battle", False)])
@pytest.mark.parametrize(
    ("scenario", "own"), [("arena", {}), ("own", {"title": "The Arena", "about": "No guns."})]
)
def test_the_organiser_sets_the_prize_and_nobody_scores(scenario, own, lasts, kept):
    table = five()
    fight(table, scenario, "Bob Ann", prize="A relic blade.", lasts=lasts, **own)
    assert [table.vp(name) for name in IDS] == [0] * 5
    table.challenge("Ann", "A2")
    assert table.edges(1, "Bob") == ["Prize: The Arena"]
    table.result(1, "draw")
    table.end_turn()
    assert ("Prize: The Arena" in table.reminders("Bob")) == kept


@pytest.mark.parametrize(
    ("scenario", "army"), [("alien_ship", "1,000 points"), ("arena", "Your warlord")]
)
def test_a_called_battle_has_a_sheet_and_is_on_its_players_briefings(scenario, army):
    table = five()
    call(table, scenario, players=ids("Ann Cat Eve"))
    [sheet] = reports.battle_sheets(table.umpire)
    assert [each.banner.name for each in sheet.armies] == ["Ann", "Cat", "Eve"]
    assert army in sheet.ground[0].notes[1].text
    assert "Most points comes first" in str(sheet.ground[1])
    assert [each.label for each in sheet.diagram.markers] == list("XCCC")
    assert [len(table.briefing(name).battles) for name in IDS] == [1, 0, 1, 0, 1]


def test_a_club_changes_the_house_mission_and_keeps_what_it_leaves_alone():
    table = five()
    ours = {
        "rounds": 3,
        "rules": [{"name": "Fog", "text": "Nobody sees beyond 18″."}],
        "diagrams": {"3": {"length": 72, "width": 48, "zones": []}},
    }
    table.campaign.act("house.change", {"house": {"missions": {"mega": ours}}})
    call(table, "alien_ship", players=ids("Ann Cat Eve"))
    [sheet] = reports.battle_sheets(table.umpire)
    said = {note.title: note.text for note in sheet.ground[1].notes}
    assert (said["Length"], said["Fog"]) == ("3 rounds.", "Nobody sees beyond 18″.")
    assert "Most points comes first" in said["Finishing order"]
    assert (sheet.diagram.length, sheet.diagram.markers) == (72, ())
    for players in 4, 13:
        _, drawn = free_for_all.as_the_club_plays(table.umpire, players)
        assert len(drawn.markers) == players + 1


@pytest.mark.parametrize("players", range(2, 13))
def test_no_camp_is_favoured_or_touches_another(players):
    drawn = free_for_all.diagram(players)
    middle, *camps = (each.at for each in drawn.markers)
    reach = [dist(middle, each) for each in camps]
    assert len(camps) == players and max(reach) - min(reach) < 1
    assert min(dist(*pair) for pair in combinations(camps, 2)) >= 2 * 8 + 6
    assert all(8 <= inches <= drawn.length - 8 for each in camps for inches in each)


def test_one_that_is_called_off_changes_nothing_and_can_be_called_again():
    table = five()
    call(table, "alien_ship")
    table.answer("The crashed", None, {"outcome": "off"})
    table.end_turn()
    assert table.asked("Choose new") == []
    fight(table, "alien_ship", "Ann Bob")
    [row] = reports.status(table.view())["battles"]
    assert (row["kind"], row["turn"], row["winner"]) == ("mega", 2, "Ann")


def test_it_is_called_only_between_turns():
    table = five()
    table.away()
    assert "Call a mega battle" not in [asked.title for asked in table.campaign.prompts()]


def test_it_needs_two_players():
    with refused("at least 2"):
        call(five(), "own", players=ids("Ann"))


def test_the_asteroids_work_at_once_for_their_winner():
    table = stage(Army("A1 R1"), Army("C8"), rules=FLAGS, asteroids=True, disrupted="R1")
    fight(table, "asteroids", "Ann Bob")
    assert list(table.reminders("Ann")) == ["Asteroid mines (R1, R2, R3)"]


@pytest.mark.parametrize(("rules", "free"), [(FLAGS, True), (FORLORN, False)])
def test_army_lists_may_change_afterwards_unless_they_are_rosters(rules, free):
    table = stage(Army("A1"), Army("C8"), rules=rules)
    fight(table, "arena", "Ann Bob")
    assert ("Army lists may change" in table.log()) == free


def test_skipping_the_result_calls_it_off_and_invents_no_winner():
    table = belt()
    call(table, "arena")
    table.campaign.act("desk.skip/mega.finish/organiser", {"reason": "Never played"})
    assert "The mega battle was called off" in table.log()
