"""A battle of more than two sides is entered, printed and closed like any other."""

from dataclasses import replace

import pytest

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE
from forlorn.rules import reports
from forlorn.rules.mechanics.battles.battle import Battle, Result, summary
from forlorn.rules.mechanics.turns.hooks import TURN_BEGAN
from tests.rules.shipped import FLAGS
from tests.rules.table import Army, stage

SIDES = ("p1", "p2", "p3")


def brawl(**fields):
    terms = {"turn": 1, "number": 1, "kind": "brawl", "label": "Brawl", "sides": SIDES}
    return Battle(id="brawl", audience=EVERYONE, **terms, **fields)


@pytest.fixture
def table():
    module = Module()
    module.on(TURN_BEGAN)(lambda tx: tx.put(brawl()) if tx.turn == 1 else None)
    rules = replace(FLAGS, modules=(*FLAGS.modules, module))
    table = stage(Army("A1"), Army("A3"), Army("A5"), rules=rules)
    table.run_to("battles")
    return table


def test_every_side_is_on_the_sheet_and_each_card_names_the_rivals(table):
    assert [army.banner.name for army in table.sheet(1).armies] == ["Ann", "Bob", "Cat"]
    [card] = reports.briefing(table.view("Bob")).battles
    assert (card.notes[0].label, card.notes[0].title) == ("Against", "Ann and Cat")


def test_the_third_side_can_win(table):
    table.answer("Battle 1: Brawl", None, {"winner": "side_3"})
    table.end_turn()
    assert "Brawl: Cat beat Ann and Bob." in table.log()
    # A flag each, and the win.
    assert [table.vp(name) for name in ("Ann", "Bob", "Cat")] == [1, 1, 2]


@pytest.mark.parametrize(
    ("scores", "told"),
    [
        ((5, 9, 7), "Bob won with 9 VP, ahead of Cat 7 and Ann 5"),
        ((9, 2, 9), "Ann and Cat drew on 9 VP, ahead of Bob 2"),
        ((0, 0, 0), "Ann, Bob and Cat drew on 0 VP"),
    ],
)
def test_the_highest_score_wins_and_a_tie_for_it_is_a_draw(table, scores, told):
    result = Result.of(dict(zip(SIDES, scores, strict=True)))
    assert summary(table.view(), brawl(result=result)) == told
