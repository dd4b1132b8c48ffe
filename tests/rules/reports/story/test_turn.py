from string import Formatter

import pytest

from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.reports.story import phrases
from forlorn.rules.reports.story.battles import fixtures
from forlorn.rules.reports.story.events import Event
from forlorn.rules.reports.story.turn import stories, story
from forlorn.rules.reports.story.wording import _say, headline, paragraph, sentence
from tests.rules.shipped import FLAGS
from tests.rules.table import Army, stage


def story_of(table, turn):
    return story(table.campaign, turn)


def said(table, turn, kind):
    return [sentence(table.view(), e) for e in story_of(table, turn).events if e.kind == kind]


def invade(table, winner):
    table.move("Ann", "combat", "A2")
    table.result(1, winner)
    table.end_turn()


def test_a_prize_that_is_taken_with_the_lead_makes_the_headline():
    ann, bob = Army("A1 B1", "A1"), Army("A2 A3", "A2", vp=1)
    table = stage(ann, bob, features={"spaceport": "A2"})
    table.end_turn()
    invade(table, "Ann")
    told = story_of(table, 2)
    assert headline(table.view(), told) == "A2 falls, and the lead with it"
    assert said(table, 2, "taken") == ["Bob lost the fight for the spaceport at A2 to Ann."]
    assert said(table, 2, "lead") == ["The lead changed hands, from Bob to Ann."]
    assert ("A2", "p2", "p1") in told.handovers
    assert [(x.banner.name, x.climbed) for x in told.table] == [("Ann", 1), ("Bob", -1)]


def test_holding_out_against_a_larger_army_is_an_upset():
    table = stage(Army("A1", "A1"), Army("A2 A3", "A2", lost={"combat": 400}))
    invade(table, "Bob")
    first = story_of(table, 1).events[0]
    assert (first.kind, first.is_upset) == ("held", True)
    assert first.armies[0] < first.armies[1]
    assert headline(table.view(), story_of(table, 1)) == "The few hold A2"


def test_three_wins_are_a_streak_until_somebody_ends_it():
    table = stage(Army("A1"), Army("A3"), rules=FLAGS)
    for winner, loser in [("Ann", "Bob")] * 3 + [("Bob", "Ann")]:
        table.friendly(winner, loser)
        table.end_turn()
    assert said(table, 2, "streak") == []
    assert said(table, 3, "streak") == ["Ann stretched a winning run to three games."]
    assert said(table, 4, "halted") == ["Bob ended a run of three wins for Ann."]
    assert [told for _, told in stories(table.campaign)] == [story_of(table, n) for n in range(6)]


def test_only_a_correction_that_moves_the_score_is_told():
    table = stage(Army("A1", vp=5, rp=1), Army("A3"))
    for currency, reason in (("rp", "Miscounted"), ("vp", "Entered twice")):
        answer = {"player": "p1", "currency": currency, "amount": 2, "reason": reason}
        table.campaign.act("desk.total", answer)
    assert said(table, 1, "correction") == ["A correction took 3 VP from Ann: “Entered twice”."]


def test_a_game_is_a_fixture_until_it_has_a_result():
    table = stage(Army("A1", "A1"), Army("A2 A3", "A2"))
    table.move("Ann", "combat", "A2")
    table.run_to("battles")
    [game] = fixtures(table.view())
    assert ([side.name for side in game.sides], game.territory) == (["Ann", "Bob"], "A2")
    table.result(1, "Ann")
    assert fixtures(table.view()) == ()


@pytest.mark.parametrize("book", [phrases.SENTENCES, phrases.HEADLINES])
def test_every_phrase_can_be_filled_and_leaves_names_alone(book):
    view, side = stage(Army("A1"), Army("A3")).view(), (Banner("p1", "{whom} turn", "", ""),)
    event = Event(kind="won", turn=1, weight=1, players=side, rivals=side, places=("A1",))
    for way in (way for ways in book.values() for way in ways):
        gaps = [gap for _, gap, _, _ in Formatter().parse(way) if gap in ("who", "whom")]
        assert _say(view, event, [way]).count("{whom} turn") == len(gaps)


def test_they_stands_only_for_the_subject_of_the_sentence_before():
    view = stage(Army("A1"), Army("A3")).view()
    ann, other = (Banner("p1", "Ann", "", ""),), (Banner("p2", "Ann B", "", ""),)
    wins = [
        Event(kind="won", turn=1, weight=1, players=ann, rivals=other, variant=n)
        for n in (0, 1, 0, 3)
    ]
    assert paragraph(view, wins) == (
        "Ann beat Ann B. They saw off Ann B. Ann beat Ann B. Ann B went down to Ann."
    )


def test_ground_that_a_correction_moved_is_no_conquest():
    table = stage(Army("A1"), Army("A2 A3"))
    table.campaign.act("desk.owner", {"territory": "A2", "owner": "p1", "reason": "Wrong flag"})
    assert story_of(table, 1).board.owners["A2"] == "p1" and said(table, 1, "taken") == []
