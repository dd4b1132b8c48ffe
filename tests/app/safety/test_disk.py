"""When a write fails there is a message, and the window shows what the file holds."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from io import TextIOWrapper
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

import pytest
from PySide6.QtGui import QAction

from forlorn.app import api
from forlorn.app.cli import main
from forlorn.app.desktop.window import exporting
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from forlorn.rules.catalogue import RULE_SETS
from tests.app import hands
from tests.app.driver import Driver
from tests.rules.random_play.player import archive, records

on_posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX limits and open files")
NOBODY = 65534


def window_on(qtbot, path):
    driver = Driver(qtbot)
    assert driver.window.open_path(path)
    driver.activate()
    return driver


def try_to_answer(driver):
    """Returns the message that comes instead."""
    driver.draft(driver.reach_prompt().prompt.example())
    with hands.message_box() as said:
        hands.click(driver.now.main_button)
    driver.activate()
    return said[0]


def answer(driver):
    driver.answer(driver.reach_prompt().prompt.example())


def assert_agree(driver, path):
    shown = driver.session.campaign
    with Campaign.open(path, RULE_SETS) as saved:
        assert (shown.head, records(shown)) == (saved.head, records(saved))
        assert archive(shown) == archive(saved) and faults(saved) == []
        assert driver.session.current.id == saved.prompts()[0].id
        assert saved.prompts()[0].title in hands.words(driver.now)


@contextmanager
def files_of_at_most(size):
    """The system then fails a write part way, as it does on a full disk."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def without_privilege():
    """No permission stops root, so root becomes nobody for a moment."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.fixture
def reachable(path):
    """A copy that any user can find, which pytest's own folders are not."""
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(shutil.copy(path, folder))


@on_posix
@pytest.mark.parametrize("room", [0, 6000, 60_000], ids=["none", "in the journal", "in the file"])
def test_a_full_disk(qtbot, path, room):
    driver = window_on(qtbot, path)
    before = driver.session.campaign.head
    with files_of_at_most(room):
        message = try_to_answer(driver)
    assert "Nothing has changed" in message and "the disk has room" in message
    assert driver.session.campaign.head == before
    assert_agree(driver, path)
    answer(driver)
    assert_agree(driver, path)


@on_posix
def test_a_full_disk_leaves_no_half_of_a_new_campaign_or_a_recovered_one(path):
    before = set(path.parent.rglob("*"))
    for make in (lambda: api.new(path.with_name("new"), ["A", "B"]), lambda: api.recover(path)):
        with files_of_at_most(20_000), pytest.raises(api.ForlornError, match="cannot be"):
            make()
        assert set(path.parent.rglob("*")) == before


@on_posix
def test_a_read_only_file_can_be_looked_at_but_not_played(qtbot, reachable):
    reachable.chmod(0o444)
    before = reachable.read_bytes()
    with without_privilege():
        campaign = Campaign.open(reachable, RULE_SETS)
    driver = Driver(qtbot, campaign)
    assert "is read-only" in try_to_answer(driver)
    assert reachable.read_bytes() == before
    assert_agree(driver, reachable)


@on_posix
def test_a_folder_that_becomes_read_only(reachable):
    with api.open(reachable) as campaign:
        before, prompt = campaign.status(umpire=True), campaign.prompts()[0]
        reachable.parent.chmod(0o555)
        with without_privilege(), pytest.raises(api.ForlornError, match="Nothing has changed"):
            campaign.answer(prompt["id"], prompt["example"])
        assert campaign.status(umpire=True) == before
        reachable.parent.chmod(0o777)
        assert campaign.answer(prompt["id"], prompt["example"])


@on_posix
@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_file_that_vanishes_and_comes_back(qtbot, path, tmp_path, what):
    driver = window_on(qtbot, path)
    home = path if what == "file" else path.parent
    away = home.rename(tmp_path / "away")
    assert "moved, replaced or deleted" in try_to_answer(driver)
    assert not home.exists()
    away.rename(home)
    assert_agree(driver, path)
    answer(driver)
    assert_agree(driver, path)


@on_posix
def test_a_deleted_file_is_rescued_whole_by_saving_a_copy(qtbot, path, tmp_path, monkeypatch):
    driver, copy = window_on(qtbot, path), tmp_path / "copy.forlorn"
    answer(driver)
    path.unlink()
    assert "File › Save a copy" in try_to_answer(driver)
    save_a_copy(driver, copy, monkeypatch)
    assert_agree(driver, copy)


@pytest.mark.parametrize(
    ("name", "cause"), [("c.forlorn", "already exists"), ("no/c.forlorn", "cannot be made")]
)
def test_a_copy_that_cannot_be_saved_spoils_nothing(qtbot, path, monkeypatch, name, cause):
    driver = window_on(qtbot, path)
    with hands.message_box() as said:
        save_a_copy(driver, path.parent / name, monkeypatch)
    assert cause in said[0]
    assert_agree(driver, path)


def save_a_copy(driver, path, monkeypatch):
    monkeypatch.setattr(exporting, "choose_place", lambda *_: path)
    [action] = [a for a in driver.window.findChildren(QAction) if a.text() == "Save a cop&y…"]
    action.trigger()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full")
def test_output_to_a_full_disk_is_not_blamed_on_the_campaign(path, monkeypatch, capsys):
    with Path("/dev/full").open("wb", buffering=0) as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", TextIOWrapper(full, "utf-8", write_through=True))
        assert main(["status", str(path)]) == 1
    assert "No space left on device" in capsys.readouterr().err


def test_two_windows_cannot_answer_the_same_question(qtbot, path, monkeypatch):
    first, second = window_on(qtbot, path), window_on(qtbot, path)
    monkeypatch.setattr(second.window, "isActiveWindow", lambda: False)  # or it would catch up
    answer(first)
    assert "changed by another window or command" in try_to_answer(second)
    for driver in (first, second):
        assert_agree(driver, path)


def test_the_window_catches_up_with_a_command(qtbot, path, forlorn):
    driver = window_on(qtbot, path)
    prompt = forlorn("prompts", path, "--json").json()[0]
    assert forlorn("answer", path, prompt["id"], f'"{prompt["example"]}"').status == 0
    assert "changed by another window or command" in try_to_answer(driver)
    assert_agree(driver, path)


def test_a_writer_in_the_middle_of_a_write_is_not_taken_for_damage(path):
    with Campaign.open(path, RULE_SETS) as campaign, closing(sqlite3.connect(path)) as other:
        campaign.journal.disk.execute("PRAGMA busy_timeout = 1")
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(SaveError, match="in use by another program"):
            campaign.look("everything")
        other.rollback()
        campaign.look("everything")


RACER = """
import sys
from forlorn.app import api
taken = 0
with api.open(sys.argv[1]) as campaign:
    print(flush=True)
    input()
    for _ in range(12):
        try:
            assert taken != 2 or campaign.check() == []
            prompt = campaign.prompts(umpire=True)[0]
            campaign.answer(prompt["id"], prompt["example"])
            taken += 1
        except api.ForlornError as error:
            assert "another window" in str(error) or "not open" in str(error), error
print(taken)
"""


def test_two_processes_that_race_never_interleave(path):
    with Campaign.open(path, RULE_SETS) as campaign:
        before = campaign.head.serial
        command = [sys.executable, "-c", RACER, path]
        racers = [Popen(command, stdin=PIPE, stdout=PIPE, text=True) for _ in range(2)]
        for racer in racers:
            racer.stdout.readline()
        for racer in racers:
            print(file=racer.stdin, flush=True)
        taken = [int(racer.communicate()[0]) for racer in racers]
        campaign.refresh()
        assert campaign.head.serial == before + sum(taken) and faults(campaign) == []


@on_posix
@pytest.mark.parametrize("name", ["g.png", "g.svg", "g.pdf", "g.html", "g.md", "g.csv"])
def test_an_export_that_is_cut_off_leaves_the_old_one(path, forlorn, qapp, name):
    out = path.with_name(name)
    assert forlorn("export", path, out, "--width", 200).status == 0
    before = {each: each.read_bytes() for each in path.parent.iterdir() if each.is_file()}
    refused = pytest.raises(api.ForlornError, match="File too large")
    with api.open(path) as campaign, files_of_at_most(100), refused:
        campaign.export(out, width=300)
    assert {each: each.read_bytes() for each in path.parent.iterdir() if each.is_file()} == before
    assert forlorn("export", path, out, "--width", 200).status == 0


def test_rules_replace_a_rules_file_but_not_a_map(path, forlorn):
    map, rules = path.with_name("m.toml"), path.with_name("r.toml")
    forlorn("map", "generate", map)
    before = map.read_bytes()
    assert [forlorn("rules", path, "--out", out).status for out in (rules, rules, map)] == [0, 0, 1]
    assert map.read_bytes() == before
