"""Nothing that is remembered goes stale: forgetting it all at every change alters nothing."""

from random import Random

import pytest

from forlorn.campaign.seat import Seat
from forlorn.campaign.state import State
from forlorn.rules.catalogue import rule_set
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.tools.bots.play import bot_answer
from tests.rules.custom.club import club_rules
from tests.rules.random_play.player import random_campaign


def revise(seat, generator):
    """Give, change or withdraw any one order, and read the plan that comes of it."""
    if (plan := seat.plan()).can_change:
        order = generator.choice(plan.orders)
        if order.given and generator.random() < 0.4:
            seat.withdraw(order.word)
        else:
            seat.give(order.word, order.prompt.random(generator))
    return [(each.word, each.summary, each.fault, each.preview) for each in seat.plan().orders]


def all_that_happens(rules, orders):
    options = {"orders": orders, "dice": "app", "turns": 3}
    campaign = random_campaign(rules, 1, players=3, map=rules.usual_map(3), **options)
    generator, seen = Random(1), []
    while asked := campaign.open_prompts().first():
        if asked.unqueued and generator.random() < 0.4:
            seen.append(revise(Seat(campaign, asked.actor), generator))
            continue
        boxes = getattr(asked.prompt, "fields", ())
        seen += [asked.prompt.text, *(getattr(box, "choices", None) for box in boxes)]
        campaign.answer(asked.id, bot_answer(campaign, asked, generator))
    return seen, [(entry.changes, filed) for entry, filed in campaign.journal.history()]


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("forlorn", "sealed"),
        ("far-shore", "sealed"),
        ("island-war", "sealed"),
        ("kingdoms", "sealed"),
        ("turf-war", "in_turn"),
        ("club:fields-of-blood", "in_turn"),
    ],
)
def test_a_campaign_that_remembers_nothing_plays_the_same(name, orders, monkeypatch):
    _, is_club, club = name.partition("club:")
    rules = compile_definition(club_rules(club)) if is_club else rule_set(name)
    usual, write = all_that_happens(rules, orders), State.write

    def write_and_forget(state, *change):
        write(state, *change)
        for kept in (state.memos, state.indexes, state.fleeting):
            kept.clear()

    monkeypatch.setattr(State, "write", write_and_forget)
    assert all_that_happens(rules, orders) == usual
