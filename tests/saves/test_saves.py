import lzma
import subprocess
import sys
from random import Random

import pytest

from forlorn.app import api
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import UMPIRE
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots.play import bot_answer
from tests.app.contract.surface import promised
from tests.rules.random_play.player import MOST_ANSWERS, everything_shown
from tests.saves import make

SAVES = sorted(make.FOLDER.glob("*.forlorn.xz"))


def test_every_released_rule_set_has_a_save():
    released = {id for id in RULE_SETS if f"--rules {id}" in promised()}
    assert released and released <= {save.name.rpartition("-")[0] for save in SAVES}


@pytest.mark.parametrize("save", SAVES, ids=lambda save: save.name)
def test_an_old_save_opens_is_whole_and_plays_to_its_end(save, tmp_path):
    path, generator = tmp_path / "c.forlorn", Random(1)
    path.write_bytes(lzma.decompress(save.read_bytes()))
    with api.open(path) as opened:
        status = opened.status()
        assert (status["turn"], status["phase"], opened.check()) == (2, "battles", [])
        assert opened.status(turn=1)["turn"] == 1 and opened.answers()
    with Campaign.open(path, RULE_SETS, generator=generator) as campaign:
        campaign.journal.disk.execute("PRAGMA synchronous = OFF")  # for speed alone
        campaign.take_seat("p1", "1234")
        everything_shown(campaign, "p1")
        for _ in range(MOST_ANSWERS):
            if campaign.view().clock.finished:
                break
            asked = campaign.prompts(UMPIRE)[0]
            campaign.answer(asked.id, bot_answer(campaign, asked, generator))
        assert campaign.view().clock.finished and faults(campaign) == []


ALONE = """
import multiprocessing, sys
from forlorn.app.api import open

def check(path):
    with open(path) as campaign:
        faults = campaign.check()
    return faults, sum(name.endswith(".rule_set") for name in sys.modules)

with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
    print(pool.map(check, sys.argv[1:], chunksize=1))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It forks, to import the libraries only once")
def test_a_save_opens_whole_with_only_its_own_rule_set_imported(tmp_path):
    paths = [tmp_path / save.stem for save in SAVES]
    for path, save in zip(paths, SAVES, strict=True):
        path.write_bytes(lzma.decompress(save.read_bytes()))
    said = subprocess.check_output([sys.executable, "-c", ALONE, *paths], text=True, timeout=100)
    games = [int(save.name.rpartition("-")[0] in RULE_SETS) for save in SAVES]  # or a template
    assert said.strip() == str([([], count) for count in games])


def test_the_saves_are_replaced_only_on_request(tmp_path, monkeypatch):
    monkeypatch.setattr(make, "packed", lambda _: b"old")
    make.main([], tmp_path)
    monkeypatch.setattr(make, "packed", lambda _: b"new")
    assert "--overwrite" in make.main([], tmp_path)
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {b"old"}
    make.main(["--overwrite"], tmp_path)
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {b"new"}
