"""Words for a club's chat, where they must call nobody and link to nothing."""

import re

from forlorn.map.direction import isolated

_LIVE = re.compile(r"@(?=\S)|:(?=[^\s\d])|(?<=\w)\.(?=[^\W\d]{2})|(?<=www)\.")


def inert(text: str) -> str:
    """A chat program finds mentions, links and emoji even behind a backslash, so part them."""
    return isolated(_LIVE.sub("\\g<0>\N{ZERO WIDTH SPACE}", text))
