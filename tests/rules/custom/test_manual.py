"""The pages on definitions are true: their examples pass the checker, and their steps run."""

import re
import shlex
import tomllib
from typing import get_args

import pytest
from msgspec.inspect import LiteralType

from forlorn.app.cli import main
from forlorn.rules.custom.book.settings import MEANINGS
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.checks.shape import misfits
from forlorn.rules.custom.files import from_plain
from forlorn.rules.custom.schema.calendar import PhaseKind
from forlorn.rules.custom.schema.outline import blocks, members
from tests import ROOT
from tests.rules.custom.reference import PAGE, reference

TUTORIAL = (ROOT / "docs" / "own-campaign.md").read_text("utf-8")
GUIDE = (ROOT / "docs" / "definitions.md").read_text("utf-8")
EXAMPLES = [tomllib.loads(text) for text in re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)]


def test_the_reference_is_up_to_date():
    assert PAGE.read_text("utf-8") == reference(), "run: python -m tests.rules.custom.reference"


def test_a_setting_with_meanings_has_one_for_each_value():
    for (block, name), meanings in MEANINGS.items():
        [kind] = [members(x.type)[0] for x in blocks()[block].fields if x.name == name]
        if isinstance(kind, LiteralType):
            assert set(meanings) == set(kind.values), (block, name)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: "-".join(example))
def test_each_example_can_be_played_beside_the_others_names(example):
    names = {
        key: {id: each for other in EXAMPLES for id, each in other.get(key, {}).items()}
        for key in ("tiles", "currencies", "buildings", "states")
    }
    phases = [{"does": kind} for kind in get_args(PhaseKind)]
    rest = {"title": "Guide", "most_players": 4, "armies": {}, "calendar": {"phases": phases}}
    assert list(misfits(whole := rest | example | names)) == []
    assert [str(each) for each in problems(from_plain(whole)) if each.blocks] == []


def test_each_amount_in_the_guide_is_one():
    amounts = re.findall(r"^\| `([{\[].*?)` \|", GUIDE.partition("## Sentences")[0], re.MULTILINE)
    assert len(amounts) > 5
    for amount in amounts:
        plain = tomllib.loads(
            f'title = "x"\ncalendar.phases = [{{ does = "income" }}]\nend.score = {amount}'
        )
        assert list(misfits(plain)) == []


def test_the_tutorial_runs_from_start_to_end(tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    file, written, printed = tmp_path / "marches.toml", "", ""
    for kind, text in re.findall(r"```(toml|sh)\n(.*?)```", TUTORIAL, re.DOTALL):
        if kind == "toml":
            file.write_text(written := f"{written}\n{text}", "utf-8")
            assert main(["design", "check", file.name]) == 0, capsys.readouterr().out
        for line in text.splitlines() if kind == "sh" else ():
            assert main(shlex.split(line.replace("--games 200", "--games 1 --cores 1"))[1:]) == 0
            printed += capsys.readouterr().out
    quotations = re.findall(r"^> (.*)", TUTORIAL, re.MULTILINE)
    assert quotations and [each for each in quotations if each not in printed] == []
    assert (tmp_path / "rules.pdf").read_bytes().startswith(b"%PDF")

    file.write_text(written.replace("price = { silver", "price = { sliver"), "utf-8")
    assert main(["design", "check", file.name]) == 1
    assert f"```text\n{capsys.readouterr().out}```" in TUTORIAL
