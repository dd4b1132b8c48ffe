"""Knowing the pages of older packs in a folder, by a stamp in each PDF's properties."""

import hashlib
import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, NamedTuple

from forlorn.app.printing.names import file_stems
from forlorn.campaign.view import View

PRIVATE: Final = "private"
SHARED: Final = "shared"

_PRIVATE_KINDS: Final = ("briefing", "secrets", "battle")
_STAMP: Final = re.compile(rb"Forlorn pack (\w{12}) turn (\d+)")
_WHOSE: Final = re.compile(rb"<dc:title>.{0,200}?>[A-Za-z ]+? (?:for|of) ([^<]+)<", re.DOTALL)


class OldPage(NamedTuple):
    path: Path
    campaign: str
    turn: int


def campaign_mark(view: View) -> str:
    names = "\n".join([view.rules.id, view.charter.name])
    return hashlib.sha256(names.encode()).hexdigest()[:12]


def stamp(view: View) -> str:
    return f"Forlorn pack {campaign_mark(view)} turn {view.turn}"


def old_pages(folder: Path, kinds: Iterable[str]) -> Iterator[OldPage]:
    """Those that still have the name that a pack gave them. A renamed copy is somebody's own.

    `kinds` open the names of the pages that the rule set adds, such as its army sheets.
    """
    for path, content, found in _stamped(folder, (*_PRIVATE_KINDS, "final", *kinds)):
        whose = _WHOSE.search(content)
        [stem] = file_stems([html.unescape(whose[1].decode(errors="replace")) if whose else ""])
        if re.fullmatch(rf"final|battle-\d+|[a-z]+-{re.escape(stem)}(-\d+)?", path.stem):
            yield OldPage(path, found[1].decode(), int(found[2]))


def private_pages(folder: Path) -> list[Path]:
    """Of any campaign: loose in this folder, or as the window saves them under it."""
    places = (folder, folder / PRIVATE, *folder.glob(f"*/{PRIVATE}"))
    return [path for place in places for path, _, _ in _stamped(place, _PRIVATE_KINDS)]


def _stamped(folder: Path, kinds: tuple[str, ...]) -> Iterator[tuple[Path, bytes, re.Match[bytes]]]:
    for path in sorted(folder.glob("*.pdf")):
        if path.name.startswith(kinds) and path.is_file():
            content = path.read_bytes()
            if found := _STAMP.search(content):
                yield path, content, found
