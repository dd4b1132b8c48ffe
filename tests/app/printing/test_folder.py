from pathlib import Path

import pytest

from forlorn.app.printing.folder import deliver
from forlorn.campaign.errors import CampaignError


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_files_are_written_replaced_and_removed(tmp_path):
    folder = tmp_path / "club" / "pack"
    deliver(folder, {"a": b"old", "b": b"old", "c": b"old"})
    assert deliver(folder, {"a": b"new"}, [folder / "b"]) == [folder / "a"]
    assert contents(folder) == {"a": b"new", "c": b"old"}


@pytest.mark.parametrize("inside", ["", "pack"])
def test_a_file_is_not_a_folder(tmp_path, inside):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(CampaignError, match="is a file, not a folder"):
        deliver(tmp_path / "notes" / inside, {"a": b""})
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_folder_in_a_files_place_stops_everything(tmp_path):
    (tmp_path / "b").mkdir()
    with pytest.raises(CampaignError, match="is a folder"):
        deliver(tmp_path, {"a": b"", "b": b""})
    assert [path.name for path in tmp_path.iterdir()] == ["b"]


@pytest.mark.parametrize("failing_move", range(6))
def test_a_failure_at_any_move_puts_the_old_files_back(tmp_path, monkeypatch, failing_move):
    deliver(tmp_path, {"a": b"old", "b": b"old", "stale": b"old"})
    before, moves, move = contents(tmp_path), iter(range(99)), Path.replace

    def locked(path, target):
        if next(moves) == failing_move:
            raise PermissionError(13, "Permission denied")
        return move(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(CampaignError, match=r"Nothing was saved.*Permission denied"):
        deliver(tmp_path, {"c": b"new", "a": b"new", "b": b"new"}, [tmp_path / "stale"])
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_no_new_folder(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(CampaignError, match="No space left"):
        deliver(tmp_path / "club" / "pack", {"a": b""})
    assert contents(tmp_path) == {}
