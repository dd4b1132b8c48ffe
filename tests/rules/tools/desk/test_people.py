import pytest

from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.campaign.players import MAX_PLAYERS
from forlorn.rules.mechanics.turns.calendar import ranking
from tests.rules.table import Army, refused, stage


@pytest.fixture
def table():
    return stage(
        Army("A1", combat="A1", vp=9), Army("A2 A3", combat="A2", vp=7), Army("A5", vp=4, rp=2)
    )


def asked_of(table):
    return [(table.umpire.name(a.actor), a.title) for a in table.campaign.prompts()]


def test_a_late_joiner_places_four_flags_and_may_have_the_last_players_score(table):
    table.run_to("challenges")
    waiting = asked_of(table)
    table.campaign.act("desk.join", {"name": "Dee", "last_score": True})
    assert (table.umpire.total("p4", "vp"), table.umpire.total("p4", "rp")) == (4, 0)
    titles = []
    while (asked := table.campaign.prompts()[0]).actor == "p4":
        titles.append(asked.title)
        table.campaign.answer(asked.id, [3] if asked.kind == "roll" else asked.example())
    assert [t for t in titles if "flag" in t] == [f"Place flag {n} of 4" for n in (1, 2, 3, 4)]
    assert asked_of(table) == waiting


def test_a_joiner_starts_with_nothing_unless_the_organiser_says(table):
    table.campaign.act("desk.join", {"name": "Dee"})
    assert table.umpire.total("p4", "vp") == 0


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({}, "needs a name"),
        ({"name": " ann "}, "Two players are called"),
        ({"name": "Dee", "colour": "own", "own_colour": "red"}, "That colour: Write it like"),
        ({"name": "Dee", "colour": COLOURS[0], "emblem": EMBLEMS[0]}, "same colour and emblem"),
    ],
)
def test_a_bad_joiner_is_refused(table, answer, reason):
    head = table.campaign.head
    with refused(reason):
        table.campaign.act("desk.join", answer)
    assert table.campaign.head == head


def test_a_leavers_holdings_go_neutral_and_their_battle_is_forfeit(table):
    table.challenge("Ann", "A2")
    table.reach("Battle 1")
    table.campaign.act("desk.leave/p2", {"holdings": "neutral"})
    assert table.flags("Bob") == ""
    assert not any(title.startswith("Battle 1") for _, title in asked_of(table))
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (9 + 1 + 1, 7)


def test_frozen_holdings_stay_score_nothing_and_cannot_be_attacked_until_a_return(table):
    table.campaign.act("desk.leave/p2", {"holdings": "frozen"})
    with refused("has left, and their holdings are frozen"):
        table.challenge("Ann", "A2")
    table.end_turn()
    assert (table.flags("Bob"), table.vp("Bob")) == ("A2 A3", 7)
    assert ranking(table.umpire)["p2"] == 3
    assert "Bob" not in [player for player, _ in table.history]
    table.campaign.act("desk.come_back/p2", {})
    table.challenge("Ann", "A2")


def test_play_goes_on_if_it_was_waiting_for_the_leaver(table):
    table.reach("Move your Combat", "Ann")
    table.campaign.act("desk.leave/p1", {"holdings": "frozen"})
    assert asked_of(table)[0][0] == "Bob" and table.where("Ann", "combat") == "A1"


def test_a_replacement_takes_the_seat_in_mid_turn_without_the_pin(table):
    table.campaign.set_pin("p1", "1234")
    asked = table.reach("Move your Combat", "Ann")
    table.campaign.act("desk.leave/p1", {"holdings": "replacement", "name": "Zed"})
    assert asked_of(table) == [("Zed", asked.title)]
    assert (table.vp("Ann"), table.campaign.has_pin("p1")) == (9, False)
    assert "Ann left the campaign, and Zed took over." in table.log()


def test_the_last_two_players_can_only_be_replaced(table):
    table.campaign.act("desk.leave/p3", {"holdings": "neutral"})
    with refused("needs 2 players, so someone has to take over"):
        table.campaign.act("desk.leave/p2", {"holdings": "frozen"})


def test_a_player_is_renamed_and_recoloured(table):
    table.campaign.act(
        "desk.restyle/p1", {"name": "T'au & <b>Sons</b>", "colour": "own", "own_colour": "#102030"}
    )
    player = table.umpire.players[0]
    assert (player.name, player.colour, player.emblem) == (
        "T'au & <b>Sons</b>",
        "#102030",
        EMBLEMS[0],
    )


def test_a_reset_pin_stays_in_the_log_whatever_is_undone_or_rewound(table):
    table.campaign.set_pin("p2", "1234")
    table.away()
    number = table.campaign.head.serial
    table.campaign.act("desk.reset_pin/p2", {})
    assert not table.campaign.undoable()
    rewind(table.campaign, number)
    assert not table.campaign.has_pin("p2") and "reset the PIN of Bob" in table.log()


def test_a_joiner_is_offered_a_banner_that_nobody_has_up_to_the_last_seat():
    table = stage(Army("A1"), Army("A5"))
    table.campaign.act("desk.restyle/p1", {"colour": COLOURS[5], "emblem": EMBLEMS[15]})
    for number in range(MAX_PLAYERS - 2):
        table.campaign.act("desk.join", {"name": f"Joiner {number}"})
    assert len({(each.colour, each.emblem) for each in table.umpire.players}) == MAX_PLAYERS
