"""One mistake."""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from typing import Final

from msgspec import Struct

from forlorn.rules.mechanics.words import listed

Path = tuple[str | int, ...]  # the file's keys, and places in its lists from 0
_MOST_LISTED: Final = 12


class Problem(Struct, frozen=True):
    path: Path
    text: str
    fix: str
    blocks: bool = True  # whether no campaign may be played with it
    within: str = ""  # the name of the sentence or row that it is in

    @property
    def place(self) -> str:
        """Such as rules[2].then[1].currency, counting from 1."""
        steps = (f"[{x + 1}]" if isinstance(x, int) else f".{short(x)}" for x in self.path)
        place = "".join(steps).removeprefix(".") or "the file"
        return f"{place} (in {quoted(self.within)})" if self.within else place

    def __str__(self) -> str:
        return f"{self.place}: {self.text} {self.fix}".rstrip()


def short(value: object) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:61])
    return text if len(text) <= 60 else f"{text[:59]}…"


def quoted(value: object) -> str:
    return f"“{short(value)}”"


def guess(word: str, known: Mapping[str, str]) -> str:
    """The id that is spelt most like it, or whose name is, or ""."""
    spellings = {name.casefold(): id for id, name in known.items()} | {id: id for id in known}
    close = get_close_matches(word[:60].casefold().replace(" ", "_"), spellings, 1, 0.7)
    return spellings[close[0]] if close else ""


def hint(word: str, known: Mapping[str, str] | Iterable[str]) -> str:
    names = known if isinstance(known, Mapping) else {id: id for id in known}
    if likely := guess(word, names):
        return f"Did you mean {quoted(likely)}?"
    if len(names) > _MOST_LISTED:
        nearest = sorted(names, key=lambda id: -_likeness(word[:60], id))[:_MOST_LISTED]
        some = ", ".join(map(short, nearest))
        return f"Use one of {some} and so on: the reference lists them all."
    return f"Use {listed(map(short, names), 'or')}." if names else ""


def _likeness(a: str, b: str) -> float:
    """In any order of their words, so that win_battle is like battle_won."""
    a, b = ("_".join(sorted(each.casefold().replace(" ", "_").split("_"))) for each in (a, b))
    return SequenceMatcher(None, a, b).ratio()
