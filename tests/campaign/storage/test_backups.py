from threading import Event, Timer

import pytest

from forlorn.campaign.amending.restoring import restore
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.errors import Refusal, SaveError
from forlorn.campaign.players import Entrant
from forlorn.campaign.storage import backups, save
from forlorn.campaign.storage.backups import backups_of, folder_of, recover
from tests.campaign.toy import ANN, everything, found, play, reopen, vp


def test_each_turns_end_and_each_rewind_leaves_a_backup(saved, path):
    play(saved, "end", "score", "end", "score")
    rewind(saved, saved.head.serial)
    kept = {}
    for backup in backups_of(path):
        with reopen(backup.path) as copy:
            kept[backup.why] = vp(copy)
    assert list(kept.items()) == [
        ("before a rewind", 4),
        ("end of turn 2", 3),
        ("end of turn 1", 1),
    ]


def test_a_slow_backup_in_the_background_holds_no_later_answer(saved, path, monkeypatch):
    go_on, copy = Event(), save.Save.copy_to
    monkeypatch.setattr(save.Save, "copy_to", lambda *both: go_on.wait(10) and copy(*both))
    saved.backups.in_background = True
    play(saved, "end")
    at_the_end = vp(saved)
    assert backups_of(path) == []
    Timer(0.05, go_on.set).start()
    play(saved, "score")
    with reopen(backups_of(path)[0].path) as backup:
        assert vp(backup) == at_the_end != vp(saved)


def test_only_the_latest_are_kept_and_other_files_are_left_alone(saved, path, monkeypatch):
    monkeypatch.setattr(backups, "MOST_BACKUPS", 2)
    play(saved, "end")
    mine = folder_of(path) / "my copy.forlorn"
    mine.touch()
    play(saved, "end", "end")
    assert [backup.why for backup in backups_of(path)] == ["end of turn 3", "end of turn 2"]
    assert mine.exists()


def test_a_backup_that_fails_spares_the_answer_but_stops_a_rewind(saved, path):
    folder_of(path).write_text("in the way")
    play(saved, "end")
    assert saved.view().turn == 2 and "No backup could be made" in saved.backups.fault
    before = everything(saved)
    with pytest.raises(SaveError, match="No backup could be made"):
        rewind(saved, saved.head.serial)
    assert everything(saved) == before


def test_restoring_a_backup_keeps_pins_and_dice(saved, path):
    play(saved, "end", "gamble")
    total = vp(saved)
    saved.set_pin(ANN, "1234")
    restore(saved, "backup-1")
    assert vp(saved) == 1 and saved.has_pin(ANN)
    play(saved, "gamble")
    assert vp(saved) == total


def test_a_backup_of_another_campaign_is_refused(saved, path):
    folder_of(path).mkdir()
    other = folder_of(path) / "0007 a stray.forlorn"
    found(other, entrants=[Entrant("Cy"), Entrant("Di")]).close()
    with pytest.raises(Refusal, match="another campaign"):
        restore(saved, "backup-7")


def test_a_ruined_file_is_recovered_beside_itself(path):
    with found(path) as campaign:
        play(campaign, "end")
    path.write_text("ruined")
    copies = [recover(path, backups_of(path)[0]) for _ in range(2)]
    assert [copy.stem for copy in copies] == ["toy (restored)", "toy (restored 2)"]
    with reopen(copies[0]) as copy:
        assert (vp(copy), path.read_text()) == (1, "ruined")
