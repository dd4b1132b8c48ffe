import shutil

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from tests.campaign.storage.damage import tamper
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
    saved.journal.db.set_trace_callback(statements.append)
    play(saved, "spree")
    verbs = [statement.split()[0].strip(";").upper() for statement in statements]
    assert (verbs[0], verbs[-1], verbs.count("COMMIT")) == ("BEGIN", "COMMIT", 1)


@pytest.mark.parametrize("table", ["entries", "archive", "records"])
def test_a_write_that_fails_part_way_changes_nothing(saved, path, table):
    tamper(path, f"CREATE TRIGGER full BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'x'); END")
    before, on_disk = everything(saved), folder_bytes(path)
    with pytest.raises(SaveError, match="Nothing has changed"):
        play(saved, "score")
    assert (everything(saved), folder_bytes(path)) == (before, on_disk)
    tamper(path, "DROP TRIGGER full")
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
        ("UPDATE campaign SET map = json_set(map, '$.version', 2)", "damaged"),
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


def test_a_file_that_was_replaced_while_open_is_not_written_to(saved, path):
    shutil.copy(path, path.with_suffix(".synced")).replace(path)
    with pytest.raises(SaveError, match="open it again"):
        saved.look("everything")
