"""Format 1 kept mega battles and Treachery tables apart from other battles.

In this save of `flags`, Bo won the Planetstrike, a brawl was called off, and Cy won the asteroids
at Treachery by 30 to 10 and 5. A second brawl, also Treachery, is part way through its companion.
"""

import lzma
from pathlib import Path
from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.past import Past
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.territory.control import owner, sites_of
from tests.rules.games.treachery.club import Club
from tests.rules.random_play.test_desk import answers

STRIKE = ("Opening Planetstrike", ["Bo", "Ann", "Cy"], "Bo", "Boom", {})
SCORES = {"Ann": 10, "Bo": 5, "Cy": 30}
ASTEROIDS = ("The asteroid complex", ["Cy", "Ann", "Bo"], "Cy", "Betrayed", SCORES)
BRAWL = ("Brawl", ["Ann", "Bo", "Cy"], None, "", {})


@pytest.fixture
def saved(tmp_path):
    path, packed = tmp_path / "c.forlorn", Path(__file__).with_name("mega-battles-in-format-1.xz")
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    with Campaign.open(path, RULE_SETS, generator=Random(1)) as campaign:
        yield campaign
        assert faults(campaign) == []


def megas(view):
    rows = (row for row in reports.status(view)["battles"] if row["kind"] == "mega")
    return [(r["title"], r["players"], r["winner"], r["report"], r["scores"]) for r in rows]


def first(campaign, step):
    return next(entry.number for entry in answers(campaign) if entry.step == step)


def test_each_is_listed_once_and_the_last_is_fought_to_its_end(saved):
    assert megas(saved.view()) == [STRIKE, ASTEROIDS, BRAWL]
    game = Club(saved)
    game.answer("Mega battle: result", {"p1_points": 9, "p2_points": 2, "p3_points": 4})
    game.answer("End the mega battle", {})
    assert megas(saved.view())[2][:3] == ("Brawl", ["Ann", "Cy", "Bo"], "Ann")


def test_the_past_shows_one_that_was_waiting_and_then_called_off(saved):
    called, past = first(saved, "mega.call"), Past(saved, UMPIRE)
    assert megas(past.at(called).view()) == [STRIKE, BRAWL]
    assert [sheet.title for sheet in reports.battle_sheets(past.at(called).view(UMPIRE))] == [
        "Brawl"
    ]
    assert megas(past.at(called + 1).view()) == [STRIKE]


def test_a_rewind_takes_a_fought_one_out_of_the_archive(saved):
    rewind(saved, first(saved, "treachery.result") - 1)
    assert megas(saved.view()) == [STRIKE, ("The asteroid complex", *BRAWL[1:])]


def test_its_score_is_amended_and_the_prize_changes_hands(saved):
    question = OldQuestion(saved, first(saved, "treachery.result"))
    answer = question.asked.prompt.check({"p1_points": 40, "p2_points": 5, "p3_points": 30})
    Amendment(question, answer).commit("Wrong sheet")
    view = saved.view()
    assert megas(view)[1][1:3] == (["Ann", "Cy", "Bo"], "Ann")
    assert {owner(view, rock) for rock in sites_of(view, "asteroid_mines")} == {"p1"}
