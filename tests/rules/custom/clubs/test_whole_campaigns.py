"""Clubs' campaigns and templates, played to their ends."""

from random import Random

import pytest

from forlorn.campaign import audit
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import template
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.tools.bots.play import play
from tests.rules.custom.club import club_rules
from tests.rules.random_play.player import at_each_prompt, everything_shown, random_campaign

CLUBS = ["hexrealm", "fields-of-blood", "angamar", "necromunda-dominion"]
CLUBS += ["daemonic-rift", "hex-crusade", "mighty-kingdoms"]
DEFINITIONS = {name: club_rules(name) for name in CLUBS}
DEFINITIONS |= {
    name: template(name) for name in ("kingdoms", "turf-war", "far-shore", "island-war")
}

every_one = pytest.mark.parametrize("definition", DEFINITIONS.values(), ids=DEFINITIONS)


@every_one
def test_bots_fight_it_out_to_the_end(definition):
    turns = definition.end.turns or 10
    rules = compile_definition(definition)
    fixed = {"orders": definition.who_acts.orders, "dice": "app", "turns": turns}
    seats = min(6, rules.most_players)
    campaign = random_campaign(rules, 1, players=seats, map=rules.usual_map(seats), **fixed)
    play(campaign, Random(1), lambda _: False)
    view = campaign.view(UMPIRE)
    assert view.clock.winners and (view.turn == turns or definition.end.target)
    assert sum(battle.played for battle in battles_since(view)) >= 6
    assert audit.faults(campaign) == []


@every_one
def test_any_answers_given_the_other_way_with_a_joiner_and_a_leaver_end_it(definition, caplog):
    rules = compile_definition(definition)
    fixed = {
        "orders": "in_turn" if definition.who_acts.orders == "sealed" else "sealed",
        "turns": 4,
    }
    campaign = random_campaign(rules, 2, players=4, map=rules.usual_map(4), **fixed)
    acts = {"desk.join": {"name": "Newcomer"}, "desk.leave/p4": {}}
    for number, _ in enumerate(at_each_prompt(campaign, 2)):
        for asked in campaign.prompts(UMPIRE)[:3]:
            asked.prompt.check(asked.seen_from(PUBLIC).example())
            list(asked.prompt.preview(asked.prompt.check(asked.example())))
        if number % 25 == 0:
            everything_shown(campaign, "p1")
        if acts and campaign.view().turn > 1 and number % 3 == 0:
            campaign.act(*acts.popitem())
    assert not acts and campaign.view().clock.winners
    assert (audit.faults(campaign), caplog.messages) == ([], [])
