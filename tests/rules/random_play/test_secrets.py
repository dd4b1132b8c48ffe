"""A rival's secrets never alter my view, prompts, refusals or pages."""

from contextlib import contextmanager
from random import Random

import pytest
from msgspec import Struct, structs

from forlorn.campaign.orders.records import ASK, Given, Order, StandingOrders
from forlorn.campaign.pending import Queue
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine, may_see, tag_of
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES
from forlorn.rules.games.flags.agendas.warlords import Agenda
from forlorn.rules.mechanics.armies.engagements import Muster
from forlorn.rules.mechanics.armies.forces import Strength
from forlorn.rules.mechanics.fixtures.dice import Odds
from forlorn.rules.mechanics.scouting.exploration import Survey, is_unexplored
from forlorn.rules.mechanics.scouting.intelligence import Sighting
from tests.rules.random_play.player import (
    at_each_prompt,
    choose,
    everything_shown,
    random_campaign,
    records,
)

# The records through which the rules themselves give a secret away.
DISCLOSURES = (Muster, Odds, Sighting)
OPEN_BOOKS = ("missions", "locations")


def hidden_from(seat, campaign):
    hidden = (each for each in records(campaign).values() if not may_see(seat, each.audience))
    return [record for record in hidden if not isinstance(record, Queue)]


def altered(value):
    """With other figures and other words. Ids stay, so that it still fits the campaign."""
    if isinstance(value, tuple):
        return tuple(map(altered, value))
    if not isinstance(value, Struct):
        return value + 1 if type(value) is int else value
    fields = structs.asdict(value)
    changes = {key: altered(each) for key, each in fields.items()}
    changes |= {key: f"Other {fields[key]}" for key in ("name", "words", "use") if key in fields}
    if isinstance(value, Given) and value.answers:  # as a move, it rules out those that follow
        changes["answers"] = ("hold_all",)
    if isinstance(value, Order):  # it is in the id by which a script answers for any player
        changes["changes"] = value.changes
    if isinstance(value, StandingOrders):
        changes["values"] = dict.fromkeys(value.values, ASK)
    if isinstance(value, Agenda):
        book = AGENDA_RULES.shipped()
        aims = list(book.personal if value.aim in book.personal else book.campaign)
        changes["aim"] = aims[aims.index(value.aim) - 1]
    return structs.replace(value, **changes)


def other_secrets(campaign, seat):
    """Every record that is hidden from this seat, changed; and hazards that it has not met."""
    yield from map(altered, hidden_from(seat, campaign))
    if "detachments" in campaign.rules.data:
        for territory in campaign.map.territories:
            if is_unexplored(campaign.view(seat), territory) and seat != PUBLIC:
                yield Survey(id=territory, audience=("nobody",), hazard="broken_ground")


def step_of(asked):
    return asked.step and tag_of(type(asked.step))


def own_pages(campaign):
    views = [campaign.view(player.id) for player in campaign.view().players]
    return [(reports.status(view), reports.slip(view)) for view in views]


@contextmanager
def swapped(campaign, replacements):
    originals = list(records(campaign).values())
    for record in replacements:
        campaign._state.write(type(record), record.id, record)
    campaign._asked = None
    yield
    campaign._state.replace_records(originals)
    campaign._asked = None


@pytest.mark.parametrize("id", [id for id in RULE_SETS if id not in OPEN_BOOKS])
@pytest.mark.parametrize("seed", range(3))
def test_changing_every_secret_changes_nothing_that_i_am_shown(id, seed):
    campaign = random_campaign(RULE_SETS[id], seed, players=4, turns=3)
    told = False
    for generator in at_each_prompt(campaign, seed):
        if step_of(first := campaign.prompts()[0]) == "attendance.take":
            campaign.answer(first.id, {})  # or a whole campaign may pass with no game
        if start := next((a for a in campaign.prompts() if step_of(a) == "treachery.start"), None):
            # A Treachery table has secrets only in the companion, which random play soon leaves.
            campaign.answer(start.id, start.example())
            while len(hidden_from(PUBLIC, campaign)) < 2:
                asked = campaign.prompts(UMPIRE)[0]
                campaign.answer(asked.id, asked.prompt.random(generator))
        elif generator.random() < 0.6:
            continue
        players = [player.id for player in campaign.view().players]
        seat = generator.choice([PUBLIC, campaign.prompts()[0].seat, *players])
        mine, theirs = everything_shown(campaign, seat), told or own_pages(campaign)
        with swapped(campaign, list(other_secrets(campaign, seat))):
            assert everything_shown(campaign, seat) == mine
            told = told or own_pages(campaign) != theirs
    assert told, "no swap changed a secret that its owner can see"


@pytest.mark.parametrize("id", OPEN_BOOKS)
def test_an_open_book_has_no_secret_to_change(id):
    campaign = random_campaign(RULE_SETS[id], 0, players=4, turns=3)
    hidden = [hidden_from(PUBLIC, campaign) for _ in at_each_prompt(campaign, 0)]
    assert hidden and not any(hidden)


@pytest.mark.parametrize("rules", [r for r in RULE_SETS.values() if "detachments" in r.data])
@pytest.mark.parametrize("seed", range(4))
def test_twin_campaigns_look_alike_until_the_rules_disclose_the_difference(rules, seed):
    """Unlike the test above, this sees a secret leak into the log as play goes on."""
    twins = [random_campaign(rules, seed, players=6, turns=2, dice="app") for _ in range(2)]
    generator, compared, planted = Random(seed), 0, False
    while not twins[0].view().clock.finished:
        if not planted and (strengths := twins[1].view("p2").all(Strength)):
            planted = True
            for each in strengths:
                more = structs.replace(each, points=each.points + 2, full=each.full + 2)
                twins[1]._state.write(Strength, more.id, more)
        asked, answer = choose(twins[0], generator)
        for twin in twins:
            twin.answer(asked.id, answer)
        if any(twins[0].view("p1").all(k) != twins[1].view("p1").all(k) for k in DISCLOSURES):
            break
        if any(" of Army B lost " in line.text for line in twins[0].view().filed(LogLine)):
            break  # a result tells everyone what was fielded
        if planted and generator.random() < 0.3:
            assert everything_shown(twins[0], "p1") == everything_shown(twins[1], "p1")
            compared += 1
    assert compared
    assert twins[0].view(UMPIRE).all(Strength) != twins[1].view(UMPIRE).all(Strength)
