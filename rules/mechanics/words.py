"""Small helpers for wording."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def singular(noun: str) -> str:
    """Victory point, from Victory points. Gold stays as it is."""
    if not noun.endswith("s") or noun.endswith(("ss", "us")):
        return noun
    noun = noun[:-3] + "y" if noun.endswith("ies") else noun[:-1]
    return noun.removesuffix("e") if noun.endswith(("xe", "che", "she")) else noun


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def in_ranges(ids: Iterable[str]) -> Iterator[str]:
    """F1, F2, F3, F5 gives "F1–F3" and "F5"."""

    def run_of(numbered: tuple[int, str]) -> tuple[str, int]:
        place, id = numbered
        match = re.fullmatch(r"([^0-9]*)([0-9]{1,9})", id)
        return (match[1], int(match[2]) - place) if match else (id, place)

    for _, members in groupby(enumerate(ids), run_of):
        run = [id for _, id in members]
        yield from [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"
