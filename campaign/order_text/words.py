"""Typed words, with case, accents, decoration and the shape of an arrow taken out of them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final, Generic, TypeVar

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Choice

T = TypeVar("T")
Key = tuple[str, ...]

ARROW, COMMA, COLON = ">", ",", ":"
_ARROWS: Final = "→⇀⇁⇉⇒⇛⇝⇢⇥⇨⇾↠↣↦↪↳⟶⟹⟼⟿⤍⤏⤳⤷⭢⮕➔➘-➾▶▷▸►▻›»⏩👉🡒🡢🡪🡲🠆🠊"
# Letters and figures are apart, so that F12, F 12 and F-12 are one name.
_TOKEN: Final = re.compile(
    rf"(?P<arrow>:(?:arrow_right|arrow_forward|point_right):|[>\uff1e{_ARROWS}]+)"
    r"|(?P<comma>[,\uff0c\u3001;])|[:\uff1a]|[<←⬅❌🚫]|\d+|[^\W\d_]+(?:['’][^\W\d_]+)*"
)
# Each is passed over wherever it is not part of a name.
_FILLERS: Final = (
    *("the", "my", "to", "into", "at", "on", "for", "from", "if", "only", "and", "then"),
    *("move", "moves", "go", "attack", "attacks", "buy", "pts", "points", "please", COLON),
)


def _spelt(token: re.Match[str]) -> str:
    if token.lastgroup:
        return ARROW if token.lastgroup == "arrow" else COMMA
    letters = unicodedata.normalize("NFKD", token[0]).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")


def key_of(text: str) -> Key:
    return tuple(map(_spelt, _TOKEN.finditer(unicodedata.normalize("NFC", text))))


def plain(id: str) -> str:
    return id.replace("_", " ")


def excerpt(text: str, most: int = 60) -> str:
    """Somebody's own words, fit for a message."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= most else f"{text[: most - 1]}…"


class Names(Generic[T]):
    """What each name means. A name in an earlier tier hides the same one in a later."""

    def __init__(self, *tiers: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[Key, list[T]] = {}
        self.spellings: dict[Key, str] = {}
        for tier in tiers:
            taken = set(self.meanings)
            for name, meaning in tier:
                if (key := key_of(name)) and key not in taken:
                    self.spellings.setdefault(key, name)
                    if meaning not in self.meanings.setdefault(key, []):
                        self.meanings[key].append(meaning)
        self.longest = max(map(len, self.meanings), default=0)

    def nearest(self, typed: Key) -> str:
        """To any run of the first few words."""
        spelt = {"".join(key): name for key, name in self.spellings.items()}
        runs = ("".join(typed[:length])[:60] for length in (2, 1, 3))
        close = (found for run in runs for found in get_close_matches(run, spelt, 1, 0.66))
        return spelt.get(next(close, ""), "")


def choice_names(choices: Iterable[Choice]) -> Names[str]:
    listed = list(choices)
    return Names(((plain(c.id), c.id) for c in listed), ((c.label, c.id) for c in listed))


class Words:
    """One line, read from left to right."""

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", text)
        self._tokens = list(_TOKEN.finditer(self.text))
        self._all = tuple(map(_spelt, self._tokens))
        self.at = 0

    def __bool__(self) -> bool:
        return self.at < len(self._all)

    def ahead(self, most: int = 20) -> Key:
        return self._all[self.at : self.at + most]

    def clause(self) -> Key:
        """The words up to the next comma."""
        ahead = self.ahead()
        return ahead[: ahead.index(COMMA)] if COMMA in ahead else ahead

    def skip(self, *words: str) -> bool:
        found = bool(self) and self._all[self.at] in words
        self.at += found
        return found

    def skip_filler(self) -> bool:
        return self.skip(*_FILLERS)

    def take(self, names: Names[T]) -> list[T]:
        """The meaning of the longest name that comes next, in a list. It is empty if none does."""
        for length in range(min(names.longest, len(self._all) - self.at), 0, -1):
            if found := names.meanings.get(key := self.ahead(length)):
                if found[1:]:
                    raise Refusal(
                        f"“{excerpt(names.spellings[key])}” can mean more than one thing."
                    )
                self.at += length
                return found
        return []

    def take_raw(self, pattern: str) -> re.Match[str] | None:
        """What comes next just as it was typed, marks and all."""
        start = self._tokens[self.at - 1].end() if self.at else 0
        if found := re.compile(pattern).match(self.text, start):
            while self and self._tokens[self.at].start() < found.end():
                self.at += 1
        return found

    def puzzle(self, wanted: str, nearest: str, others: Iterable[str] = ()) -> Refusal:
        """For the next words, which are not what is `wanted`."""
        listed = ", ".join(list(others)[:20])
        advice = f" Did you mean “{nearest}”?" if nearest else f" Write one of: {listed}."
        advice = advice if nearest or listed else ""
        if not self:
            return Refusal(f"It lacks {wanted}.{advice}")
        typed = re.split("[,;:>]", self.text[self._tokens[self.at].start() :])[0]
        return Refusal(f"“{excerpt(typed, 30) or self._all[self.at]}” is not {wanted}.{advice}")
