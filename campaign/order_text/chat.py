"""A post as it is copied out of a chat: which of its lines are orders, and whose they are."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from forlorn.campaign.errors import Refusal
from forlorn.campaign.order_text.words import ARROW, COLON, COMMA, Names, Words, excerpt, key_of
from forlorn.campaign.view import View

LONGEST: Final = 20_000  # characters
TOO_LONG: Final = f"Orders can be at most {LONGEST:,} characters long."

_TIME: Final = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
_DATE: Final = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_STAMP: Final = rf"(?:{_DATE},?\s{_TIME}|{_TIME}(?:,?\s{_DATE})?)"
# What is in a copy but was not typed, or was struck out.
_NOISE: Final = re.compile(
    rf"^\W{{0,3}}(?:\[{_STAMP}\]|{_STAMP}\s-)(?:[^:]{{1,60}}:(?=[^:]*:)|)"  # WhatsApp's sender
    rf"|^[^:]{{0,60}}\s—\s[^:]{{0,30}}{_TIME}\s*$"  # Discord's
    r"|\(edited\)|<This message was edited>|```\w*\s*$|^\W*[a-z]\)|~~?[^~>\s][^~]*~~?",
    re.IGNORECASE,
)
# Orders that share a line. Quoted text is matched too, so that it is passed over whole.
_BETWEEN: Final = re.compile(r'(?<=\s)"(?:[^"\\]|\\.)*"(?=,|$)|([;|]|\s/\s)(?=[^;|:,]{1,30}:)')
_HEADING: Final = frozenset(("my", "orders", "standing", "for", "turn", "s", ARROW, COLON, COMMA))


class Line(Struct, frozen=True):
    number: int
    text: str

    def refusal(self, why: object) -> Refusal:
        return Refusal(f"Line {self.number}, “{excerpt(self.text)}”: {why} Nothing was taken.")


def lines_of(post: str, name: str, turn: int) -> Iterator[Line]:
    """All but those that are blank, or a heading such as "Ann's orders for turn 3"."""
    if len(post) > LONGEST:
        raise Refusal(TOO_LONG)
    own = Names([(name, name), (f"{name}'s", name)])
    for number, typed in enumerate(post.splitlines(), 1):
        for text in _orders_in(_NOISE.sub("", typed)):
            line, words = Line(number, text.strip()), Words(text)
            rest: list[str] = []
            while words:
                if not (words.take(own) or words.skip(*_HEADING)):
                    rest += words.ahead(1)
                    words.at += 1
            if len(rest) == 1 and rest[0].isdecimal() and "turn" in key_of(text):
                if rest != [str(turn)]:
                    raise line.refusal(f"The orders being given are for turn {turn}.")
            elif rest:
                yield line


def _orders_in(text: str) -> Iterator[str]:
    start = 0
    for found in _BETWEEN.finditer(text):
        if found[1]:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def author(post: str, view: View) -> str:
    """The one player whom the first line names, or ""."""
    first = " ".join(key_of(post[:LONGEST].strip().partition("\n")[0]))
    keys = {player.id: " ".join(key_of(player.name)) for player in view.players}
    named = [id for id, key in keys.items() if key and re.search(rf"\b{key}s?\b", first)]
    return named[0] if len(named) == 1 else ""
