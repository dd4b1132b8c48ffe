from pathlib import Path
from threading import Event

import pytest

from forlorn.campaign.amending.restoring import restore
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.errors import Refusal, SaveError
from forlorn.campaign.players import Entrant
from forlorn.campaign.storage import backups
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
    go_on, write = Event(), backups.create_file
    monkeypatch.setattr(backups, "create_file", lambda *both: go_on.wait(10) and write(*both))
    saved.backups.in_background = True
    play(saved, "end")
    at_the_end = vp(saved)
    assert backups_of(path) == []
    play(saved, "score")
    go_on.set()
    saved.backups.wait()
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
    play(saved, "end")
    other = folder_of(path) / "0007 a stray.forlorn"
    found(other, entrants=[Entrant("Cy"), Entrant("Di")]).close()
    with pytest.raises(Refusal, match="no backup"):
        restore(saved, "backup-7")


def test_a_ruined_file_is_recovered_beside_itself(path):
    with found(path) as campaign:
        play(campaign, "end")
    path.write_text("ruined")
    copies = [recover(path, backups_of(path)[0]) for _ in range(2)]
    assert [copy.stem for copy in copies] == ["toy (restored)", "toy (restored 2)"]
    with reopen(copies[0]) as copy:
        assert (vp(copy), path.read_text()) == (1, "ruined")


def test_an_old_backup_that_cannot_be_deleted_stops_nothing(saved, path, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "It is open in another program")

    play(saved, "end", "score")
    monkeypatch.setattr(backups, "MOST_BACKUPS", 1)
    monkeypatch.setattr(Path, "unlink", in_use)
    rewind(saved, saved.head.serial)
    assert [backup.why for backup in backups_of(path)] == ["before a rewind", "end of turn 1"]


def whys(path):
    return [backup.why for backup in backups_of(path)]


@pytest.mark.parametrize("turns", [0, 1])
def test_backups_follow_a_rename_and_never_serve_the_new_campaign_of_that_name(path, turns):
    with found(path) as campaign:
        play(campaign, "end", "end")
    renamed = path.rename(path.with_stem("last season"))
    with found(path) as campaign:
        play(campaign, *["end"] * turns)
    path.write_text("ruined")
    assert whys(path) == ["end of turn 1"] * turns
    assert whys(renamed) == ["end of turn 2", "end of turn 1"]
    assert set(path.parent.glob("*.backups")) <= {folder_of(path), folder_of(renamed)}


def test_backups_follow_two_campaigns_that_swap_names(path):
    other = path.with_stem("other")
    for file, turns in ((path, 1), (other, 2)):
        with found(file) as campaign:
            play(campaign, *["end"] * turns)
    aside = path.rename(path.with_stem("aside"))
    other.rename(path)
    aside.rename(other)
    assert (len(whys(path)), len(whys(other))) == (2, 1)


def test_a_copy_leaves_the_original_its_backups(saved, path):
    play(saved, "end")
    copy = recover(path, backups_of(path)[0])
    reopen(copy).close()
    assert (whys(copy), whys(path)) == ([], ["end of turn 1"])
