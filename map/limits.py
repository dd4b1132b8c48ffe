"""What a map may not exceed, and the error that says so."""

import re

import numpy as np

MAX_MEGABYTES = 100
MAX_TERRITORIES = 100_000
MAX_DEPTH = 100
TOO_DEEP = f"This is not a map: it nests deeper than the limit of {MAX_DEPTH}."


class MapError(ValueError):
    """A map cannot be used. The message is fit to show."""


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise MapError(f"This map is over the limit of {MAX_MEGABYTES} MB.")


def check_count(territories: int) -> None:
    if territories > MAX_TERRITORIES:
        raise MapError(f"This map is over the limit of {MAX_TERRITORIES:,} territories.")


def check_pieces(count: int, most: int, pieces: str) -> None:
    """What would fill the memory before its territories could be counted."""
    if count > most:
        raise MapError(
            f"This map is over the limit of {most:,} {pieces}. "
            f"Crop it, to no more than the limit of {MAX_TERRITORIES:,} territories."
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise MapError(TOO_DEEP)


def check_brackets(text: str) -> None:
    """The depth of JSON or TOML, found without parsing it."""
    bare = np.frombuffer(re.sub(r'"(?:[^"\\]++|\\.)*+"?|#.*', "", text).encode(), np.uint8)
    opens = (bare == ord("[")) | (bare == ord("{"))
    closes = (bare == ord("]")) | (bare == ord("}"))
    steps = np.where(opens[opens | closes], np.int8(1), np.int8(-1))
    check_depth(int(steps.cumsum(dtype=np.int32).max(initial=0)))
