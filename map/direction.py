"""Right-to-left writing in left-to-right sentences.

Left alone, a Hebrew or Arabic name carries off the figures and names beside it, so that a loser
reads as the winner. Text is stored bare, and is isolated where it is shown.
"""

import re
from typing import Final

OVERRIDES: Final = frozenset("\N{LEFT-TO-RIGHT OVERRIDE}\N{RIGHT-TO-LEFT OVERRIDE}")

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
# Embeddings, overrides and isolates.
_CONTROL = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# The blocks that Unicode keeps for right-to-left scripts, and the right-to-left mark.
_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff\u200f"
_WORD = f"[{_LETTER}][{_LETTER}\u0300-\u036f\u200b-\u200d]*+"
# A comma, colon or figure may part two names, so only what can be inside one joins words.
_NAME = f"{_WORD}(?:(?: & |[ \u00a0'’\"-]{{1,2}}|\\.){_WORD})*"

_PARTS = re.compile(f"({_OPEN}[^{_CONTROL}\n]*{_CLOSE})|({_NAME})|[{_CONTROL}]")
_ENCODED = re.compile("|".join(_CONTROL).encode())


def undirected(text: str) -> str:
    """Without the unseen characters that set the direction of what follows them."""
    for control in "" if text.isascii() else _CONTROL:  # much quicker than a pattern, on a save
        text = text.replace(control, "")
    return text


def undirected_utf8(text: bytes) -> bytes:
    """The same for a save's rows, which hardly ever hold one, and so need not be decoded."""
    return undirected(text.decode()).encode() if _ENCODED.search(text) else text


def isolated(text: str) -> str:
    """For showing: each right-to-left name keeps its place in the sentence. Safe to repeat."""
    if text.isascii():
        return text
    return _PARTS.sub(
        lambda part: part[1] or (f"{_OPEN}{part[2]}{_CLOSE}" if part[2] else ""), text
    )


def quoted(text: str) -> str:
    """Somebody's own sentences. `isolated` leaves each line whole, in its own direction."""
    lines = undirected(text).split("\n")
    return "\n".join(line if isolated(line) == line else f"{_OPEN}{line}{_CLOSE}" for line in lines)
