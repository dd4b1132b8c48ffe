"""Reading an army list. Its contents say what format it is in; its file name says nothing.

The readers are imported when a list is read, so that no launch waits for them.
"""

import codecs
import io
import re
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from forlorn.rules.rosters.lists.army import ArmyList, ListError

__all__ = ["SUFFIXES", "ArmyList", "ListError", "read_file", "read_text"]

SUFFIXES: Final = (".rosz", ".ros", ".json", ".txt", ".csv", ".tsv")

_MOST_BYTES: Final = 20 * 1024 * 1024
_TOO_BIG: Final = "It is over the limit for an army list, which is 20 MB unpacked."
_MOST_LINES: Final = 100_000
_XML: Final = re.compile(r"\s*<[?!A-Za-z]")
_JSON: Final = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_SURELY_A_TREE: Final = re.compile(r'\s*(<[?!]|<roster\b|\{\s*")')
_WORKBOOK_PARTS: Final = {"xl/workbook.xml", "content.xml"}


def read_file(path: Path) -> ArmyList:
    """A list with no name of its own is called after its file."""
    try:
        with path.open("rb") as file:
            army = _read_bytes(_within_limit(file.read(_MOST_BYTES + 1)))
    except OSError as error:
        raise ListError(f"{path.name or path} cannot be read: {error.strerror}.") from error
    except ListError as error:
        raise ListError(f"{path.name} cannot be read. {error}") from error
    return replace(army, name=army.name or path.stem)


def read_text(text: str) -> ArmyList:
    from forlorn.rules.rosters.lists import army_forge, battlescribe, spreadsheet, trees, warhammer

    if len(text) > _MOST_BYTES:
        raise ListError(_TOO_BIG)
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\N{NO-BREAK SPACE}", " ")
    text = re.sub(r"(?m)^```[a-z]*\r?$", "", text)  # around a list that was sent in a chat
    if not text.strip():
        raise ListError("It is empty.")
    if text.startswith("{\\rtf"):
        raise ListError("It is rich text. Paste its words, or save it again as plain text.")
    # A sheet's title may begin with a bracket too.
    is_sheet = not _SURELY_A_TREE.match(text) and spreadsheet.recognises(text)
    if not is_sheet and _XML.match(text):
        return battlescribe.read(trees.from_xml(text.lstrip()))
    if not is_sheet and _JSON.match(text):
        return battlescribe.read(trees.from_json(text))
    if any(islice(re.finditer(r"\w[^\r\n]*", text), _MOST_LINES, None)):
        raise ListError(f"It is over the limit of {_MOST_LINES:,} lines.")
    if is_sheet:
        return spreadsheet.read(text)
    if army_forge.recognises(text):
        return army_forge.read(text)
    if warhammer.recognises(text):
        return warhammer.read(text)
    raise ListError(
        "It is not an army list that Forlorn knows: no line names a unit with its cost, such as "
        "“Rangers (90 pts)”, and no row has a spreadsheet’s headings “Name” and “Points”."
    )


def _read_bytes(data: bytes) -> ArmyList:
    from forlorn.rules.rosters.lists import battlescribe, trees

    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        data = _unzipped(data)
    if data.removeprefix(codecs.BOM_UTF8).startswith(b"<?xml"):  # it names its own encoding
        return battlescribe.read(trees.from_xml(data))
    try:
        return read_text(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise ListError(trees.CUT_SHORT) from None
        raise ListError(
            "It is neither a roster file nor text in UTF-8. If it is an army list, paste its "
            "text, or save it again as UTF-8 (in Excel, “CSV UTF-8”)."
        ) from None


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = _list_in(archive)
            if member.file_size > _MOST_BYTES:
                raise ListError(_TOO_BIG)
            # Only deflate is unpacked a piece at a time, so only it is safe if the size is a lie.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ListError("It is zipped in an unusual way. Unzip it first.")
            with archive.open(member) as file:
                return file.read(_MOST_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise ListError("The zip is damaged or cut short. Save or send the list again.") from None
    except RuntimeError:
        raise ListError("The zip needs a password. Unzip it first.") from None


def _list_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    if _WORKBOOK_PARTS & set(archive.namelist()):
        raise ListError(
            "It is a workbook. Save its sheet as CSV, or copy its cells and paste them."
        )
    files = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
    ]
    lists = [member for member in files if member.filename.lower().endswith(".ros")] or files
    if len(lists) != 1:
        raise ListError(f"The zip holds {len(lists):,} files, and should hold one list.")
    return lists[0]


def _within_limit(data: bytes) -> bytes:
    if len(data) > _MOST_BYTES:
        raise ListError(_TOO_BIG)
    return data
