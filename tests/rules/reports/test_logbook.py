import pytest

from forlorn.campaign.records import EVERYONE, PUBLIC, UMPIRE, only
from forlorn.rules.reports.logbook import Logbook, Search
from tests.campaign.toy import ANN, BO, found, play


@pytest.fixture
def game():
    game = found(entrants=("Ann", "Ann Marie"))

    def write(runner):
        runner.tx.log(EVERYONE, "Ann took F1.", player=ANN, territory="F1")
        runner.tx.log(EVERYONE, "Ann Marie took F14.", player=BO, territory="F14")
        runner.tx.log(EVERYONE, "Ann Marie marched from F1 to F2, past Ann.", territory="F2")
        runner.tx.log(only(BO), "A hazard lies in F1.", player=BO, territory="F1")

    game.enter("write", "organiser", write)
    play(game, "end")
    return game


@pytest.mark.parametrize(
    ("search", "found"),
    [
        (Search(words="f14 TOOK"), ["Ann Marie took F14."]),
        (Search(territory="F1"), ["Ann took F1.", "Ann Marie marched from F1 to F2, past Ann."]),
        (Search(player=ANN, words="took"), ["Ann took F1."]),
        (Search(player=ANN, territory="F2"), ["Ann Marie marched from F1 to F2, past Ann."]),
        (Search(turn=2), ["Turn 2 begins."]),
        (Search(turn=0), []),
        (Search(words="hazard"), []),
        (Search(words=".* ("), []),
    ],
)
def test_every_filter_has_to_fit(game, search, found):
    assert [line.text for line in Logbook(game.view()).lines(search)] == found


def test_a_player_can_search_their_own_secrets(game):
    assert len(Logbook(game.view(BO)).lines(Search(words="hazard"))) == 1


def test_each_die_is_listed_for_those_who_may_see_it_with_where_it_came_from(game):
    play(game, "gamble", dice=[3, 4])
    play(game, "sneak")

    def listed(seat):
        throws = Logbook(game.view(seat)).throws(Search())
        return [(each.roller, each.dice, each.typed, each.secret) for each in throws]

    assert listed(PUBLIC) == listed(BO) == [("Ann", "2D6", True, False)]
    assert listed(ANN) == listed(UMPIRE) == [*listed(PUBLIC), ("Ann", "2D6", False, True)]
    assert Logbook(game.view()).throws(Search(player=ANN, turn=2))[0].faces == (3, 4)
    assert Logbook(game.view()).throws(Search(player=BO)) == []
