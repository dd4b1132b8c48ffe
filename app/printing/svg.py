"""Shortens what Qt writes, which spells out every tree of a forest with all its styles."""

import re
from collections import Counter
from itertools import groupby
from typing import Final, NamedTuple

# For each change of pen, brush or transform, Qt opens a group within a clipping group.
_GROUP: Final = re.compile(r'<g (clip-path="[^"]+")><g ([^>]*)>\n(.*?)</g>\n</g>\n+', re.DOTALL)
_TRANSFORM: Final = re.compile(r' ?transform="[^"]*"')
_FONT: Final = re.compile(r'\s*font-[a-z]+="[^"]*"\s*')  # which each text states again


class _Group(NamedTuple):
    clip: str
    transform: str
    content: str


def shortened(svg: str) -> str:
    """What is drawn several times is defined once, and used in each place."""
    outside, *parts = _GROUP.split(svg)
    groups = []
    for clip, style, content, after in zip(*[iter(parts)] * 4, strict=True):
        if content.strip():
            transform = "".join(_TRANSFORM.findall(style))
            style = _FONT.sub("", _TRANSFORM.sub("", style))
            groups.append(_Group(clip, transform, f"<g {style}>{content}</g>"))
        if after:
            groups.append(_Group("", "", after))
    drawings = [
        _Group(clip, transform, "".join(each.content for each in run))
        for (clip, transform), run in groupby(groups, key=lambda each: each[:2])
    ]
    counts = Counter(each.content for each in drawings if each.clip and "<text" not in each.content)
    ids = {content: f"d{n}" for n, (content, count) in enumerate(counts.items()) if count > 1}

    def drawn(drawing: _Group) -> str:
        if id := ids.get(drawing.content):
            return f'<use xlink:href="#{id}"{drawing.transform}/>\n'
        return f"<g{drawing.transform}>{drawing.content}</g>\n" if drawing.clip else drawing.content

    shared = "".join(f'<g id="{id}">{content}</g>\n' for content, id in ids.items())
    written = [outside.replace("</defs>", f"{shared}</defs>", 1)]
    for clip, run in groupby(drawings, key=lambda each: each.clip):
        content = "".join(map(drawn, run))
        written.append(f"<g {clip}>\n{content}</g>\n" if clip else content)
    return "".join(written)
