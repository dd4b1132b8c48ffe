"""Mangled input gives a result or a refusal in words. docs/safety.md lists every parser."""

import json
from contextlib import suppress
from random import Random

import pytest

from forlorn.app.api import ForlornError
from forlorn.app.cli.arguments import read_answer, read_dice, read_options
from forlorn.app.desktop.panels.prompts.wide_editors.rows import _typed_value
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import MAX_NAME, Entrant, clean_name
from forlorn.campaign.records import UMPIRE
from forlorn.campaign.storage.backups import backups_of, folder_of
from forlorn.rules.catalogue import RULE_SETS, map_for, rule_set
from forlorn.rules.mechanics.units.roster_field import roster_field, units_from
from forlorn.rules.tools.bots.play import bot_answer
from forlorn.rules.tools.house_rules.choices import usual
from forlorn.rules.tools.house_rules.files import read_rules, rules_text
from forlorn.rules.tools.week.deadlines import SET_DEADLINE, YEARS, due
from tests.map.test_mangled import mangled as with_a_value_mangled
from tests.rules.random_play.player import every_rule_set, random_campaign, records

SCRAPS = [*"0159-+.,=/ dD\"'[]{}%\\\0\n²٣é\udc80", "", "", "9" * 5000, "1e999", "null"]


def manglings(*samples, tries=400):
    generator = Random(samples[0])
    for _ in range(tries):
        text = generator.choice(samples)
        for _ in range(generator.randint(1, 2)):
            at = generator.randint(0, len(text))
            text = text[:at] + generator.choice(SCRAPS) + text[at + generator.randint(0, 2) :]
        yield text


def results(parse, texts):
    """Some must be taken and some refused, or the mangling has proved nothing."""
    texts, taken = list(texts), []
    for text in texts:
        with suppress(Refusal, ForlornError):
            taken.append(parse(text))
    assert 0 < len(taken) < len(texts)
    return taken


def test_dice_on_the_command_line():
    for faces in results(read_dice, manglings("3,5", "6, 1, 12")):
        assert faces and all(0 <= face < 1000 for face in faces)
    assert read_dice(f"3{' ' * 10**6},\x1c5") == [3, 5]
    with pytest.raises(ForlornError):
        read_dice(f"3{' ' * 10**6}5")  # which would take an hour, in quadratic time


@every_rule_set
def test_options(rules):
    def parse(text):
        return rules.choose_options(read_options([text]))

    for options in results(parse, manglings("turns=6", "dice=typed")):
        assert options["dice"] in ("app", "typed") and 0 <= options["turns"] <= 200


def test_names():
    texts = manglings("Iron Wardens", "x")
    for name in results(lambda text: clean_name(text, "It"), texts):
        assert 0 < len(name) <= MAX_NAME and name.isprintable()


def test_deadlines():
    campaign = random_campaign(RULE_SETS["missions"], 1)
    while not campaign.view().turn:
        asked = campaign.prompts(UMPIRE)[0]
        campaign.answer(asked.id, asked.prompt.example())

    def parse(text):
        campaign.act(SET_DEADLINE.id, {"day": text})
        return due(campaign.view())

    days = results(parse, manglings("2027-01-08", "8 January 2027", "Jan 8, 2027", tries=200))
    assert all(day is None or day.year in YEARS for day in days)


def test_a_units_armour():
    field = roster_field("roster", "Roster")

    def parse(text):
        return units_from(field.check([{"name": "Tank", "points": 90, "armour": text}]))[0]

    assert all(len(unit.armour) <= 3 for unit in results(parse, manglings("14/13/10", "12")))


def test_what_is_typed_or_pasted_into_a_cell():
    for column in roster_field("roster", "Roster").columns:
        for text in manglings("1,250", "yes", "3+", tries=100):
            with suppress(Refusal):
                taken = column.check(_typed_value(column, text))
                assert column.check(taken) == taken


def test_backups_names(tmp_path):
    (folder := folder_of(tmp_path / "c")).mkdir()
    for name in manglings("0007 end of turn 2.forlorn", tries=100):
        with suppress(OSError, ValueError):
            (folder / name.replace("/", "")).touch()
    found = backups_of(tmp_path / "c")
    assert 0 < len(found) < len(list(folder.iterdir()))
    assert all(int(each.path.name.split()[0]) == each.number for each in found)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_rules_files(tmp_path, rules):
    generator, text, path = Random(rules.id), rules_text(rules, usual(rules)), tmp_path / "r.toml"

    def parse(text):
        path.write_text(text, "utf-8")
        chosen, house = read_rules(path, rule_set)
        entrants, data = [Entrant(name) for name in "ABCD"], house.data(chosen)
        founding = Founding(
            name="x",
            rules=chosen,
            map=map_for(chosen),
            entrants=entrants,
            options=house.options,
            data=data,
        )
        return Campaign.found(founding, generator=generator)

    texts = (with_a_value_mangled(text, generator) for _ in range(25))
    assert all(campaign.prompts(UMPIRE) for campaign in results(parse, texts))


@every_rule_set
def test_answers_to_every_question_of_a_turn(rules):
    campaign, generator, refused = random_campaign(rules, 1, players=4), Random(1), 0
    while campaign.view().turn < 2:
        asked, before = campaign.prompts(UMPIRE)[0], records(campaign)
        answer = bot_answer(campaign, asked, generator)
        for text in manglings(json.dumps(answer), tries=8):
            try:
                campaign.answer(asked.id, read_answer(text))
                break
            except (Refusal, ForlornError):
                refused += 1
                assert records(campaign) == before
        else:
            campaign.answer(asked.id, answer)
    assert refused
