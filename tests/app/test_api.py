import inspect
import json
import re
from pathlib import Path

import pytest

from forlorn.app import api

# Callers rely on these for ever. A new parameter goes last, and has a default.
SIGNATURES = {
    api.open: "(path)",
    api.new: "(path, players, *, rules='forlorn', map=None, options=None, name=None)",
    api.demo: "(path, *, rules='forlorn', map=None, players=5, turns=3, seed=None, until=None)",
    api.CampaignFile.status: "(self, *, player=None, umpire=False, turn=None)",
    api.CampaignFile.log: "(self, *, player=None, umpire=False)",
    api.CampaignFile.prompts: "(self, *, player=None, umpire=False)",
    api.CampaignFile.answer: "(self, prompt, answer, *, dice=())",
    api.CampaignFile.undo: "(self)",
    api.CampaignFile.print: "(self, folder, *, paper='a4')",
    api.CampaignFile.export: "(self, path, *, player=None, width=1600)",
    api.CampaignFile.check: "(self)",
    api.CampaignFile.close: "(self)",
}


@pytest.fixture
def campaign(tmp_path):
    with api.new(tmp_path / "c.forlorn", ["Ann", "Bo"]) as campaign:
        yield campaign


def test_the_names():
    assert api.__all__ == ["CampaignFile", "ForlornError", "demo", "new", "open"]
    methods = {value for name, value in vars(api.CampaignFile).items() if not name.startswith("_")}
    assert methods | {api.open, api.new, api.demo} == set(SIGNATURES)


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__name__)
def test_the_signatures(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == SIGNATURES[function]


def test_the_manuals_example_runs(tmp_path, monkeypatch, qapp):
    manual = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    with api.open("club.forlorn") as campaign:
        assert (campaign.status()["turn"], campaign.check()) == (1, [])
    assert Path("pack/briefing-Ann.pdf").is_file()


def test_results_are_plain_json(tmp_path):
    with api.demo(tmp_path / "d.forlorn", players=3, turns=1, seed=1, until="battles") as demo:
        for read in (demo.status, demo.log, demo.prompts):
            assert json.loads(json.dumps(read(umpire=True))) == read(umpire=True)


def test_answer_returns_just_the_new_lines(campaign):
    before = campaign.log()
    [prompt] = campaign.prompts()
    lines = campaign.answer(prompt["id"], prompt["example"])
    assert lines and before + lines == campaign.log()


def test_each_call_sees_what_another_writer_has_done(campaign, tmp_path):
    with api.open(tmp_path / "c.forlorn") as other:
        [prompt] = other.prompts()
        other.answer(prompt["id"], prompt["example"])
        assert campaign.status() == other.status()
    with pytest.raises(api.ForlornError, match="not open"):
        campaign.answer(prompt["id"], prompt["example"])


def test_a_closed_campaign_says_so(campaign):
    campaign.close()
    with pytest.raises(api.ForlornError, match="closed"):
        campaign.status()


def test_one_string_is_not_taken_for_a_player_a_letter(tmp_path):
    with pytest.raises(api.ForlornError, match="list of names"):
        api.new(tmp_path / "c.forlorn", "Ann,Bo")


def test_a_result_prompt_names_its_battle(tmp_path):
    with api.demo(tmp_path / "d.forlorn", turns=1, seed=1, until="battles") as demo:
        results = [each for each in demo.prompts() if each["step"] == "battles.result"]
        unplayed = [each for each in demo.status()["battles"] if not each["result"]]
    assert unplayed
    assert [(r["subject"], r["territory"]) for r in results] == [
        (battle["id"], battle["territory"]) for battle in unplayed
    ]


def test_an_empty_name_is_not_taken_for_the_current_folder(campaign):
    with pytest.raises(api.ForlornError, match="Name a folder"):
        campaign.print("")
