import subprocess
import sys
from random import Random

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import ORGANISER, UMPIRE, LogLine
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots import play
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Mind
from tests.rules.shipped import FORLORN


def story(campaign):
    return [line.text for line in campaign.view(UMPIRE).filed(LogLine)]


def test_the_same_seed_gives_the_same_campaign():
    first, again, other = (demo_campaign(FORLORN, turns=2, seed=seed) for seed in (1, 1, 2))
    assert story(first) == story(again) != story(other)


@pytest.mark.parametrize(
    ("turns", "turn", "length", "finished"),
    [(0, 1, 6, False), (3, 4, 6, False), (6, 6, 6, True), (8, 8, 8, True)],
)
def test_a_demo_plays_whole_turns_and_is_lengthened_to_fit(turns, turn, length, finished):
    status = reports.status(demo_campaign(FORLORN, players=3, turns=turns, seed=1).view())
    assert (status["turn"], status["turns"], status["finished"]) == (turn, length, finished)
    assert max((line["turn"] for line in status["ledger"]), default=0) == turns


def test_a_demo_can_stop_with_the_battle_sheets_ready():
    campaign = demo_campaign(FORLORN, turns=1, seed=1, until="battles")
    sheets = reports.battle_sheets(campaign.view(UMPIRE))
    assert sheets and campaign.prompts()[0].title.startswith(f"Battle {sheets[0].number}:")
    assert all("pts" in army.sections[0].notes[0].aside for s in sheets for army in s.armies)


@pytest.mark.parametrize("wrong", [{"turns": -1}, {"turns": 201}, {"players": 1}, {"until": "tea"}])
def test_an_impossible_demo_is_refused(wrong):
    with pytest.raises(Refusal):
        demo_campaign(FORLORN, **wrong)


def test_bots_expand_attack_defend_and_reinforce():
    kinds, text = set(), ""
    for seed in range(3):
        campaign = demo_campaign(FORLORN, turns=6, seed=seed)
        status = reports.status(campaign.view())
        assert sum(player["flags"] for player in status["players"]) > 55
        assert len({line["player"] for line in status["ledger"] if line["source"] == "supply"}) == 5
        kinds |= {battle["kind"] for battle in status["battles"]}
        text += "\n".join(story(campaign))
    assert {"challenge", "invasion"} <= kinds
    assert "attacks the Occupation Force" in text and "more from their" in text


def test_a_players_bot_is_given_that_players_view(monkeypatch):
    campaign = demo_campaign(FORLORN, players=3, turns=0, seed=1)
    seats, answer = set(), Mind.answer

    def watched(mind, step, prompt):
        seats.add((step.actor, mind.view.seat))
        return answer(mind, step, prompt)

    monkeypatch.setattr(Mind, "answer", watched)
    play.play(campaign, Random(1), lambda _: campaign.view().turn > 1)
    assert seats == {("p1", "p1"), ("p2", "p2"), ("p3", "p3"), (ORGANISER, UMPIRE)}


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_games_bot_plays_the_mechanics_too(rules):
    bot = rules.bot() or USUAL
    assert USUAL.judgements.keys() <= bot.judgements.keys()
    assert [each for each in bot.reporters if each in USUAL.reporters] == USUAL.reporters


def test_the_catalogue_loads_no_bot():
    code = "import sys, forlorn.rules.catalogue; sys.exit(any('.bot' in m for m in sys.modules))"
    subprocess.run([sys.executable, "-c", code], check=True)
