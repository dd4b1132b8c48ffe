"""Orders change when people are asked, and nothing else."""

from random import Random

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.orders.records import Obeyed
from forlorn.campaign.orders.sitting import Seal
from forlorn.campaign.records import ORGANISER, UMPIRE, LogLine, tag_of
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.territory.control import features, flags_of
from forlorn.rules.tools.bots.play import bot_answer, play
from tests.benchmarks.sittings import sittings
from tests.rules.random_play.player import random_campaign

with_orders = pytest.mark.parametrize("id", ["flags", "detachments", "forlorn"])


def key(turn, step):
    return turn, tag_of(type(step)), step.actor, step.subject


def legal(prompt, answer):
    try:
        return prompt.check(answer) == answer
    except Refusal:
        return False


@with_orders
@pytest.mark.parametrize("seed", range(3))
def test_orders_given_ahead_lead_to_the_campaign_of_the_same_answers_in_turn(id, seed):
    sealed, in_turn = (
        random_campaign(RULE_SETS[id], seed, players=5, turns=4, dice="app", orders=way)
        for way in ("sealed", "in_turn")
    )
    generator, ordered, said = Random(seed), {}, {}
    while asked := sealed.open_prompts().first():
        at = key(sealed.view().turn, asked.step)
        answer = asked.prompt.check(bot_answer(sealed, asked, generator))
        if asked.slot:
            ordered[at] = answer
        elif not asked.unqueued:
            said.setdefault(at, []).append(answer)
        sealed.answer(asked.id, answer)
    unasked = {}
    for each in sealed.view(UMPIRE).filed(Obeyed):
        unasked.setdefault((each.turn, each.step, each.actor, each.subject), []).append(each.answer)

    obeyed = 0
    while asked := in_turn.open_prompts().first():
        at = key(in_turn.view().turn, asked.step)
        answer = (unasked.get(at) or said[at]).pop(0)
        if at in ordered and legal(asked.prompt, order := ordered.pop(at)):
            assert answer == order
            obeyed += 1
        in_turn.answer(asked.id, answer)

    assert obeyed > 10
    assert outcome(sealed) == outcome(in_turn)


def outcome(campaign):
    view = campaign.view(UMPIRE)
    about_orders = ("sealed their orders", "The orders are in", "Your order")
    log = [x for x in view.filed(LogLine) if x.turn and not any(w in x.text for w in about_orders)]
    return reports.status(view) | {"options": None}, [line.text for line in log]


@with_orders
def test_only_what_happened_at_the_table_calls_a_player_back(id):
    called_back = set()
    for seed in range(4):
        campaign = random_campaign(RULE_SETS[id], seed, players=6, dice="app", orders="sealed")
        view = campaign.view()

        def note(asked, view=view):
            if view.turn and asked.actor != ORGANISER and not asked.unqueued:
                called_back.add(tag_of(type(asked.step)))

        play(campaign, Random(seed), note)
    assert called_back <= {"detachments.casualties", "detachments.check_losses"}


@pytest.mark.parametrize("seed", range(3))
def test_whatever_players_do_with_their_plans_each_can_be_shown_and_carried_out(seed):
    campaign = random_campaign(RULE_SETS["forlorn"], seed, players=3, turns=3)
    generator, given = Random(seed), 0
    while asked := campaign.open_prompts().first():
        seat = Seat(campaign, f"p{generator.randint(1, 3)}")
        if generator.random() < 0.5 and (plan := seat.plan()).can_change:
            order = generator.choice(plan.orders)
            answers = [order.prompt.random(generator) for _ in range(1 + 2 * order.takes_fallbacks)]
            condition = {field.key: field.random(generator) for field in order.conditions}
            seat.give(order.word, answers[0], answers[1:], condition)
            given += 1
        elif generator.random() < 0.1 and seat.can_undo():
            seat.undo()
        elif isinstance(asked.step, Seal):
            campaign.answer(asked.id, asked.prompt.random(generator))
        else:
            campaign.answer(asked.id, bot_answer(campaign, asked, generator))
    assert given and campaign.view().clock.finished


@pytest.mark.parametrize("seed", range(3))
def test_a_dealt_start_gives_everyone_four_plain_flags_in_pairs(seed):
    options = {"start": "dealt", "planetstrike": "no", "dice": "app"}
    view = random_campaign(RULE_SETS["forlorn"], seed, players=6, **options).view()
    for player in view.players:
        flags = flags_of(view, player.id)
        assert [features(view, flag) for flag in flags] == [()] * 4
        assert all(set(view.map.neighbours(flag)) & set(flags) for flag in flags)


@pytest.mark.parametrize("rosters", [False, True])
def test_six_players_need_six_sittings_to_set_up_and_few_a_week(rosters):
    set_up, *weeks = sittings(1, rosters=rosters, start="dealt")
    assert set_up == 6 and sum(weeks) / len(weeks) <= 14
