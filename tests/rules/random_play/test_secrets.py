"""A rival's secrets never alter my view, prompts, refusals or pages."""

from contextlib import contextmanager
from random import Random

import pytest
from msgspec import structs

from forlorn.campaign.records import PUBLIC, UMPIRE, may_see
from forlorn.campaign.steps import Queue
from forlorn.rules.agendas.book import BOOK as AGENDAS
from forlorn.rules.agendas.warlords import Agenda
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.detachments.engagements import Muster
from forlorn.rules.detachments.exploration import Survey, is_unexplored
from forlorn.rules.detachments.forces import Strength
from forlorn.rules.detachments.intelligence import Sighting
from tests.rules.random_play.player import (
    at_each_prompt,
    choose,
    every_rule_set,
    everything_shown,
    random_campaign,
    records,
)

# The records through which the rules themselves give a secret away.
DISCLOSURES = (Muster, Sighting)


def other_secrets(campaign, seat):
    """Every record that is hidden from this seat, changed; and hazards that it has not met."""
    for record in records(campaign).values():
        if not may_see(seat, record.audience) and not isinstance(record, Queue):
            fields = structs.asdict(record).items()
            changes = {k: v + 1 for k, v in fields if type(v) is int}
            if isinstance(record, Agenda):
                book = AGENDAS.shipped()
                aims = list(book.personal if record.aim in book.personal else book.campaign)
                changes["aim"] = aims[aims.index(record.aim) - 1]
            yield structs.replace(record, **changes)
    if "detachments" in campaign.rules.data:
        for territory in campaign.map.territories:
            if is_unexplored(campaign.view(seat), territory) and seat != PUBLIC:
                yield Survey(id=territory, audience=("nobody",), hazard="broken_ground")


@contextmanager
def swapped(campaign, replacements):
    originals = list(records(campaign).values())
    for record in replacements:
        campaign._state.write(type(record), record.id, record)
    campaign._asked = None
    yield
    campaign._state.replace_records(originals)
    campaign._asked = None


@every_rule_set
@pytest.mark.parametrize("seed", range(3))
def test_changing_every_secret_changes_nothing_that_i_am_shown(rules, seed):
    campaign = random_campaign(rules, seed, players=4, turns=3)
    changed = 0
    for generator in at_each_prompt(campaign, seed):
        if generator.random() < 0.6:
            continue
        asked = campaign.prompts()[0]
        seat = generator.choice([PUBLIC, asked.seat, *(p.id for p in campaign.view().players)])
        mine = everything_shown(campaign, seat)
        secrets = list(other_secrets(campaign, seat))
        changed += len(secrets)
        with swapped(campaign, secrets):
            assert everything_shown(campaign, seat) == mine
    # Two have no secret. The third's are all in its companion, which has this test of its own.
    assert changed or rules.id in ("missions", "locations", "treachery")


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
        if planted and generator.random() < 0.3:
            assert everything_shown(twins[0], "p1") == everything_shown(twins[1], "p1")
            compared += 1
    assert compared
    assert twins[0].view(UMPIRE).all(Strength) != twins[1].view(UMPIRE).all(Strength)
