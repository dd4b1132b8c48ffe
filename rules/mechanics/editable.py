"""Marks for the figures and words of a rule book's own that a club may change."""

import re

from msgspec import Meta


def editable(
    topic: str, title: str, low: int | None = None, high: int | None = None, **marks: object
) -> Meta:
    """For a field of rule data. docs/house-rules.md lists the further marks."""
    return Meta(title=title, ge=low, le=high, extra={"topic": topic, **marks})


def must_agree(name: str, words: str, pattern: str, value: object) -> None:
    """A wording that gives a figure, which is the pattern's group, has to give the true one."""
    if value and (said := re.findall(pattern, words)) and str(value) not in said:
        raise ValueError(f"{name} gives {value}, but its words say {said[0]}. Change both.")
