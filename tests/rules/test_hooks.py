"""Hooks can be found, and each earns its place."""

import re
from importlib import import_module

import pytest

from forlorn.rules.catalogue import on_offer
from tests import ROOT

SOURCES = {
    path.relative_to(ROOT): path.read_text("utf-8")
    for folder in ("rules", "app")
    for path in (ROOT / folder).rglob("*.py")
}
DECLARATION = re.compile(r"^(#.*\n)?(\w+)\b.* = (?:Moment|Query)\b", re.MULTILINE)
HOOKS = [
    pytest.param(path, comment, name, id=name)
    for path, text in SOURCES.items()
    for comment, name in DECLARATION.findall(text)
]


@pytest.mark.parametrize(("path", "comment", "name"), HOOKS)
def test_a_hook_is_explained_in_a_hooks_file_and_joins_two_parts(path, comment, name):
    assert path.name == "hooks.py" and comment
    hook = getattr(import_module(".".join(("forlorn", *path.with_suffix("").parts))), name)
    callers = {each.parts[:3] for each, text in SOURCES.items() if f"{name}(" in text}
    handlers = {
        tuple(handler.__module__.split(".")[1:4])
        for rules in on_offer().values()
        for handler in rules.handlers.get(hook, ())
    }
    assert callers and handlers
    first, *others = callers | handlers
    assert others or first[1] != "games", "one game talks to itself: make it a plain call"
