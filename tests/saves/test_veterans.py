"""Format 1 kept a unit's experience in three ways. The figures here are what that release read."""

import lzma
from random import Random

import pytest

from forlorn.app import api
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import UMPIRE
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.units.service import Honour, ServiceRecord
from tests.rules.random_play.test_desk import answers
from tests.saves.make import FOLDER

XP = {"forlorn": 77, "missions": 77, "treachery": 139}
HONOURS = {
    "forlorn": Honour("Tank killers: +1 to armour penetration."),
    "missions": Honour("Melee Specialist", "+1 to its rolls in melee.", id="melee"),
    "treachery": Honour("Swift", "+1 to Advance and charge rolls."),
}

pytestmark = pytest.mark.parametrize("rules", XP)


@pytest.fixture
def path(rules, tmp_path):
    path = tmp_path / "c.forlorn"
    path.write_bytes(lzma.decompress((FOLDER / f"{rules}-veterans-in-format-1.xz").read_bytes()))
    return path


def services(view):
    return [each.service for each in view.all(ServiceRecord)]


def test_units_keep_what_they_earned_and_secret_rosters_stay_secret(rules, path):
    with Campaign.open(path, RULE_SETS) as campaign:
        kept = services(campaign.view(UMPIRE))
        assert sum(each.xp for each in kept) == XP[rules] and faults(campaign) == []
        assert any(HONOURS[rules] in each.honours for each in kept)
        assert sum(each.injured for each in kept) == (rules == "missions")
        assert services(campaign.view()) == ([] if rules == "forlorn" else kept)


def test_rewinding_takes_experience_back(rules, path):
    with api.open(path) as campaign:
        given = campaign.answers()
        campaign.rewind(next(each["number"] for each in given if each["turn"] == 2))
        assert campaign.check() == []
    with Campaign.open(path, RULE_SETS) as campaign:
        assert sum(each.xp for each in services(campaign.view(UMPIRE))) < XP[rules]


def test_an_amendment_replays_over_migrated_records(rules, path):
    with Campaign.open(path, RULE_SETS, generator=Random(1)) as campaign:
        steps = (".result", ".cards")
        entry = [each for each in answers(campaign) if each.step.endswith(steps)][-1]
        question = OldQuestion(campaign, entry.number)
        if rules == "treachery":
            unit, row = next(iter(entry.answer["units"].items()))
            answer = {
                "units": entry.answer["units"] | {unit: row | {"agendas": row["agendas"] + 1}}
            }
        else:
            answer = entry.answer | {"report": "The same game"}
        Amendment(question, question.asked.prompt.check(answer)).commit("Wrong sheet")
        kept = services(campaign.view(UMPIRE))
        assert faults(campaign) == [] and any(each.battles for each in kept)
        assert sum(each.xp for each in kept) == XP[rules] + (rules == "treachery")
        assert any(HONOURS[rules] in each.honours for each in kept)
