"""Figures that cannot be, examples that do no harm, and skips that say why."""

import pytest

from tests.rules.games.treachery.club import ANN, BOB, CAT, begun, club, crusaders
from tests.rules.table import refused

CARDS = "Update your Crusade cards"


def test_a_force_kills_no_more_units_than_the_others_fielded():
    game = crusaders()
    game.fight("probe", 1)
    with refused("That is 13 kills, and the others fielded 12 units"):
        game.answer(CARDS, {"units": {"captain": {"kills": 7}, "tank": {"kills": 6}}}, ANN)
    game.answer(CARDS, {"units": {"captain": {"kills": 12}}}, ANN)
    assert game.card("captain").kills == 12


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ({"played": 1, "survived": 2}, "Tank cannot have survived more battles"),
        ({"honours": "a; b; c; d; e; f; g"}, "Tank can have at most 6 Battle Honours"),
    ],
)
def test_a_corrected_card_has_to_be_possible(card, reason):
    with refused(reason):
        crusaders().campaign.act("crusade.set_cards/p1", {"cards": {"tank": card}, "reason": "x"})


def test_an_army_loses_no_more_power_than_it_has():
    game = begun()  # of 50 Power
    game.answer(": round 1", {"p1_lost": 30})
    with refused("from 0 to 20"):
        game.answer(": round 2", {"p1_lost": 21})


def test_power_in_reserve_needs_its_units():
    with refused("Say how many units"):
        begun().sit(ANN, power=10)


def test_closing_the_phase_on_a_game_in_progress_can_count_its_score():
    game = begun()
    game.answer(": round 1", {"p2_points": 15, "p3_points": 5})
    assert game.reach("Table 1: result").example()["p2_points"] == 15
    game.answer("Close the Battles", game.reach("Close the Battles").example())
    assert (game.totals("vp"), game.totals("wins")) == ([0, 15, 5, 0], [0, 1, 0, 0])
    assert "the companion was stopped in round 2, at Ann 0, Bob 15, Cat 5, Dee 0." in game.log()


def test_the_example_takes_free_keywords():
    game = crusaders()
    game.fight("monument", 1)
    game.answer("Your victor bonus", game.reach("Your victor bonus").example())
    keywords = [game.card(unit).keyword for unit in ("captain", "guard", "scouts", "tank")]
    assert keywords == ["Treacherous", "Honourable", "Treacherous", ""]


def test_an_army_that_cannot_muster_is_told_why_its_cards_stand_still():
    game = club(cards="on")
    game.answer("Your Order of Battle", {"roster": [{"name": "Titan", "points": 2000}]}, ANN)
    game.fight("probe")
    assert "Ann musters on paper: no Warlord of theirs fits in 50 Power." in game.log()
    assert "No Crusade card of Ann changes: none of their units was mustered." in game.log()


def test_a_turn_with_too_few_players_says_so():
    game = club()
    game.answer("Is anyone away", {"absent": [BOB, CAT]})
    assert "Nobody plays this turn: a table needs 3 players." in game.log()
