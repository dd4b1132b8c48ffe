import shutil
import zlib
from pathlib import PureWindowsPath

import pytest
from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from forlorn.campaign.storage import codec, connection
from tests.campaign.storage.damage import forge, tamper
from tests.campaign.toy import asked, everything, found, play, reopen, vp


def folder_bytes(path):
    return {each.name: each.read_bytes() for each in path.parent.rglob("*") if each.is_file()}


def test_a_copy_of_the_open_file_holds_every_answer(saved, path):
    for answer in ("spree", "goad", "scheme", {"words": "ambush"}, "end"):
        play(saved, answer)
        with reopen(shutil.copyfile(path, path.with_name("copy"))) as copy:
            assert everything(copy) == everything(saved)
            assert asked(copy).id == asked(saved).id


def test_a_campaign_played_in_memory_is_saved_whole(path):
    campaign = found()
    play(campaign, "spree", "end", "score", "score")
    campaign.undo()
    before = everything(campaign)
    with campaign:
        campaign.save_as(path)
    with reopen(path) as later:
        assert everything(later) == before


def test_an_answer_is_one_transaction(saved):
    statements = []
    saved.journal.disk.conn.set_trace_callback(statements.append)
    play(saved, "spree")
    verbs = [statement.split()[0].strip(";").upper() for statement in statements]
    verbs = [verb for verb in verbs if verb not in ("SELECT", "PRAGMA")]
    assert (verbs[0], verbs[-1], verbs.count("COMMIT")) == ("BEGIN", "COMMIT", 1)


@pytest.mark.parametrize("table", ["entries", "archive", "records"])
def test_a_write_that_fails_part_way_changes_nothing(saved, path, table):
    disk = saved.journal.disk
    disk.execute(f"CREATE TEMP TRIGGER full INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'x'); END")
    before, on_disk = everything(saved), folder_bytes(path)
    with pytest.raises(SaveError, match="Nothing has changed"):
        play(saved, "score")
    assert (everything(saved), folder_bytes(path)) == (before, on_disk)
    disk.execute("DROP TRIGGER full")
    play(saved, "score")
    assert vp(saved) == 1


def test_the_second_of_two_writers_is_refused_until_it_catches_up(saved, path):
    play(saved, "score")
    with reopen(path) as other:
        play(saved, "score")
        for write in (lambda: play(other, "gamble"), other.undo):
            with pytest.raises(SaveError, match="another window or command"):
                write()
        assert vp(other) == 1
        assert other.refresh() and not other.refresh()
        play(other, "score")
        assert vp(other) == 3


def test_reading_leaves_the_bytes_alone(saved, path):
    play(saved, "end")
    before = folder_bytes(path)
    with reopen(path) as reader:
        everything(reader)
        reader.view_of_turn(1)
    assert folder_bytes(path) == before


def test_saving_never_overwrites(path):
    path.write_text("minutes")
    with pytest.raises(SaveError, match="already exists"):
        found(path)
    assert path.read_text() == "minutes"


def test_a_file_name_is_not_read_as_a_uri(tmp_path):
    path = tmp_path / "R&D #1 100% война.forlorn"
    found(path).close()
    with reopen(path) as campaign:
        assert campaign.path == path
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_file_is_not_created(path):
    with pytest.raises(SaveError, match="does not exist"):
        reopen(path)
    assert not path.exists()


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("x" * 300, "x" * 300)])
def test_a_path_that_cannot_be_a_campaign(tmp_path, name, message):
    with pytest.raises(SaveError, match=message):
        reopen(tmp_path / name)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: b"Minutes of the club meeting" * 50, "not a Forlorn campaign"),
        (lambda whole: whole[: len(whole) // 2], "damaged"),
        (lambda whole: whole[:4096] + bytes(len(whole) - 4096), "damaged"),
        (lambda whole: whole.replace(b"Toy war", b"Toy \xff\xfe\xfd"), "damaged"),
    ],
)
def test_spoilt_bytes_are_refused_and_left_alone(path, spoil, message):
    found(path).close()
    path.write_bytes(spoil(path.read_bytes()))
    assert_refused(path, message)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PRAGMA application_id = 0", "not a Forlorn campaign"),
        ("PRAGMA user_version = 99", "newer Forlorn"),
        ("UPDATE campaign SET rules = 'chess'", "newer Forlorn: chess"),
        ("UPDATE campaign SET map = 'nowhere'", "damaged"),
        ("UPDATE campaign SET map = 'null'", "damaged"),
        ("UPDATE campaign SET map = json_set(map, '$.version', 3)", "damaged"),
        ("UPDATE campaign SET map = json_set(map, '$.bodies[0].hex_size', -1)", "damaged"),
        ("UPDATE campaign SET map = json_set(map, '$.bodies[#]', map -> 'bodies' -> 0)", "damaged"),
        ("DROP TABLE records", "damaged"),
        ("DROP TABLE archive", "damaged"),
        ("DELETE FROM head", "damaged"),
        ("UPDATE head SET serial = 'x'", "damaged"),
        ("DELETE FROM records WHERE kind = 'clock'", "damaged"),
        ("DELETE FROM records WHERE kind = 'player'", "damaged"),
        ("UPDATE records SET body = '{' WHERE kind = 'player'", "damaged"),
        ("UPDATE records SET body = NULL WHERE kind = 'player'", "damaged"),
        ("UPDATE records SET body = replace(body, 'toy.act', 'os.system')", "damaged"),
    ],
)
def test_a_foreign_newer_or_damaged_database_is_refused_and_left_alone(path, script, message):
    found(path).close()
    tamper(path, script)
    assert_refused(path, message)


def assert_refused(path, message):
    before = folder_bytes(path)
    with pytest.raises(SaveError, match=message), reopen(path) as campaign:
        everything(campaign)
    assert folder_bytes(path) == before


def test_opening_runs_no_rule(saved, path, monkeypatch):
    play(saved, "spree", "end")
    monkeypatch.setattr(Campaign, "enter", None)
    monkeypatch.setattr("tests.campaign.toy.Act.resolve", None)
    with reopen(path) as later:
        assert vp(later) == vp(saved)


def test_a_commit_is_synced_with_its_folder(saved):
    settings = [connection.pragma(saved.journal.disk, n) for n in ("synchronous", "fullfsync")]
    assert settings == [3, 1]  # EXTRA and on


def test_a_network_shares_host_is_part_of_the_path():
    uri = connection.uri_of(PureWindowsPath(r"\\nas\club\c 1.forlorn"))
    assert uri == "file:////nas/club/c%201.forlorn"
    assert connection.uri_of(PureWindowsPath(r"C:\c.forlorn")) == "file:///C:/c.forlorn"


def test_a_file_past_the_limit_is_refused(path, monkeypatch):
    found(path).close()
    monkeypatch.setattr(connection, "MOST_MEGABYTES", 0)
    assert_refused(path, "limit of 0 MB")


def test_a_row_cannot_unpack_into_a_huge_one(path):
    assert codec.unpack(codec.pack("a" * 100_000)) == b'"' + b"a" * 100_000 + b'"'
    found(path).close()
    bomb = zlib.compress(b"[" + b" " * 1_000_000 + b"]")
    forge(path, f"UPDATE archive SET body = x'{bomb.hex()}'")
    assert_refused(path, "damaged")


def test_the_history_reads_the_same_as_it_was_made(saved):
    twin = found()
    for campaign in (saved, twin):
        play(campaign, "spree", "goad", "scheme", {"words": "ambush"}, "end", "score", "score")
        campaign.undo()
    made = [entry.changes for entry, _ in twin.journal.history()]
    assert [entry.changes for entry, _ in saved.journal.history()] == made
    assert [entry.changes for entry in saved.journal.entries()] == made[::-1]


def test_a_copy_made_during_a_write_is_whole_or_takes_no_answer(saved, path):
    """A slow copy has the start of the file from before an answer, and the rest from after."""
    torn, caught = path.with_name("torn"), 0
    for answer in ("spree", "end", "score"):
        before, old = path.read_bytes(), everything(saved)
        play(saved, answer)
        after = path.read_bytes()
        for cut in range(0, len(after), 4096):
            torn.write_bytes(before[:cut] + after[cut:])
            try:
                with reopen(torn) as copy:
                    copy.journal.move_head(replace(copy.head, serial=copy.head.serial + 1))
                    assert everything(copy) in (old, everything(saved))
            except SaveError as error:
                assert "damaged" in str(error)
                caught += 1
    assert caught > 3
