import struct
import zipfile
from contextlib import suppress
from random import Random

import pytest

from forlorn.rules.mechanics.units.lists import ListError, read_file, read_text
from forlorn.rules.mechanics.units.roster_field import roster_field, rows_of
from tests.rules.mechanics.units.lists.texts import (
    APP,
    FORGE,
    JSON,
    OLD_WORLD,
    SHEET,
    SIGMAR,
    XML,
    ods,
    xlsx,
    zipped,
)

OVER = 20 * 1024 * 1024 + 1
LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
ZIP = zipped({"a.ros": XML})
LISTS = {"xml": XML, "json": JSON, "app": APP, "forge": FORGE, "sheet": SHEET}
LISTS |= {"sigmar": SIGMAR, "old world": OLD_WORLD}
ROWS = [["Name", "Points"], ["Marshal", 105], ["Total", 105]]
BAD = {
    "nothing": (" \n", "empty"),
    "a letter": ("Dear club,\nsee you on Friday.", "not an army list"),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0", "neither a roster file nor text"),
    "a pdf": (b"%PDF-1.7", "a PDF"),
    "a document": (zipped({"word/document.xml": "", "_rels/.rels": ""}), "Word document"),
    "an old world save": ('{"game": "the-old-world", "army": "x"}', "copy the list as text"),
    "an old workbook": (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or locked"),
    "a catalogue": ("<catalogue/>", "catalogue"),
    "a map": ('<?xml version="1.0"?><map/>', "“map”, and not a roster"),
    "other json": ("[1, 2]", "not an army list"),
    "json under a remark": ('# mine\n{\n"value": 90\n},{\n"value": 95\n}', "not an army list"),
    "a map in json": ('{"type": "map"}', "no “roster”"),
    "an army forge save": ('{"armyId": "x", "list": {"units": []}}', "holds ids only"),
    "a workbook": (zipped({"xl/workbook.xml": ""}), "damaged or locked"),
    "an empty zip": (zipped({}), "holds 0 files"),
    "two lists": (zipped({"a.ros": XML, "b.ros": XML}), "holds 2 files"),
    "bzip2": (zipped({"a.ros": XML}, zipfile.ZIP_BZIP2), "Unzip it first"),
    "damaged xml": (XML.replace("</costs>", "</cots>", 1), "damaged at line 3"),
    "words for a cost": (XML.replace('"90"', '"many"'), "not laid out as a roster"),
    "no number": (XML.replace('"90"', '"NaN"'), "not laid out as a roster"),
    "a refund": (XML.replace('"90"', '"-900"'), "from 0 to 100,000 points"),
    "an entity bomb": (
        f'<!DOCTYPE roster [<!ENTITY e0 "ha">{LAUGHS}]><roster name="&e9;"/>',
        "entities",
    ),
    "an outside entity": (
        '<!DOCTYPE roster [<!ENTITY e SYSTEM "absent.txt">]><roster>&e;</roster>',
        "entities",
    ),
    "deep xml": ("<roster>" + "<a>" * 100, "limit of 100 levels"),
    "deep json": ('{"roster":' * 101 + "1" + "}" * 101, "limit of 100 levels"),
    "bottomless json": ("[" * 100_000, "limit of 100 levels"),
    "endless rows": ("name,points\n" + "a,1\n" * 100_000, "limit of 100,000 lines"),
    "endless text": ("A (90 pts)\n" + "--\n" * 10_000, "limit of 10,000 lines"),
    "endless copies": ("999x A [1] Q4+ D4+ | 5pts |\n" * 101, "limit of 100,000 units"),
}


@pytest.mark.parametrize("what", BAD)
def test_the_message_names_the_file_and_the_cause(read, what):
    content, cause = BAD[what]
    with pytest.raises(ListError, match=f"^army.rosz cannot be read.*{cause}"):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "absent.ros", tmp_path):
        with pytest.raises(ListError, match="cannot be read: "):
            read_file(path)


def test_nesting_up_to_the_limit_is_read():
    assert read_text("<roster>" + "<a>" * 99 + "</a>" * 99 + "</roster>").units == ()
    assert read_text('{"roster":' * 100 + "1" + "}" * 100).units == ()


def test_the_size_limit_holds_packed_unpacked_and_pasted(read):
    bomb = zipped({"a.ros": b" " * OVER})
    for attempt in (lambda: read(bomb), lambda: read(b" " * OVER), lambda: read_text(" " * OVER)):
        with pytest.raises(ListError, match="20 MB"):
            attempt()
    with pytest.raises(ListError, match="damaged"):
        read(bomb.replace(struct.pack("<I", OVER), struct.pack("<I", 100)))


@pytest.mark.parametrize("whole", [XML.encode(), JSON.encode(), ZIP], ids=["xml", "json", "zip"])
def test_a_file_cut_anywhere_says_so(read, whole):
    for end in range(12, len(whole), 7):
        with pytest.raises(ListError, match="cut short"):
            read(whole[:end])


def test_json_cut_within_a_letter_is_cut_short(read):
    with pytest.raises(ListError, match="cut short"):
        read('{"roster": {"name": "é'.encode()[:-1])


def test_a_table_takes_no_empty_or_overlong_list():
    importer = roster_field("roster", "Roster").importer
    with pytest.raises(ListError, match="no units"):
        importer.from_text("<roster/>")
    with pytest.raises(ListError, match="the limit is 200"):
        importer.from_text("201x A [1] Q4+ D4+ | 5pts |")


def mangled(data, generator):
    scraps = [b"\0", b"\n", b'"', b"-", b"9" * 30, b"[", b"}", b"<", b",", b"\t", b"0x ", b"1e999"]
    scraps += [b"null", b"\\ud800", "²٣\u2028".encode(), b"", bytes([generator.randrange(256)])]
    for _ in range(generator.randint(1, 4)):
        start = generator.randrange(len(data))
        data = data[:start] + generator.choice(scraps) + data[start + generator.randint(0, 6) :]
    return data


def mangled_file(kind, generator):
    if kind in ("xlsx", "ods"):
        parts = xlsx(Army=ROWS) if kind == "xlsx" else ods(ROWS)
        name = generator.choice(sorted(parts))
        return zipped(parts | {name: mangled(parts[name].encode(), generator)})
    whole = {"zip": ZIP, "utf-16": SHEET.encode("utf-16")}.get(kind) or LISTS[kind].encode()
    return mangled(whole, generator)


@pytest.mark.parametrize("kind", [*LISTS, "zip", "utf-16", "xlsx", "ods"])
def test_a_mangled_list_is_refused_or_fits_the_table(read, kind):
    generator, field = Random(kind), roster_field("roster", "Roster")
    for _ in range(300):
        with suppress(ListError):
            rows = rows_of(read(mangled_file(kind, generator)).units[:200])
            assert field.check(rows) == rows


@pytest.mark.parametrize("kind", ["app", "forge", "sigmar", "old world"])
def test_a_list_that_loses_a_line_keeps_its_points_or_says_so(kind):
    whole, lines = read_text(LISTS[kind]), LISTS[kind].splitlines()
    for lost in range(len(lines)):
        army = read_text("\n".join(lines[:lost] + lines[lost + 1 :]))
        assert army.points == whole.points or set(army.warnings) - set(whole.warnings), lines[lost]
