"""Reading an army list. Its contents say what format it is in; its file name says nothing.

The readers are imported when a list is read, so that no launch waits for them.
"""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from forlorn.rules.mechanics.units.lists.army import ArmyList, ListError, clean

__all__ = ["SUFFIXES", "ArmyList", "ListError", "read_file", "read_text"]

SUFFIXES: Final = (".rosz", ".ros", ".json", ".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")

_MOST_BYTES: Final = 20 * 1024 * 1024
_TOO_BIG: Final = "It is over the limit for an army list, which is 20 MB unpacked."
_MOST_LINES: Final = 100_000
_XML: Final = re.compile(r"\s*<[?!A-Za-z]")
_JSON: Final = re.compile(r'\s*(\{|\[\s*[\[\]{"])')
_SURELY_A_TREE: Final = re.compile(r'\s*(<[?!]|<roster\b|\{\s*")')
_WORKBOOK_PARTS: Final = {"xl/workbook.xml", "content.xml"}
_OLD_WORKBOOK: Final = b"\xd0\xcf\x11\xe0"
_OTHER_PARTS: Final = {
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary workbook",
    "Index/Document.iwa": "a Numbers or Pages document",
}
_PASTE_IT: Final = "Copy the list from it, and paste that."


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
    from forlorn.rules.mechanics.units.lists import (
        army_forge,
        battlescribe,
        lines,
        spreadsheet,
        trees,
    )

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
    return army_forge.read(text) if army_forge.recognises(text) else lines.read(text)


def _read_bytes(data: bytes) -> ArmyList:
    from charset_normalizer import from_bytes

    from forlorn.rules.mechanics.units.lists import battlescribe, trees

    if data.startswith(_OLD_WORKBOOK):
        return _read_workbook(data, ())
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        parts = _unzipped(data)
        if _WORKBOOK_PARTS & parts.keys():
            return _read_workbook(data, parts.values())
        data = _list_in(parts)
    if data.startswith(b"%PDF"):
        raise ListError(f"It is a PDF. {_PASTE_IT}")
    if data.removeprefix(codecs.BOM_UTF8).startswith(b"<?xml"):  # it names its own encoding
        return battlescribe.read(trees.from_xml(data))
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Left to itself, it takes some short texts in UTF-8 for Windows-1252.
    text = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    if text is None or "\0" in str(text):
        raise ListError(f"It is neither a roster file nor text: it holds binary data. {_PASTE_IT}")
    return read_text(str(text))


def _read_workbook(data: bytes, parts: Iterable[bytes]) -> ArmyList:
    """Of several sheets, the first that holds a list."""
    from forlorn.rules.mechanics.units.lists import spreadsheet, workbook

    sheets = {name: text for name, text in workbook.sheets(data, parts).items() if text.strip()}
    if not sheets:
        raise ListError("It is empty.")
    name, *others = [name for name in sheets if spreadsheet.recognises(sheets[name])] or sheets
    try:
        army = read_text(sheets[name])
    except ListError as error:
        raise ListError(f"In the sheet “{clean(name)}”: {error}") from error
    if others:
        unread = ", ".join(f"“{clean(each)}”" for each in others)
        warning = f"The sheet “{clean(name)}” is read, and not {unread}. Paste another’s cells."
        army = replace(army, warnings=(warning, *army.warnings))
    return army


def _unzipped(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > _MOST_BYTES:
                raise ListError(_TOO_BIG)
            # Only deflate is unpacked a piece at a time, so only it is safe if the size is a lie.
            if {each.compress_type for each in members} - {
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            }:
                raise ListError("It is zipped in an unusual way. Unzip it first.")
            return {each.filename: archive.open(each).read(_MOST_BYTES) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise ListError("The zip is damaged or cut short. Save or send the list again.") from None
    except RuntimeError:
        raise ListError("The zip needs a password. Unzip it first.") from None


def _list_in(parts: Mapping[str, bytes]) -> bytes:
    for part, what in _OTHER_PARTS.items():
        if part in parts:
            raise ListError(f"It is {what}. {_PASTE_IT}")
    files = [name for name in parts if not name.endswith("/") and not name.startswith("__MACOSX/")]
    lists = [name for name in files if name.lower().endswith(".ros")] or files
    if len(lists) != 1:
        raise ListError(f"The zip holds {len(lists):,} files, and should hold one list.")
    return parts[lists[0]]


def _within_limit(data: bytes) -> bytes:
    if len(data) > _MOST_BYTES:
        raise ListError(_TOO_BIG)
    return data
