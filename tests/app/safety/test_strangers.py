"""A file from a stranger runs no code, and reads and writes no other file."""

import base64
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage

from forlorn.app import api
from forlorn.campaign.storage.backups import backups_of, folder_of
from tests.campaign.storage.damage import forge, tamper

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n"
TRIGGER = "CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM archive; END"
PROGRAMS = {
    "trigger": TRIGGER,
    "view": f"DROP TABLE campaign; CREATE VIEW campaign AS SELECT ({ENDLESS}) rules, '' map",
    "virtual table": "DROP TABLE formers; CREATE VIRTUAL TABLE formers USING fts4(serial, body)",
    "trigger that says it is a table": (
        f"{TRIGGER}; PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET type = 'table', rootpage = 2 WHERE name = 't'"
    ),
    "version before the first": "PRAGMA user_version = -1",
}
_watchers = []
sys.addaudithook(lambda event, what: _watchers and _watchers[0](event, what))


@contextmanager
def untouched(other):
    """Python reports each file that it opens, program that it starts and socket that it makes."""
    touched = []

    def watch(event, what):
        starts = event.startswith(("subprocess.", "os.system", "os.exec", "socket.", "pickle."))
        if starts or (event == "open" and other.name in str(what[0])):
            touched.append((event, what))

    _watchers.append(watch)
    try:
        yield
    finally:
        _watchers.clear()
    assert touched == []


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "diary.txt").write_text("Xyzzy")
    return tmp_path / "diary.txt"


def test_the_watch_sees_a_file_being_read(diary):
    with pytest.raises(AssertionError), untouched(diary):
        diary.read_text()


@pytest.mark.parametrize("script", PROGRAMS.values(), ids=PROGRAMS)
def test_a_save_with_a_program_in_it_is_refused(path, script):
    tamper(path, script)
    before = path.read_bytes()
    with pytest.raises(api.ForlornError, match="damaged"):
        api.open(path)
    assert path.read_bytes() == before


def test_a_save_cannot_name_a_file_as_its_map_or_its_rules(path, diary):
    for column in ("map", "rules"):
        tamper(path, f"UPDATE campaign SET {column} = '{diary}'")
        with untouched(diary), pytest.raises(api.ForlornError):
            api.open(path)


def test_a_save_cannot_steer_its_pack_or_its_backups_to_another_folder(path, tmp_path, qapp):
    names = "json_set(body, '$.name', '../../x')"
    forge(path, f"UPDATE records SET body = {names} WHERE kind IN ('player', 'charter')")
    before, pack = set(tmp_path.rglob("*")), path.parent / "pack"
    with api.open(path) as campaign:
        campaign.print(pack)
        campaign.rewind(campaign.answers()[-1]["number"], reason="../../y")
        with pytest.raises(api.ForlornError, match="no backup"):
            campaign.restore("../c")
    assert {each.parent for each in set(tmp_path.rglob("*")) - before - {pack}} == {
        pack,
        folder_of(path),
    }
    assert len(list(pack.glob("briefing-*"))) == 3 and backups_of(path)[0].why == "before a rewind"


def test_a_link_among_the_backups_is_not_written_through(path, diary):
    (folder_of(path) / "0099 a link.forlorn").symlink_to(diary)
    with api.open(path) as campaign:
        campaign.rewind(campaign.answers()[-1]["number"])
    assert diary.read_text() == "Xyzzy"


def test_a_maps_picture_cannot_show_another_file(tmp_path, qapp):
    photograph = QImage(9, 9, QImage.Format.Format_RGB32)
    photograph.fill(QColor("magenta"))
    photograph.save(str(tmp_path / "photo.png"))
    png = (tmp_path / "photo.png").read_bytes()
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{tmp_path}/photo.png"/></svg>'

    def shows(name, picture):
        map, out = tmp_path / f"{name}.toml", tmp_path / f"{name}.png"
        api.convert_map("forlorn", map)
        data = base64.b64encode(picture).decode()
        table = f'\n[picture]\ncentre = [0, 0]\nsize = [9000, 9000]\ndata = "{data}"\n'
        map.write_text(map.read_text("utf-8") + table, "utf-8")
        with api.new(tmp_path / name, ["A", "B"], map=map) as campaign:
            campaign.export(out, width=200)
        image = QImage(str(out))
        colours = (image.pixelColor(x, y) for x in range(200) for y in range(image.height()))
        return any(each.red() > 150 and each.green() < 40 for each in colours)

    assert shows("honest", png)
    assert not shows("disguised", png[:8] + svg.encode())
    with pytest.raises(api.ForlornError, match="PNG"):
        shows("svg", svg.encode())


def test_a_tiled_map_does_not_fetch_its_tilesets_or_pictures(tmp_path, diary):
    (map := tmp_path / "m.tmx").write_text(
        '<map orientation="hexagonal" width="2" height="1" tilewidth="32" tileheight="28" '
        'hexsidelength="16" staggeraxis="x" staggerindex="odd">'
        f'<tileset firstgid="1" source="{diary}"/>'
        f'<imagelayer><image source="{diary}"/></imagelayer>'
        '<layer name="a" width="2" height="1"><data encoding="csv">1,1</data></layer></map>'
    )
    with untouched(diary):
        assert api.map_info(map)["territories"] == 2


@pytest.mark.parametrize(("read", "root"), [(api.map_info, "map"), (api.roster, "roster")])
def test_xml_cannot_include_a_file(tmp_path, diary, read, root):
    entity = f'<!DOCTYPE {root} [<!ENTITY e SYSTEM "{diary.as_uri()}">]>'
    (file := tmp_path / "x.xml").write_text(f'<?xml version="1.0"?>{entity}<{root}>&e;</{root}>')
    with untouched(diary), pytest.raises(api.ForlornError) as refusal:
        read(file)
    assert "Xyzzy" not in str(refusal.value)


def test_a_zipped_list_is_never_unpacked_to_disk(tmp_path, diary, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    monkeypatch.chdir(inner)
    with zipfile.ZipFile("list.rosz", "w") as archive:
        archive.writestr("../diary.txt", "Name,Points\nRangers,90\n")
    with untouched(diary):
        assert api.roster("list.rosz")["points"] == 90
    assert diary.read_text() == "Xyzzy" and list(Path().iterdir()) == [Path("list.rosz")]


@pytest.mark.parametrize("line", ['rules = "{}"', 'rules = "flags"\nhouse = {{ "{}" = 1 }}'])
def test_a_rules_file_cannot_name_another_file(tmp_path, diary, line):
    head = 'format = "forlorn-rules"\nversion = 1\n'
    (rules := tmp_path / "r.toml").write_text(head + line.format(diary.as_posix()))
    with untouched(diary), pytest.raises(api.ForlornError, match="cannot be used"):
        api.new(tmp_path / "c.forlorn", ["A", "B"], rules=str(rules))
