"""What the rules remember from one answer to the next is what they would work out afresh."""

from random import Random

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.state import State
from forlorn.campaign.view import View
from forlorn.rules.catalogue import RULE_SETS, map_for
from forlorn.rules.games.treachery.crusade.cards import names_of
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.companion.play import script_of
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.lab.experiment import Experiment
from tests.rules.random_play.player import records


def worked_out(view):
    yield [(battle, script_of(view, battle)) for battle in battles(view)]
    for player in view.players:
        yield EDGES(view, player.id), names_of(view, player.id)
        if FEATURE_RULES.name in view.rules.data:
            yield working(view, player.id)


@pytest.mark.parametrize(
    ("id", "options"),
    [("flags", {"battle_missions": "rolled"}), ("locations", {}), ("treachery", {"turns": 3})],
)
def test_nothing_that_is_remembered_goes_stale(id, options):
    rules, generator = RULE_SETS[id], Random(3)
    trial = Experiment(rules=rules, map=map_for(rules), players=6, options=options)
    campaign = Campaign.found(trial.founding(), generator=generator)

    def check(_asked):
        afresh = State(rules, campaign.map, campaign.journal, records(campaign).values())
        assert list(worked_out(campaign.view())) == list(worked_out(View(afresh, PUBLIC)))

    play(campaign, generator, check)
    assert campaign.view().clock.finished
