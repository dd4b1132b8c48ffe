import os
from itertools import permutations
from pathlib import Path
from unittest.mock import Mock

import pytest

from forlorn.resources.disk import WriteError, create_file, write_file, write_files

OLD, NEW = b"%PDF-old", b"%PDF-new"
KINDS = [
    b"SQLite format 3\0",
    OLD,
    b"\x89PNG\r\n\x1a\n",
    b'<?xml version="1.0"?>\n<svg width="1">',
    b"<!doctype html>\n<title>War: a chronicle</title>",
    b'\xef\xbb\xbf"turn","player","currency"',
    b"# War: Turn 2 of 6\n",
    b'# Ours\r\nformat = "forlorn-rules"\r\n',
    b"# Ours\r\nversion = 1\r\n[[bodies]]\r\n",
]
FOREIGN = [b"# Minutes\n", b"Name,Points\n", b"<!doctype html><title>Club</title>", b"[project]\n"]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_file_is_replaced_only_by_its_own_kind(tmp_path):
    path = tmp_path / "any name"
    for old, new in permutations([*KINDS, *FOREIGN], 2):
        path.write_bytes(old)
        with pytest.raises(WriteError, match="never overwritten"):
            write_file(path, new)
        assert contents(tmp_path) == {path.name: old}
    for old in KINDS:
        path.write_bytes(old)
        write_file(path, old + b"more")
        assert contents(tmp_path) == {path.name: old + b"more"}


def test_a_file_is_synced_before_it_is_renamed_and_its_folder_after(tmp_path, monkeypatch):
    path, in_place = tmp_path / "a", []
    monkeypatch.setattr(os, "fsync", lambda _: in_place.append(path.exists()))
    write_file(path, NEW)
    assert in_place == ([False] if os.name == "nt" else [False, True])


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "a").touch(0o600)
    before = path.stat().st_mode
    write_file(path, NEW)
    assert path.stat().st_mode == before


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_replaces_nothing(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", Mock(side_effect=PermissionError))
    create_file(tmp_path / "a", OLD)
    with pytest.raises(WriteError, match="already exists"):
        create_file(tmp_path / "a", NEW)
    assert contents(tmp_path) == {"a": OLD}


def test_files_are_written_replaced_and_removed(tmp_path):
    folder = tmp_path / "club" / "pack"
    write_files(folder, {"a": OLD, "b": OLD, "private/c": OLD})
    assert write_files(folder, {"a": NEW}, [folder / "b"]) == [folder / "a"]
    assert contents(folder) == {"a": NEW, "private/c": OLD}


@pytest.mark.parametrize("inside", ["", "pack"])
def test_a_file_is_not_a_folder(tmp_path, inside):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(WriteError, match="is a file, not a folder"):
        write_files(tmp_path / "notes" / inside, {"a": NEW})
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_folder_in_a_files_place_stops_everything(tmp_path):
    (tmp_path / "b").mkdir()
    with pytest.raises(WriteError, match="is a folder"):
        write_files(tmp_path, {"a": NEW, "b": NEW})
    assert [path.name for path in tmp_path.iterdir()] == ["b"]


@pytest.mark.parametrize("failing_move", range(6))
def test_a_failure_at_any_move_puts_the_old_files_back(tmp_path, monkeypatch, failing_move):
    write_files(tmp_path, {"a": OLD, "b": OLD, "stale": OLD})
    before, moves, move = contents(tmp_path), iter(range(99)), Path.replace

    def locked(path, target):
        if next(moves) == failing_move:
            raise PermissionError(13, "Permission denied")
        return move(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(WriteError, match=r"Nothing was saved.*Permission denied"):
        write_files(tmp_path, {"c": NEW, "a": NEW, "b": NEW}, [tmp_path / "stale"])
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_the_old_file_and_no_new_folder(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_file(tmp_path / "a", OLD)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(WriteError, match="No space left"):
        write_file(tmp_path / "a", NEW)
    with pytest.raises(WriteError, match="No space left"):
        write_files(tmp_path / "club" / "pack", {"a": NEW})
    assert (contents(tmp_path), len(list(tmp_path.iterdir()))) == ({"a": OLD}, 1)
