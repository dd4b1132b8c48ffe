"""The manual's links, and its agreement with the commands and the Python API."""

import inspect
import re

import pytest

from forlorn.app import api
from forlorn.app.cli.commands import forlorn
from tests import ROOT
from tests.app.cli.listing import subcommands

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page.resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def commands(group, name="forlorn"):
    for word, command in subcommands(group).items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("page", PAGES[2:], ids=lambda page: page.name)
def test_every_path_that_a_page_names_exists(page):
    # A worked example names the files that it has the reader write.
    text = re.sub(r"^### Adding a.*?(?=^## )", "", prose(page), flags=re.DOTALL | re.MULTILINE)
    paths = re.findall(r"`((?:app|campaign|map|resources|rules|tests)/[\w/.-]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} - {file for file, _ in links(PAGES[0])} == set()


def test_each_commands_synopsis_has_just_its_flags():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in commands(forlorn):
        [synopsis] = re.findall(rf"^{name} .*", manual, re.MULTILINE)
        flags = {opt for each in command.params for opt in each.opts if opt.startswith("--")}
        assert set(re.findall(r"--[a-z-]+", synopsis)) == flags, name


def test_each_call_is_documented_with_its_arguments():
    manual = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    calls = [*inspect.getmembers(api, inspect.isfunction)]
    calls += inspect.getmembers(api.CampaignFile, inspect.isfunction)
    for name, call in calls:
        if not name.startswith("_"):
            [written] = re.findall(rf"`{name}\((.*?)\)`", manual)
            arguments = [each for each in inspect.signature(call).parameters if each != "self"]
            assert re.findall(r"(?:^|, )\**(\w+)", written) == arguments, name
