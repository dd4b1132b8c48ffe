"""Files of format 1, and their backups."""

import lzma
import multiprocessing
import os
import shutil
import sqlite3
import time
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest

from forlorn.app import api
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Unavailable
from forlorn.campaign.records import UMPIRE, RuleData
from forlorn.campaign.storage import upgrade
from forlorn.campaign.storage.backups import backups_of, folder_of
from forlorn.campaign.storage.rewrites import Rewrites
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from tests.app.safety.test_disk import on_posix, reachable, without_privilege
from tests.campaign.storage.damage import tamper
from tests.saves.make import FOLDER

__all__ = ["reachable"]


def old_save(path, rules="flags"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.decompress((FOLDER / f"{rules}-1.forlorn.xz").read_bytes()))
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return [value for (value,) in connection.execute(query)]


@pytest.fixture
def path(tmp_path):
    return old_save(tmp_path / "c.forlorn")


def test_it_is_backed_up_once_and_shrinks_and_keeps_its_history(path):
    before = path.read_bytes()
    titles = rows(path, "SELECT json_extract(body, '$.title') FROM entries WHERE standing")
    for _ in range(2):
        with Campaign.open(path, RULE_SETS) as campaign:
            assert [entry.title for entry, _ in campaign.journal.history()] == titles
    [backup] = backups_of(path)
    assert (backup.why, backup.path.read_bytes()) == ("before the upgrade from format 1", before)
    assert rows(path, "PRAGMA user_version") == [2] and path.stat().st_size < len(before) / 2


def test_an_old_backup_is_restored_and_stays_as_it_was(path):
    with api.open(path) as campaign:
        [backup], answers = backups_of(path), campaign.answers()
        before = backup.path.read_bytes()
        campaign.rewind(answers[5]["number"])
        campaign.restore("backup-1")
        assert [each["title"] for each in campaign.answers()] == [a["title"] for a in answers]
        assert campaign.check() == [] and backup.path.read_bytes() == before


@on_posix
def test_a_read_only_file_is_shown_and_upgraded_only_once_it_can_be_written(reachable):
    api.open(shutil.copy(reachable, reachable.with_stem("warm"))).close()  # to import all it needs
    reachable.chmod(0o444)
    before = reachable.read_bytes()
    with without_privilege():
        campaign = Campaign.open(reachable, RULE_SETS)
    with campaign:
        assert campaign.view().turn == 2
        with pytest.raises(Unavailable, match="is read-only"):
            campaign.look("everything")
        assert (reachable.read_bytes(), backups_of(reachable)) == (before, [])
        reachable.chmod(0o644)
        campaign.look("everything")
    assert rows(reachable, "PRAGMA user_version") == [2] and len(backups_of(reachable)) == 1


def test_it_is_not_upgraded_without_a_backup(path):
    folder_of(path).write_text("in the way")
    before = path.read_bytes()
    with api.open(path) as campaign, pytest.raises(api.ForlornError, match="No backup"):
        prompt = campaign.prompts(umpire=True)[0]
        campaign.answer(prompt["id"], prompt["example"])
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM entries WHERE number = (SELECT max(number) FROM entries)",
        "DELETE FROM archive WHERE kind = 'ledger_line'",
        "UPDATE entries SET body = '[]' WHERE number = 3",
        "UPDATE records SET body = NULL",
        "DROP TABLE formers",
    ],
)
def test_a_damaged_one_is_left_alone_and_not_played_on(path, script):
    tamper(path, script)
    before = path.read_bytes()
    with pytest.raises(api.ForlornError, match="damaged"), api.open(path) as campaign:
        campaign.undo()
    assert path.read_bytes() == before


@on_posix
@pytest.mark.parametrize("delay", [0, 0.001, 0.003])
def test_a_kill_while_the_file_is_rewritten_loses_nothing(path, delay):
    with api.open(shutil.copy(path, path.with_stem("twin"))) as twin:
        expected = twin.log(umpire=True)
    child = multiprocessing.get_context("fork").Process(target=api.open, args=[path])
    child.start()
    while child.is_alive() and not Path(f"{path}-journal").exists():
        pass
    time.sleep(delay)
    child.kill()
    child.join()
    with api.open(path) as campaign:
        assert (campaign.log(umpire=True), campaign.check()) == (expected, [])


@pytest.mark.parametrize("own_backups", [0, 1])
@pytest.mark.parametrize("left", [0, 200_000], ids=["emptied", "cut short"])
def test_old_backups_in_one_folder_serve_only_their_own_campaigns(path, own_backups, left):
    renamed = old_save(path.with_stem("last season"), "missions")
    old_save(folder_of(path) / "0001 last season's.forlorn", "missions")
    if own_backups:
        old_save(folder_of(path) / "0002 this season's.forlorn")
    os.truncate(path, left)
    assert [backup.why for backup in backups_of(path)] == ["this season's"] * own_backups
    assert [backup.why for backup in backups_of(renamed)] == ["last season's"]


def test_rewrites_reach_the_records_and_the_history_alike(path, monkeypatch):
    rewrites = Rewrites()
    vars(rewrites).update(deepcopy(vars(upgrade.FORMAT_1)))
    rewrites.option("dice", "ignored, since every campaign chose one", "flags")
    rewrites.fact("player")(lambda player, rules: player | {"name": f"{rules} {player['id']}"})
    rewrites.fact("log_line")(lambda line, _: [] if line["turn"] else [line, line])
    monkeypatch.setattr(upgrade, "FORMAT_1", rewrites)
    lines = rows(path, "SELECT id FROM archive WHERE kind = 'log_line' AND standing AND turn = 0")
    with Campaign.open(path, RULE_SETS) as campaign:
        assert campaign.view().name("p1") == campaign.view_of_turn(0).name("p1") == "flags p1"
        assert "ignored" not in campaign.view().charter.options["dice"]
    with api.open(path) as campaign:
        assert (len(campaign.log(umpire=True)), campaign.check()) == (2 * len(lines), [])


def test_a_history_that_was_set_aside_is_viewed_restored_and_amended(path):
    """Format 1 rewound this campaign from turn 3 to turn 2, and then undid an answer."""
    path.write_bytes(lzma.decompress((FOLDER / "rewound-in-format-1.xz").read_bytes()))
    with api.open(path) as campaign:
        assert campaign.status()["turn"] == 2
        [old] = [each["id"] for each in campaign.backups() if each["id"].startswith("history")]
        campaign.restore(old)
        assert (campaign.status()["turn"], campaign.status(turn=1)["turn"]) == (3, 1)
        result = [each for each in campaign.answers() if each["title"].startswith("Battle")][-1]
        campaign.amend(result["number"], {"report": "Closer than it looked"}, apply=True)
        assert campaign.status()["turn"] == 3 and campaign.check() == []
    with Campaign.open(path, RULE_SETS) as campaign:
        given = [entry.answer for entry in campaign.journal.entries()]
    assert str(given).count("Closer than it looked") == 1


@pytest.mark.parametrize("rules", ["missions", "treachery", "locations"])
def test_its_sheets_have_diagrams_and_leave_no_zone_to_be_agreed(path, rules):
    with Campaign.open(old_save(path, rules), RULE_SETS) as campaign:
        view = campaign.view(UMPIRE)
        assert {bool(sheet.diagram) for sheet in reports.battle_sheets(view)} == {True}
        words = str([each.body for each in view.all(RuleData)])
    for old in ("agree what scores", "Agree the zones", "Agree which way", "pack has lost"):
        assert old not in words
