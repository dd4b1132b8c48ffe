import pytest

from tests.rules.custom.club import club_rules, start


@pytest.fixture
def club():
    """Ann holds five tiles and Bob seven. Bob's D2, D3 and D4 border Ann, and F3 does not."""
    club = start(club_rules("angamar"), 5)
    club.clear_the_map()
    club.hold("Ann", "B3 B4 C2 C3 C4")
    club.hold("Bob", "D2 D3 D4 E2 E3 E4 F3")
    return club


def win(club, games=1):
    club.challenge("Ann", "p2")
    for _ in range(games - 1):
        club.answer("Make another challenge", "Ann", "p2")
    for number in range(1, games + 1):
        club.result(number, "Ann")


def try_for(club, tile, total):
    club.answer("Pick a tile", "Ann", tile)
    club.roll(club.named(f"Roll for <{tile}>"), total // 2, total - total // 2)
    return club.owner(tile) == "Ann"


@pytest.mark.parametrize(("base", "sizes"), [(2000, ["2,100", "2,000"]), (750, ["850", "750"])])
def test_five_tiles_against_seven_add_a_hundred_to_the_agreed_base(club, base, sizes):
    club.challenge("Ann", "p2")
    club.answer("What size", "Ann", {"base": base})
    assert list(club.sizes(1).values()) == [f"{size} points" for size in sizes]


@pytest.mark.parametrize(
    ("tile", "total", "taken"),
    [("D3", 4, True), ("D3", 3, False), ("F3", 7, True), ("F3", 6, False)],
)
def test_a_first_attempt_needs_four_beside_your_land_and_seven_away(club, tile, total, taken):
    win(club)
    assert try_for(club, tile, total) == taken


@pytest.mark.parametrize(("total", "taken"), [(6, True), (5, False)])
def test_a_third_attempt_in_a_month_on_a_bordering_tile_needs_six(club, total, taken):
    win(club, games=3)
    assert (try_for(club, "D2", 4), try_for(club, "D3", 4)) == (True, False)
    assert try_for(club, "D3", total) == taken


def test_a_defender_rolls_too_and_each_month_starts_afresh(club):
    win(club)
    try_for(club, "D2", 2)
    club.challenge("Bob", "p1")
    club.result(1, "Ann")
    assert try_for(club, "D2", 4)
