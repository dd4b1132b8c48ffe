from random import Random

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import UMPIRE, LedgerLine, LogLine
from forlorn.campaign.simulation import Simulation
from forlorn.rules.catalogue import RULE_SETS, rule_set
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.lab.experiment import Experiment
from tests.rules.random_play.player import records


def played(kind, id):
    rules, generator = rule_set(id), Random(1)
    trial = Experiment(rules=rules, map=rules.usual_map(3), players=3, options={"turns": 3})
    campaign = kind.found(trial.founding(), generator=generator)
    play(campaign, generator, lambda _: False)
    return campaign


@pytest.mark.parametrize("id", [*RULE_SETS, "far-shore"])
def test_a_simulation_ends_as_the_campaign_does_but_has_no_history(id):
    simulation, campaign = played(Simulation, id), played(Campaign, id)
    assert records(simulation) == records(campaign)
    assert simulation.view(UMPIRE).filed(LedgerLine) == campaign.view(UMPIRE).filed(LedgerLine)
    assert campaign.view().filed(LogLine) and not simulation.view().filed(LogLine)
    assert simulation.undoable() is None and not simulation.journal.history()
