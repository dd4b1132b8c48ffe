"""A syncing program puts another copy of a save in place of one that is open."""

import os
import shutil

import pytest

from forlorn.app import api
from forlorn.campaign.storage import save
from tests.app import hands
from tests.app.safety.test_disk import answer, assert_agree, window_on


def in_place(source, target):
    with target.open("r+b") as file:
        file.write(source.read_bytes())
        file.truncate()


either_way = pytest.mark.parametrize("put", [in_place, os.replace][: 1 + (os.name == "posix")])


def choose(campaign, index=0):
    prompt = campaign.prompts()[0]
    campaign.answer(prompt["id"], prompt["legal"]["territories"][index])
    return campaign.log()


@pytest.fixture
def twin(path, tmp_path):
    """The same campaign on another machine, where the next answer was a different one."""
    twin = tmp_path / "twin.forlorn"
    with api.open(shutil.copy(path, twin)) as campaign:
        choose(campaign, -1)
    return twin


def log_of(path):
    with api.open(path) as campaign:
        assert campaign.check() == []
        return campaign.log()


@either_way
@pytest.mark.parametrize("clock_tells", [True, False])
def test_an_answer_is_refused_and_both_histories_are_whole(
    path, twin, put, clock_tells, monkeypatch
):
    if not clock_tells:
        monkeypatch.setattr(save, "_signature", lambda file: (file.stat().st_ino,))
    with api.open(path) as campaign:
        mine, theirs, prompt = choose(campaign), log_of(twin), campaign.prompts()[0]
        put(twin, path)
        with pytest.raises(api.ForlornError, match=r"was replaced.*c \(displaced\)"):
            campaign.answer(prompt["id"], prompt["example"])
        assert log_of(campaign.displaced) == mine != theirs == campaign.log() == log_of(path)
        [kept] = [each for each in campaign.backups() if "Displaced" in each["title"]]
        campaign.restore(kept["id"])
    assert log_of(path)[: len(mine)] == mine


@either_way
def test_a_reader_gets_the_present_file_even_of_another_campaign(path, tmp_path, put, caplog):
    api.new(other := tmp_path / "league.forlorn", ["Ann", "Bo"], rules="missions").close()
    with api.open(path) as campaign:
        mine, theirs = choose(campaign), log_of(other)
        put(other, path)
        assert campaign.log() == theirs and campaign.backups() == []
        assert log_of(campaign.displaced) == mine and str(campaign.displaced) in caplog.text


@either_way
def test_a_copy_that_is_only_further_on_is_simply_taken_up(path, twin, put):
    with api.open(path) as campaign:
        theirs = log_of(twin)
        put(twin, path)
        assert (campaign.log(), campaign.displaced) == (theirs, None)


def test_a_file_that_is_ruined_while_open_is_kept_once(path):
    with api.open(path) as campaign:
        mine = choose(campaign)
        path.write_bytes(path.read_bytes()[:9000])
        for _ in range(2):
            with pytest.raises(api.ForlornError, match=r"damaged.*c \(displaced\)"):
                campaign.status()
    assert [log_of(copy) for copy in path.parent.glob("*displaced*")] == [mine]


@pytest.mark.parametrize(("button", "stem"), [("Open the copy", "c (displaced)"), ("Cancel", "c")])
def test_the_window_offers_the_displaced_history(qtbot, path, twin, button, stem):
    driver = window_on(qtbot, path)
    answer(driver)
    driver.draft(driver.reach_prompt().prompt.example())
    in_place(twin, path)
    with hands.message_box(button) as said:
        hands.click(driver.now.main_button)
        qtbot.waitUntil(lambda: bool(said))
    assert "was replaced" in said[0] and driver.session.present.path == path.with_stem(stem)
    assert log_of(path) == log_of(twin)
    assert_agree(driver, path.with_stem(stem))
