"""Parsing TOML that anyone may have written."""

import re
import tomllib
from typing import Any, Final

_PART: Final = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_TOO_LONG: Final = "A number has too many digits"


def parse_toml(text: str, deepest_key: int) -> dict[str, Any]:
    """Raises `RecursionError` if it nests too deeply, or a `ValueError` that is fit to show."""
    # tomllib's time and memory grow as the square of a dotted key's length.
    if re.search(rf"[\n{{,][\[ \t]*+(?:{_PART}[ \t]*+\.[ \t]*+){{{deepest_key}}}", f"\n{text}"):
        raise RecursionError
    # It would take one of these, which Python then refuses to print in any message.
    if re.search(r"0(?<![\w+/]0)[xob][0-9A-Fa-f_]{1000}", text):
        raise ValueError(_TOO_LONG)
    if re.search(r"[\ud800-\udfff]", text):  # pasted text can hold one, and tomllib lets it pass
        raise ValueError("It holds half of a character")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise ValueError(_TOO_LONG) from None
