"""Random play at length: no crash, no dead end, totals equal ledgers, and no secret is shown.

    python -m tests.rules.random_play.many FIRST END [PROCESSES]

A seed decides everything about its campaign, so `many 17 18` plays seed 17 again.
"""

import logging
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from logging.handlers import BufferingHandler
from multiprocessing import Pool
from random import Random

import pytest

from forlorn.app.tuning import tune
from forlorn.campaign.acts import ACTS
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import on_offer
from tests.rules.random_play.player import (
    assert_well_ended,
    at_each_prompt,
    cramped_map,
    everything_shown,
    random_campaign,
)
from tests.rules.random_play.test_secrets import hidden_from, other_secrets, step_of, swapped

WAYS = [
    (id, orders)
    for id, rules in on_offer().items()
    for orders in (("sealed", "in_turn") if "orders" in rules.options else ("no orders",))
]
COLUMNS = ("campaigns", "answers", "secrets", "failed", "seconds")
_FULL_SIZE = 0.04  # the share that have up to 12 players, and their rules' own length
_MOST_SECONDS = 120  # of processor time, after which a campaign counts as hung


def way_of(seed):
    return WAYS[seed % len(WAYS)]


def campaign_of(seed):
    (id, orders), luck = way_of(seed), Random(f"size {seed}")
    rules, size = on_offer()[id], {}
    if luck.random() >= _FULL_SIZE:
        size = {"players": luck.randint(rules.fewest_players, 5), "turns": luck.randint(2, 4)}
        if rules.map == "forlorn" and size["players"] <= 4 and luck.random() < 0.5:
            size["map"] = cramped_map()
    return random_campaign(rules, seed, orders=orders, **size)


def meddle(seat, luck):
    """What no prompt asks for: an undo, or an order with fallbacks and a condition."""
    if luck.random() < 0.3 and seat.can_undo():
        seat.undo()
    elif (plan := seat.plan()).can_change:
        order = luck.choice(plan.orders)
        answer, *others = (order.prompt.random(luck) for _ in range(1 + 2 * order.takes_fallbacks))
        seat.give(order.word, answer, others, {f.key: f.random(luck) for f in order.conditions})


def sit_down(campaign, luck):
    """A Treachery table has secrets only in the companion, which random play soon leaves."""
    starts = (a for a in campaign.open_prompts().queued() if step_of(a) == "treachery.start")
    if not (asked := next(starts, None)):
        return False
    campaign.answer(asked.id, asked.example())
    while len(hidden_from(PUBLIC, campaign)) < 2 and (asked := campaign.open_prompts().first()):
        campaign.answer(asked.id, asked.prompt.random(luck))
    return True


def shown_to(campaign, seat):
    """The public is also shown what the organiser can do, with an example of each."""
    shown = everything_shown(campaign, seat)
    for act in ACTS(campaign.view()) if seat == PUBLIC else ():
        with suppress(Refusal):
            asked = campaign.act_prompt(act.id)
            shown[act.id] = asked.title, asked.example()
    return shown


def assert_no_secret_shown(campaign, seat):
    shown = shown_to(campaign, seat)
    with swapped(campaign, list(other_secrets(campaign, seat))):
        other = shown_to(campaign, seat)
    changed = [key for key in shown | other if shown.get(key) != other.get(key)]
    assert not changed, f"a secret changes what {seat} is shown: {changed}"


def play(seed):
    """Returns how many answers it took, and how often the secrets were tried."""
    campaign, luck = campaign_of(seed), Random(f"meddling {seed}")
    players, tried, tally = [p.id for p in campaign.view().players], set(), Counter()
    for _ in at_each_prompt(campaign, seed):
        tally["answers"] += 1
        if luck.random() < 0.04:
            meddle(Seat(campaign, luck.choice(players)), luck)
        seated = campaign.rules.id == "treachery" and not tried and sit_down(campaign, luck)
        if seated or luck.random() < 0.15:
            # This costs as much as twenty answers, so it favours a kind of secret that is new.
            seat = luck.choice([PUBLIC, *players])
            kinds = set(map(type, hidden_from(seat, campaign)))
            if kinds - tried or (kinds and luck.random() < 0.05):
                assert_no_secret_shown(campaign, seat)
                tried |= kinds
                tally["secrets"] += 1
    assert_well_ended(campaign)
    everything_shown(campaign, luck.choice(players))
    return tally


def _hung(*_):
    raise TimeoutError(f"still playing after {_MOST_SECONDS} s")


def outcome(seed):
    """Its seed, its tally, and what went wrong."""
    # A club's rule that breaks is logged and passed over, so the log must stay empty too.
    logging.getLogger().addHandler(log := BufferingHandler(sys.maxsize))
    signal.signal(signal.SIGPROF, _hung)
    signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
    start, fault = time.process_time(), ""
    try:
        tally = play(seed)
        assert not log.buffer, log.format(log.buffer[0])
    except (Exception, pytest.fail.Exception):
        tally, fault = Counter(failed=1), traceback.format_exc(-4)
    signal.setitimer(signal.ITIMER_PROF, 0)
    logging.getLogger().removeHandler(log)
    return seed, tally + Counter(campaigns=1, seconds=time.process_time() - start), fault


def main(first, end, processes=1):
    tallies, failed = defaultdict(Counter), []
    with Pool(processes, tune) as pool:
        for seed, tally, fault in pool.imap(outcome, range(first, end)):
            tallies[way_of(seed)] += tally
            if fault:
                failed.append(seed)
                print(f"Seed {seed}, {', '.join(way_of(seed))}:\n{fault}", flush=True)
    rows = {way: tallies[way] for way in WAYS} | {("all", ""): sum(tallies.values(), Counter())}
    print(" " * 22, *(f"{column:>10}" for column in COLUMNS))
    for (id, orders), tally in rows.items():
        print(f"{id:12}{orders:10}", *(f"{tally[column]:10,.0f}" for column in COLUMNS))
    print(f"These seeds failed: {failed}" if failed else "None failed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
