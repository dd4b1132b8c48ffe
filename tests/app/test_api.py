import json
import re
from pathlib import Path

import pytest

from forlorn.app import api
from tests import ROOT


@pytest.fixture
def campaign(tmp_path):
    with api.new(tmp_path / "c.forlorn", ["Ann", "Bo"]) as campaign:
        yield campaign


def test_the_manuals_example_runs(tmp_path, monkeypatch, qapp):
    manual = (ROOT / "docs" / "python-api.md").read_text("utf-8")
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
