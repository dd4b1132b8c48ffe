from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errands import photo_id
from forlorn.campaign.errors import Refusal
from forlorn.campaign.past import Past
from forlorn.campaign.records import PUBLIC
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.album import (
    MOST_ADDED,
    add_photo,
    introduction,
    photos,
    remove_photo,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.tools.bots.play import play
from tests.app.web.club import at_a_battle
from tests.rules.mechanics.test_result_reports import report


def pictures(view, battle):
    return [each.jpeg for each in photos(view).get(battle.id, ())]


def test_photos_and_the_introduction_are_kept_in_the_save_through_an_amendment(tmp_path):
    campaign, battle = at_a_battle()
    campaign.save_as(path := tmp_path / "club.forlorn")
    report(campaign, battle, battle.attacker, b"theirs")
    first = next(campaign.journal.entries()).number
    add_photo(campaign, battle.id, b"early")
    campaign.act("album.introduce", {"text": "Draft"})
    campaign.act("album.introduce", {"text": "It began.\n\nIt went on."})
    Amendment(OldQuestion(campaign, first), {"report": "Amended."}).commit()
    play(campaign, Random(1), lambda _: not campaign.view().find(Battle, battle.id))
    add_photo(campaign, battle.id, b"late")
    add_photo(campaign, battle.id, b"late")
    campaign.close()
    with Campaign.open(path, RULE_SETS) as opened:
        assert pictures(opened.view(), battle) == [b"theirs", b"early", b"late"]
        assert introduction(opened.view()) == "It began.\n\nIt went on."


def test_a_removed_photo_leaves_the_file_and_the_past_and_no_older_one_takes_its_place(tmp_path):
    campaign, battle = at_a_battle()
    campaign.save_as(path := tmp_path / "club.forlorn")
    unwanted = b"an unwanted picture"
    for jpeg in (b"replaced", unwanted):
        report(campaign, battle, battle.attacker, jpeg)
    add_photo(campaign, battle.id, b"wanted")
    campaign.act("album.introduce", {"text": "Later."})
    assert unwanted in path.read_bytes()
    remove_photo(campaign, photo_id(unwanted))
    campaign.close()
    with Campaign.open(path, RULE_SETS) as opened:
        past = Past(opened, PUBLIC)
        for view in (opened.view(), past.at(len(past.stops) - 2).view()):
            assert pictures(view, battle) == [b"wanted"] and not view.photo(photo_id(unwanted))
        assert not opened.damage


def test_a_battle_takes_only_so_many_and_a_removed_one_makes_room():
    campaign, battle = at_a_battle()
    for number in range(MOST_ADDED):
        add_photo(campaign, battle.id, b"%d" % number)
    with pytest.raises(Refusal, match="Remove one first"):
        add_photo(campaign, battle.id, b"more")
    assert not campaign.view().photo(photo_id(b"more"))
    remove_photo(campaign, photo_id(b"0"))
    add_photo(campaign, battle.id, b"more")
    assert len(pictures(campaign.view(), battle)) == MOST_ADDED
