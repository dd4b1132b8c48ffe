import pytest

from forlorn.campaign.dice import Roll
from forlorn.rules.custom.blocks.spending.items import add_items, owned
from tests.rules.custom.club import club_rules, start
from tests.rules.table import IDS, refused


def dominion(players=3, cycle=1, house="other_house"):
    club = start(club_rules("necromunda-dominion"), players)
    club.answer("Choose your House", "Ann", house)
    club.skip_to(cycle)
    club.clear_the_map()
    return club


def challenge(club, player, rival, stake):
    answer = {"what": "make-challenge", "where": stake, "against": IDS[rival]}
    club.answer("Make a challenge", player, answer)


def after_a_battle(*tiles, house="other_house", settlement=4):
    """Ann holds those, and has just rolled for her settlement's credits."""
    club = dominion(house=house)
    for number, tile in enumerate(tiles, 1):
        club.hold("Ann", f"T{number}", tile)
    club.stage(lambda tx: add_items(tx, "p1", "dome_runner", 1))
    challenge(club, "Ann", "Bob", "T9")
    club.result(1, "Bob")
    club.roll("Income", settlement)
    return club


def test_six_players_have_a_pool_of_eighteen():
    assert len(dominion(6).umpire.map.territories) == 18


def test_a_settlement_on_four_and_ruins_on_two_with_a_dome_runner_pay_seventy():
    club = after_a_battle("ruins")
    club.roll("Old ruins", 2)
    assert (club.total("Ann", "credits"), club.owner("T9")) == (70, "Bob")


@pytest.mark.parametrize(("dice", "pay"), [((2, 5, 6), 130), ((2, 5, 5), 0)])
def test_a_collapsed_dome_pays_nothing_if_any_dice_match(dice, pay):
    club = after_a_battle("dome")
    club.answer("Digging out the dome", "Ann", {"number": 3})
    club.roll("Digging out the dome", *dice)
    assert club.total("Ann", "credits") - 40 == pay
    assert ("Digging out the dome" in club.reminders("Ann")) == (not pay)


def test_from_the_second_cycle_the_lowest_rating_challenges_first():
    club = dominion(cycle=2)
    for player, rating in {"Ann": 1250, "Bob": 980, "Cat": 1100}.items():
        club.give(player, rating=rating - 1000)
    club.end_turn()
    assert club.asked("Make a challenge") == ["Ann", "Bob", "Cat", "Bob", "Cat", "Ann"]


@pytest.mark.parametrize(("gap", "credits"), [(450, "1,400"), (390, "1,000")])
def test_a_gang_400_behind_is_lent_a_hundred_for_each_full_hundred(gap, credits):
    club = dominion()
    club.give("Bob", rating=gap)
    challenge(club, "Ann", "Bob", "T1")
    assert club.sizes(1) == {"Ann": f"{credits} credits", "Bob": f"{1000 + gap:,} credits"}


def test_declining_hands_over_the_stake():
    club = dominion()
    challenge(club, "Ann", "Bob", "T1")
    club.answer("Ann challenges you", "Bob", "decline")
    assert (club.owner("T1"), club.fixtures()) == ("Ann", [])


@pytest.mark.parametrize(("cycle", "barred", "free"), [(1, "T1", "T2"), (5, "T2", "T1")])
def test_occupation_is_for_unclaimed_territories_and_takeover_for_held(cycle, barred, free):
    club = dominion(cycle=cycle)
    club.hold("Bob", "T1")
    with refused("Not allowed"):
        challenge(club, "Ann", "Bob", barred)
    challenge(club, "Ann", "Bob", free)
    assert club.fixtures() == [club.named(f"Challenge at <{free}>: Ann v Bob")]


@pytest.mark.parametrize(("picked", "stake"), [("T3", "T3"), (None, "T2")])
def test_whoever_holds_the_wastes_picks_the_stake_when_challenged(picked, stake):
    club = dominion()
    club.hold("Bob", "T1", "wastes")
    challenge(club, "Ann", "Bob", "T2")
    club.answer("Ambush in the wastes", "Bob", picked)
    club.result(1, "Ann")
    club.end_turn()
    assert [each for each in ("T1", "T2", "T3") if club.owner(each) == "Ann"] == [stake]


def test_downtime_credits_cannot_be_saved():
    club = dominion(cycle=4)
    club.answer("Buy", "Ann", {"what": "recruits"})
    assert (club.total("Ann", "allowance"), club.total("Ann", "rating")) == (200, 1050)
    club.end_turn()
    assert club.total("Ann", "allowance") == 0


@pytest.mark.parametrize(("dice", "juves", "gangers"), [((6, 1), 1, 0), ((6, 6), 0, 1)])
def test_sixes_in_the_settlement_bring_recruits(dice, juves, gangers):
    club = after_a_battle()
    club.roll("The settlement's young", *dice)
    assert [owned(club.umpire, "p1", each) for each in ("juve", "ganger")] == [juves, gangers]


@pytest.mark.parametrize(
    ("house", "hurt", "reputation"), [("cawdor", False, 2), ("outlaw", True, 1)]
)
def test_doubles_in_the_refuse_drift_hurt_all_but_cawdor(house, hurt, reputation):
    club = after_a_battle("drift", house=house)
    club.roll("Sifting the drift", 3, 3)
    assert (club.total("Ann", "credits"), club.figure("Ann", "reputation")) == (70, reputation)
    assert ("Sifting the drift" in club.reminders("Ann")) == hurt


@pytest.mark.parametrize(
    ("house", "tiles", "dice"),
    [
        ("cawdor", ["shrine"], 4),
        ("van_saar", ["shrine"], 2),
        ("van_saar", ["bazaar", "device"], 2),
        ("cawdor", ["bazaar", "device"], 1),
        ("outlaw", ["doc_shop"], 1),
        ("cawdor", ["doc_shop"], 0),
    ],
)
def test_a_house_changes_the_dice_that_a_territory_pays(house, tiles, dice):
    club = after_a_battle(*tiles, house=house)
    club.end_turn()
    rolls = [roll for roll in club.umpire.filed(Roll) if roll.subject.endswith("/T1")]
    assert sum(len(roll.faces) for roll in rolls) == dice


def test_a_territory_can_be_traded_for_a_captive():
    club = dominion()
    club.hold("Ann", "T1")
    club.answer("Act", "Ann", {"what": "ransom", "where": "T1"})
    club.answer("Trade it for a captive", "Ann", "p3")
    assert club.owner("T1") == "Cat"


def test_kills_and_ratings_come_in_with_results_and_five_titles_close_the_seventh_cycle():
    club = dominion(cycle=7)
    club.hold("Bob", "T1")
    challenge(club, "Ann", "Bob", "T1")
    club.result(1, "Ann", attacker_kills=2, defender_kills=5, attacker_rating=1400)
    club.end_turn()
    titles = [line.split(", with")[0] for line in club.log().splitlines() if ", with " in line]
    assert titles[-5:] == [
        "Most territories: Ann",
        "Most enemies taken out: Bob",
        "Richest: Ann",
        "Most battles: Ann and Bob",
        "Best known: Ann, Bob and Cat",
    ]


def test_the_club_is_reminded_to_draw_the_pool():
    club = start(club_rules("necromunda-dominion"), 3)
    club.skip_to(1)
    assert "drawn at random" in club.log()
