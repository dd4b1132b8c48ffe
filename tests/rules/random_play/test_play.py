"""What must hold of every rule set, however it is played."""

import re

import pytest

from forlorn.campaign import audit
from forlorn.campaign.acts import Act
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errands import Errand
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.campaign.steps import STEP_KINDS, Question
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES
from forlorn.rules.games.flags.agendas.warlords import Agenda
from forlorn.rules.games.forlorn.evictions import Relocate
from forlorn.rules.games.treachery.companion.table import TableQuestion
from forlorn.rules.games.treachery.crusade.victors import Claim
from forlorn.rules.mechanics.economy.supply import MakeLandfall
from forlorn.rules.mechanics.fixtures.dice import AcceptOdds
from forlorn.rules.mechanics.mega_battles.battle import CallMegaBattle
from forlorn.rules.mechanics.mega_battles.records import MegaTerms
from forlorn.rules.mechanics.mega_battles.scenarios import MEGA_RULES, OWN
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.tools.desk.friendlies import KeepAsFriendly
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import in_force
from tests.rules.random_play.player import (
    answer_once,
    archive,
    asked_of,
    assert_well_ended,
    at_each_prompt,
    cramped_map,
    every_rule_set,
    random_campaign,
    records,
    tiny_system,
)


@every_rule_set
@pytest.mark.parametrize("seed", range(8))
def test_there_is_no_dead_end_and_totals_equal_their_ledgers(rules, seed):
    squeezed = seed % 2 and rules.map == "forlorn"
    cramped = {"map": cramped_map(), "players": 4, "turns": 12} if squeezed else {}
    campaign = random_campaign(rules, seed, **cramped)
    named = {}
    for _ in at_each_prompt(campaign, seed):
        for asked in campaign.prompts(UMPIRE):
            question = asked.step or asked.title
            seen = asked.id in named
            assert named.setdefault(asked.id, question) == question, "an id was used twice"
            if seen and asked.unqueued and asked.actor != campaign.head.actor:
                continue  # only a player's own entries change their orders' prompts
            asked.prompt.check(asked.example())
            asked.prompt.check(asked.seen_from(PUBLIC).example())
    assert_well_ended(campaign)


@every_rule_set
@pytest.mark.parametrize("dice", ["app", "typed"])
@pytest.mark.parametrize("seat", [PUBLIC, UMPIRE])
def test_a_script_that_gives_the_first_example_finishes_the_campaign(rules, dice, seat):
    campaign = random_campaign(rules, 1, players=4, dice=dice)
    for _ in range(3000):
        if prompts := campaign.prompts(seat):
            campaign.answer(prompts[0].id, prompts[0].example())
    assert campaign.view().clock.finished


@every_rule_set
@pytest.mark.parametrize("dice", ["app", "typed"])
def test_reopening_at_any_prompt_changes_nothing(rules, dice, tmp_path):
    path = tmp_path / "c.forlorn"
    with random_campaign(rules, 2, players=4, dice=dice, turns=2) as campaign:
        campaign.save_as(path)
        for _ in at_each_prompt(campaign, 2):
            with Campaign.open(path, RULE_SETS) as reopened:
                assert records(reopened) == records(campaign)
                assert asked_of(reopened, UMPIRE) == asked_of(campaign, UMPIRE)
                assert reopened.undoable() == campaign.undoable()
        assert audit.faults(campaign) == []


@every_rule_set
def test_a_campaign_in_a_file_plays_as_one_in_memory(rules, tmp_path):
    twins = [random_campaign(rules, 3, players=4, turns=3) for _ in range(2)]
    twins[1].save_as(tmp_path / "c.forlorn")
    for campaign in twins:
        for _ in at_each_prompt(campaign, 3):
            pass
    assert records(twins[0]) == records(twins[1])
    assert archive(twins[0]) == archive(twins[1])
    twins[1].close()


@every_rule_set
@pytest.mark.parametrize("seed", range(2))
def test_undo_restores_the_state_and_makes_old_answers_stale(rules, seed, tmp_path):
    undone = 0
    with random_campaign(rules, seed, players=4, turns=3) as campaign:
        if seed == 0:
            campaign.save_as(tmp_path / "c.forlorn")
        for generator in at_each_prompt(campaign, seed):
            before = records(campaign), archive(campaign)
            questions = asked_of(campaign, UMPIRE)
            asked = answer_once(campaign, generator)
            if not campaign.undoable():
                continue
            campaign.undo()
            undone += 1
            assert (records(campaign), archive(campaign)) == before
            assert {(type(r), r.id): r for r in campaign.journal.records()} == before[0]
            again = asked_of(campaign, UMPIRE)
            assert [each[1:] for each in again] == [each[1:] for each in questions]
            with pytest.raises(Refusal, match="not open"):
                campaign.answer(asked.id, asked.example())
        assert audit.faults(campaign) == []
    assert undone > 5


@every_rule_set
def test_a_past_turn_shows_its_own_ledger_and_map(rules):
    campaign = random_campaign(rules, 4, players=5)
    next_turn_began = {}
    for _ in at_each_prompt(campaign, 4):
        next_turn_began.setdefault(campaign.view().turn - 1, reports.status(campaign.view()))
    for turn in range(campaign.view().turn):
        past, then = reports.status(campaign.view_of_turn(turn)), next_turn_began[turn]
        assert past["turn"] == turn
        for key in ("territories", "players", "ledger"):
            assert past[key] == then[key]


def test_random_play_reaches_every_question_and_each_links_to_its_rule():
    # A table's companion and its victor bonuses depend on the mission, so their tests play all 21.
    # A list is matched only when it is imported again, which has tests of its own too.
    unreached = {
        kind
        for kind in STEP_KINDS
        if issubclass(kind, Question)
        and not kind.__subclasses__()  # or it is only a base
        and not issubclass(kind, Act | Errand | TableQuestion | Claim | NewList)
        and kind.__module__.startswith("forlorn.rules")
        and not kind.__module__.startswith("forlorn.rules.custom")  # only a definition asks those
    }
    # These need a rare position or an amendment, so they have tests of their own.
    unreached -= {MakeLandfall, Relocate, KeepAsFriendly, AcceptOdds}
    for seed in range(100, 150):
        for rules in RULE_SETS.values():
            campaign = random_campaign(rules, seed, dice="app")
            books = map(Edition(rules, in_force(campaign.view())).book, rules.books)
            headings = set(re.findall(r"^#+ (.+)$", "\n".join(books), re.MULTILINE))
            for _ in at_each_prompt(campaign, seed):
                for asked in campaign.prompts(UMPIRE):
                    unreached.discard(type(asked.step))
                    assert asked.prompt.topic in headings
        if not unreached:
            break
    assert unreached == set()


def call_a_mega_battle_of_their_own(campaign):
    """No bot does, and luck alone is slow to."""
    prompts = campaign.open_prompts()
    for offer in prompts.offers({CallMegaBattle}):
        if prompts.find(offer.id):
            campaign.answer(offer.id, {"scenario": OWN, "title": "Brawl", "prize": "A pint."})


@pytest.mark.parametrize("id", ["flags", "forlorn"])
def test_random_play_reaches_every_feature_agenda_and_mega_battle(id):
    agendas, reached = AGENDA_RULES.shipped(), set()
    wanted = {*FEATURE_RULES.shipped().features, *agendas.personal, *agendas.campaign}
    wanted |= set(MEGA_RULES.shipped().battles)
    for seed in range(60):
        # On the small map a player can come to hold a whole world.
        small = {"map": tiny_system(), "players": 3} if seed % 3 == 0 else {"players": 5}
        campaign = random_campaign(RULE_SETS[id], seed, dice="app", **small)
        view = campaign.view(UMPIRE)
        for _ in at_each_prompt(campaign, seed):
            if OWN not in {*reached, *(each.scenario for each in view.all(MegaTerms))}:
                call_a_mega_battle_of_their_own(campaign)
            if view.clock.phase == "battles":
                reached.update(*(working(view, player.id) for player in view.players))
        reached.update(each.aim for each in view.all(Agenda) if each.revealed_in is not None)
        reached.update(each.scenario for each in view.all(MegaTerms) if each.winner)
        if wanted <= reached:
            break
    assert wanted - reached == set()
