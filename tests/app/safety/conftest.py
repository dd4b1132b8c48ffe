import shutil
from random import Random

import pytest

from forlorn.app import api
from forlorn.app.cli import main
from forlorn.campaign.engine import Campaign
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots.play import play
from tests.app.cli.conftest import Outcome
from tests.app.desktop.window.conftest import no_unanswered_message, quick_hands

__all__ = ["no_unanswered_message", "quick_hands"]


@pytest.fixture(scope="session")
def third_turn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    api.demo(folder / "c.forlorn", rules="flags", players=3, turns=0, seed=1).close()
    with Campaign.open(folder / "c.forlorn", RULE_SETS, generator=Random(1)) as campaign:
        play(campaign, Random(1), lambda a: campaign.view().turn == 3 and a.kind == "territory")
    return folder


@pytest.fixture
def path(third_turn, tmp_path):
    """A campaign in its third turn, with a backup of each of the first two."""
    return shutil.copytree(third_turn, tmp_path / "club") / "c.forlorn"


@pytest.fixture
def forlorn(capsys):
    return lambda *words: Outcome(main([*map(str, words)]), *capsys.readouterr())
