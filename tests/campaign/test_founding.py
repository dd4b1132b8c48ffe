import pytest

from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import MAX_PLAYERS, Entrant, new_player
from tests.campaign.toy import found, play, reopen, vp


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"entrants": ["Ann"]}, "2 to 4 players, not 1"),
        ({"entrants": "ABCDE"}, "2 to 4 players, not 5"),
        ({"entrants": ["Ann", " aNN "]}, "Two players are called"),
        ({"entrants": ["Ann", " "]}, "needs a name"),
        ({"entrants": ["Ann", "\N{ZERO WIDTH SPACE}"]}, "needs a name"),
        ({"entrants": ["Ann", "x" * 61]}, "at most 60"),
        ({"entrants": ["Ann", "B\x1bo"]}, "control characters"),
        ({"entrants": ["Ann", "Organiser"]}, "another name"),
        ({"entrants": ["Ann", Entrant("Bo", colour="red")]}, "not a colour"),
        ({"entrants": ["Ann", Entrant("Bo", emblem="goat")]}, "no emblem"),
        ({"entrants": ["Ann", Entrant("Bo", COLOURS[0].lower(), EMBLEMS[0])]}, "same colour"),
        ({"entrants": ["Ann", Entrant("Bo", pin="12ab")]}, "PIN"),
        ({"name": ""}, "campaign needs a name"),
        ({"prize": 10}, "from 1 to 9"),
        ({"prize": "9" * 5000}, "from 1 to 9"),
        ({"dice": "loaded"}, "app, typed"),
        ({"prise": 2}, "Options: prize, dice"),
    ],
)
def test_a_bad_founding_says_what_is_wrong(choices, message):
    with pytest.raises(Refusal, match=message):
        found(**choices)


def test_names_and_options_survive_the_file(path):
    names = ["T'au & <b>Sons</b>", "Железные стражи", "../x", "x" * 60]
    found(path, entrants=names, prize=" 3 ").close()
    with reopen(path) as game:
        play(game, "score")
        assert ([player.name for player in game.view().players], vp(game)) == (names, 3)


def test_a_full_table_has_no_two_banners_alike():
    players = []
    for seat in range(MAX_PLAYERS):
        players.append(new_player(Entrant(f"Player {seat}"), players))
    assert len({(player.colour, player.emblem) for player in players}) == MAX_PLAYERS
