"""Players' names as parts of file names, safe and distinct on every disk."""

import unicodedata
from collections.abc import Iterable
from itertools import count

_MOST_BYTES = 180  # disks allow 255, and the kind of document takes a few


def file_stems(names: Iterable[str]) -> list[str]:
    """One for each name, in order. They follow a prefix, so Windows's "CON" does no harm."""
    stems, taken = [], set()
    for name in names:
        stem = base = _slug(name)
        numbers = count(2)
        while _folded(stem) in taken:
            stem = f"{base}-{next(numbers)}"
        taken.add(_folded(stem))
        stems.append(stem)
    return stems


def _slug(name: str) -> str:
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in name
        if letter not in "'’"
    )
    slug = "-".join("".join(kept).split())
    return slug.encode()[:_MOST_BYTES].decode(errors="ignore") or "player"


def _folded(stem: str) -> str:
    """Windows compares names in upper case, and macOS folds case and accents' spelling."""
    return unicodedata.normalize("NFKD", stem.upper().casefold())
