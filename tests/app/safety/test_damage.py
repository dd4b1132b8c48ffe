"""A damaged save is reported, with a backup offered. A fault of Forlorn's own is logged."""

import shutil
import sys
from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication

from forlorn.app import api
from forlorn.app.desktop import launch
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.start.crash import CrashReporter
from forlorn.campaign.rescue import damage_to
from forlorn.campaign.storage.backups import backups_of, folder_of
from forlorn.rules.catalogue import RULE_SETS
from tests.app import hands
from tests.app.driver import Driver
from tests.campaign.storage.damage import tamper

OFFER = "Its latest whole backup: end of turn 2"
DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:30_000]),
    "a player lost": "DELETE FROM records WHERE kind = 'player' AND id = 'p1'",
    "the latest news": "UPDATE archive SET body = '{' WHERE turn >= 2 AND kind = 'log_line'",
    # The first screen reads none of these.
    "an old entry": "UPDATE entries SET body = '{' WHERE number = 2",
    "an old die": "UPDATE archive SET body = '{' WHERE kind = 'roll' AND turn = 0",
    "a line lost": "DELETE FROM archive WHERE rowid = 1",
    "a letter of the map": "UPDATE campaign SET map = replace(map, 'Capital', 'Capitol')",
    "a total": "UPDATE records SET body = json_set(body, '$.amount', 99) WHERE id = 'p1/vp'",
}
any_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)


def spoil(path, damage):
    damage(path) if callable(damage) else tamper(path, damage)
    return path.read_bytes()


@any_damage
def test_check_reports_it_and_recover_copies_the_backup(path, forlorn, damage):
    spoilt = spoil(path, damage)
    said = forlorn("check", path)
    assert said.status == 1 and OFFER in said.err and "forlorn recover" in said.err
    copy = path.with_stem("c (restored)")
    assert str(copy) in forlorn("recover", path).out
    assert forlorn("check", copy).status == 0 and path.read_bytes() == spoilt


@any_damage
def test_opening_reports_it_and_opens_the_backup(qtbot, path, damage):
    spoilt, driver = spoil(path, damage), Driver(qtbot)
    with hands.message_box("Open a copy of the backup") as said:
        driver.window.open_path(path)
        qtbot.waitUntil(lambda: bool(said), timeout=30_000)
    assert OFFER in said[0]
    assert driver.session.campaign.path == path.with_stem("c (restored)")
    assert path.read_bytes() == spoilt


@any_damage
def test_it_takes_no_answer(path, forlorn, damage):
    prompt = forlorn("prompts", path, "--json").json()[0]
    spoilt = spoil(path, damage)
    said = forlorn("answer", path, prompt["id"], f'"{prompt["example"]}"')
    assert said.status == 1 and OFFER in said.err and path.read_bytes() == spoilt


def test_a_script_that_only_reads_it_is_warned_once(path, caplog):
    spoil(path, DAMAGE["an old entry"])
    with api.open(path) as campaign:
        assert campaign.status()["turn"] == 3 and "damaged" in campaign.check()[0]
    assert [OFFER in message for message in caplog.messages] == [True]


def test_the_hint_is_quoted_for_the_system(path, forlorn, monkeypatch):
    path.unlink()
    monkeypatch.setattr("forlorn.app.api.rescue.sys", SimpleNamespace(platform="win32"))
    assert f'forlorn recover "{path}"' in forlorn("status", path).err


def test_a_damaged_backup_is_passed_over(path, forlorn):
    for each in (path, backups_of(path)[0].path):
        tamper(each, DAMAGE["a total"])
    assert "backup: end of turn 1" in forlorn("check", path).err
    backups_of(path)[1].path.write_text("ruined")
    assert "whole backup" not in forlorn("check", path).err
    tamper(path, DAMAGE["an old entry"])
    assert "no whole backup" in forlorn("recover", path).err


@pytest.mark.parametrize("damage", ["a player lost", "a total"])
def test_with_no_backup_it_is_rebuilt_from_its_history(path, forlorn, damage):
    with api.open(path) as campaign:
        whole = campaign.status(umpire=True), campaign.log(umpire=True)
    shutil.rmtree(folder_of(path))
    spoilt = spoil(path, DAMAGE[damage])
    assert "forlorn recover" in forlorn("check", path).err
    with api.open(api.recover(path)) as campaign:
        assert (campaign.status(umpire=True), campaign.log(umpire=True)) == whole
        prompt = campaign.prompts(umpire=True)[0]
        campaign.answer(prompt["id"], prompt["example"])
        assert campaign.check() == [] and path.read_bytes() == spoilt


def test_the_window_offers_to_rebuild_it(qtbot, path):
    shutil.rmtree(folder_of(path))
    tamper(path, DAMAGE["a total"])
    driver = Driver(qtbot)
    with hands.message_box("Open a rebuilt copy") as said:
        driver.window.open_path(path)
        qtbot.waitUntil(lambda: bool(said), timeout=30_000)
    assert driver.session.campaign.path == path.with_stem("c (rebuilt)")


def test_a_history_with_an_entry_missing_is_not_rebuilt(path, forlorn):
    shutil.rmtree(folder_of(path))
    tamper(path, "DELETE FROM entries WHERE number = 20")
    assert "no whole backup" in forlorn("recover", path).err


def test_any_command_offers_the_backup_of_a_file_that_is_gone(path, forlorn):
    path.unlink()
    assert OFFER in forlorn("status", path).err


def test_naming_a_damaged_file_at_launch_offers_the_backup(qapp, path, monkeypatch):
    def windows_title(_):
        [window] = [each for each in qapp.topLevelWidgets() if each.isVisible()]
        title = window.windowTitle()
        window.close()
        return title

    monkeypatch.setattr(launch, "_start_application", lambda: qapp)
    monkeypatch.setattr(launch.signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(QApplication, "exec", windows_title)
    spoil(path, DAMAGE["cut short"])
    with hands.message_box("Open a copy of the backup"):
        assert launch.open_window(path).startswith("The Forlorn Reach")


def test_a_save_with_any_bytes_spoilt_is_reported_or_can_be_read(path):
    generator, whole, reported = Random(1), path.read_bytes(), 0
    for _ in range(60):
        spoilt, at = bytearray(whole), generator.randrange(generator.choice([4096, len(whole)]))
        spoilt[at : at + 2] = generator.randbytes(2)
        path.write_bytes(spoilt)
        if damage_to(path, RULE_SETS):
            reported += 1
        else:
            with api.open(path) as campaign:
                assert campaign.status() and campaign.log() and campaign.prompts(umpire=True)
    assert 0 < reported < 60


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_a_dialog_and_writes_a_log(qtbot, path, monkeypatch):
    driver = Driver(qtbot)
    driver.window.open_path(path)
    driver.draft(driver.reach_prompt().prompt.example())
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", CrashReporter())
        patch.setattr("forlorn.app.desktop.start.crash.data_folder", lambda: path.parent / "data")
        patch.setattr(Session, "answer", lambda *_: 1 / 0)
        with hands.message_box() as said:
            hands.click(driver.now.main_button)
            qtbot.waitUntil(lambda: bool(said))
    message = said[0].replace("\N{ZERO WIDTH SPACE}", "")
    assert "errors.log" in message and "ZeroDivisionError" not in message
    log = (path.parent / "data" / "errors.log").read_text("utf-8")
    assert "Traceback" in log and "ZeroDivisionError" in log
    driver.answer(driver.reach_prompt().prompt.example())
