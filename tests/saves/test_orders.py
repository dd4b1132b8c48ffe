"""A campaign of format 1 goes on in turn, until the organiser switches it over."""

import pytest

from forlorn.app import api
from tests.saves.test_upgrade import old_save


def between_turns(rules, folder):
    """As the release left it, with the rest of that turn's attendance already in line."""
    campaign = api.open(old_save(folder / "c.forlorn", rules))
    campaign.rewind(
        [a for a in campaign.answers() if a["title"] == "Is anyone away?"][-1]["number"]
    )
    return campaign


def steps_after_attendance(campaign):
    campaign.answer(campaign.prompts()[0]["id"], {"absent": []})
    return [prompt["step"] for prompt in campaign.prompts(umpire=True)]


@pytest.mark.parametrize("rules", ["forlorn", "flags", "detachments"])
def test_a_switch_between_turns_holds_for_the_next_turn(rules, tmp_path):
    with between_turns(rules, tmp_path) as campaign:
        campaign.act("house.change", {"options": {"orders": "sealed"}})
        players = campaign.status()["players"]
        assert steps_after_attendance(campaign).count("orders.seal") == len(players)
        assert campaign.check() == []


def test_with_no_switch_it_goes_on_in_turn(tmp_path):
    with between_turns("forlorn", tmp_path) as campaign:
        assert "orders.seal" not in steps_after_attendance(campaign)
