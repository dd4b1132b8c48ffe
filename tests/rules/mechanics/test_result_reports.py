"""Players report results and keep score through their own seats."""

from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import UMPIRE
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.album import photos
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.course import table_of
from forlorn.rules.mechanics.mega_battles.battle import EnterFinish
from forlorn.rules.mechanics.result_reports import (
    MOST_PHOTOS,
    report_notes,
    where_it_stands,
)
from tests.app.web.club import NAMES, at_a_battle, played


def reporting(seat):
    return [each for each in seat.errands() if hasattr(each.step, "battle")]


def report(campaign, battle, side, jpeg=b"", **boxes):
    seat = Seat(campaign, side)
    [asked] = (each for each in reporting(seat) if each.step.battle == battle.id)
    seat.run_errand(asked.id, asked.prompt.example() | boxes, jpeg)
    return campaign.view().get(Battle, battle.id)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_result_stands_once_every_side_has_confirmed_it(rules):
    campaign, battle = at_a_battle(rules)
    asked = [each.id for each in campaign.prompts(UMPIRE)]
    for side in battle.sides[:-1]:
        assert not report(campaign, battle, side, report="Close.").result
    assert [each.id for each in campaign.prompts(UMPIRE)] == asked
    assert all(note.title for note in report_notes(campaign.view(), battle.id))
    decided = report(campaign, battle, battle.sides[-1])
    assert decided.played and "Close." in decided.report
    assert not where_it_stands(campaign.view(), decided)
    assert battle.id not in [
        each.step.battle for each in reporting(Seat(campaign, battle.attacker))
    ]


def test_a_disagreement_waits_until_a_side_gives_way():
    campaign, battle = at_a_battle()
    report(campaign, battle, battle.attacker, winner="attacker", report="Mine.")
    disputed = report(campaign, battle, battle.defender, winner="defender", report="No.")
    assert not disputed.result and "disagree" in where_it_stands(campaign.view(), battle)
    decided = report(campaign, battle, battle.attacker, winner="defender", report="True.")
    first, second = map(campaign.view().name, battle.sides)
    assert decided.winner == battle.defender
    assert decided.report == f"{first}: True.\n{second}: No."


def test_a_mega_battle_waits_for_all_its_sides():
    campaign = played("flags", NAMES, lambda _, asked: isinstance(asked.step, EnterFinish))
    battle = campaign.view().get(Battle, campaign.open_prompts().first().step.battle)
    for side in battle.sides:
        assert campaign.view().find(Battle, battle.id)
        [asked] = reporting(seat := Seat(campaign, side))
        seat.run_errand(asked.id, {"order": list(battle.sides[::-1])})
    assert campaign.view().filed(Battle)[-1].winner == battle.sides[-1]


def test_no_seat_reaches_another_table_or_the_organisers_questions():
    campaign, battle = at_a_battle()
    outsider = Seat(
        campaign, next(p.id for p in campaign.view().players if p.id not in battle.sides)
    )
    insider = Seat(campaign, battle.attacker)
    [score] = (each for each in insider.delegated() if table_of(each) == battle.id)
    [errand] = (each for each in reporting(insider) if each.step.battle == battle.id)
    with pytest.raises(Refusal, match="not open"):
        outsider.answer(score.id, {})
    with pytest.raises(Refusal, match="not open"):
        outsider.run_errand(errand.id, errand.prompt.example())
    for asked in campaign.prompts(UMPIRE):
        if not table_of(asked) and asked.actor != battle.attacker:
            with pytest.raises(Refusal, match="not open"):
                insider.answer(asked.id, asked.example())


@pytest.mark.parametrize("dice", ["app", "typed"])
@pytest.mark.parametrize("rules", ["forlorn", "treachery"])
def test_the_sides_play_the_companion_through_and_cannot_hand_in_a_result(rules, dice):
    campaign, battle = at_a_battle(rules, dice=dice)
    seats, generator = [Seat(campaign, side) for side in battle.sides], Random(1)
    at_the_end = ("Go back", "Save the count")
    while moves := [
        (seat, asked)
        for seat in seats
        for asked in (*seat.prompts(), *seat.delegated())
        if table_of(asked) == battle.id and asked.prompt.confirm not in at_the_end
    ]:
        seat, asked = generator.choice(moves)
        seat.answer(asked.id, None if asked.rolling else asked.example())
    [handing_in] = (each for each in campaign.prompts(UMPIRE) if table_of(each) == battle.id)
    assert handing_in.prompt.confirm == "Hand it in"
    with pytest.raises(Refusal):
        seats[0].answer(handing_in.id, handing_in.example())
    assert [report(campaign, battle, side) for side in battle.sides][-1].played


def test_a_photo_is_stored_once_and_outlasts_an_amendment(tmp_path):
    campaign, battle = at_a_battle()
    campaign.save_as(path := tmp_path / "club.forlorn")
    jpeg, before = Random(1).randbytes(200_000), path.stat().st_size
    report(campaign, battle, battle.attacker, winner="attacker")
    first = next(campaign.journal.entries()).number
    report(campaign, battle, battle.defender, jpeg, winner="attacker")
    Amendment(OldQuestion(campaign, first), {"report": "Amended."}).commit()
    campaign.close()
    assert path.stat().st_size - before < 1.2 * len(jpeg)
    with Campaign.open(path, RULE_SETS) as opened:
        view = opened.view()
        assert [(p.sender, p.jpeg) for p in photos(view)[battle.id]] == [(battle.defender, jpeg)]
        assert view.get(Battle, battle.id).winner == battle.attacker and not opened.damage


def test_a_side_can_send_only_so_many_photos():
    campaign, battle = at_a_battle()
    for number in range(MOST_PHOTOS):
        report(campaign, battle, battle.attacker, b"%d" % number)
    with pytest.raises(Refusal, match="the most"):
        report(campaign, battle, battle.attacker, b"more")
    assert len(campaign.journal.photos) == MOST_PHOTOS
