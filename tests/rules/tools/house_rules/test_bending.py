"""Changing the shipped games' own figures, features and agendas."""

import lzma
import tomllib
from random import Random

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import PUBLIC
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS, map_for, shipped_rules
from forlorn.rules.games.flags.agendas.warlords import current
from forlorn.rules.mechanics.armies.forces import Strength
from forlorn.rules.mechanics.territory.control import features
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force, usual
from forlorn.rules.tools.house_rules.files import read_rules, rules_text
from forlorn.rules.tools.house_rules.sheet import house_sheets
from tests import ROOT
from tests.rules.random_play.player import asked_of
from tests.rules.shipped import FLAGS, FORLORN
from tests.rules.table import Army, found, refused, stage

HIVE, PLANT = "features.features.hive_city", "features.features.power_plant"
SHRINE = {"name": "Shrine", "icon": "church", "points": 2, "reminder": "Re-roll one Morale check."}


def change(table, house):
    table.campaign.act("house.change", {"house": house})


def shrine_at(*territories, **more):
    return {"features.own": {"shrine": SHRINE | {"territories": list(territories)} | more}}


def flags(ann="A1", **more):
    return stage(Army(ann), Army("A5"), rules=FLAGS, **more)


def founded(rules, house, **options):
    entrants = [Entrant(name) for name in ("Ann", "Bob", "Cat")]
    data = HouseRules(house=house).checked(rules).data(rules)
    founding = Founding(
        name="Test", rules=rules, map=map_for(rules), entrants=entrants, options=options, data=data
    )
    return Campaign.found(founding, generator=Random(1))


@pytest.mark.parametrize("start", ["draft", "dealt"])
def test_each_player_begins_with_as_many_flags_as_the_club_says(start):
    table = found(2, rules=FLAGS, first_flags=3, start=start, dice="app")
    table.reach("Your warlord")
    assert [len(table.flags(name).split()) for name in ("Ann", "Bob")] == [3, 3]


def test_bots_deploy_and_play_small_detachments():
    sizes = {"roster_points": 700, "smallest": 100, "largest": 200, "points_per_rp": 25}
    campaign = founded(FORLORN, {f"detachments.{key}": x for key, x in sizes.items()}, turns=1)
    play(campaign, Random(1), lambda asked: False)
    assert {each.full for each in campaign.view("p1").all(Strength)} == {200}


def test_a_move_is_as_long_as_the_club_says():
    table = stage(Army("A1 A2 A3", combat="A1"), Army("C8", "C8"))
    change(table, {"detachments.kinds.combat.steps": 1})
    routes = table.prompt("Move your Combat", "Ann").routes
    assert ("A2" in routes, "A3" in routes) == (True, False)


def test_a_feature_that_is_off_is_not_drawn_or_taxed_and_can_come_back():
    table = flags(features={"hive_city": "A1"})
    change(table, {f"{HIVE}.in_play": False})
    table.campaign.act("desk.features", {"territory": "A1", "add": "mine", "reason": "Test"})
    assert [x.icon for x in reports.board(table.view()).features["A1"]] == ["excavator"]
    table.end_turn()
    assert "hive" not in repr([table.history, table.briefing("Ann")]).replace("Hive city, In", "")
    change(table, {f"{HIVE}.in_play": True})
    assert set(features(table.umpire, "A1")) == {"mine", "hive_city"}


def test_a_reworded_feature_is_on_the_sheet_and_in_the_book_and_scores():
    table = flags("A4", features={"power_plant": "A4"})
    change(table, {f"{PLANT}.reminder": "Re-roll *one* Advance.", f"{PLANT}.points": 3})
    assert "Rule change. Features, Power plant, VP a turn: 3." in table.log()
    table.challenge("Ann", "A5")
    assert "Re-roll *one* Advance." in repr(table.sheet(1))
    table.end_turn()
    assert table.vp("Ann") == 4
    assert r"Re-roll \*one\* Advance." in Edition(FLAGS, in_force(table.umpire)).book("flags")


def test_a_feature_of_the_clubs_own_stands_where_it_is_put_until_it_is_taken_away():
    table = flags("A1 A2")
    change(table, shrine_at("A1", "A2"))
    words = "2 VP a turn. In all its holder's battles: Re-roll one Morale check. It stands at A1"
    assert f"Rule change. Shrine: {words} and A2." in table.log()
    assert f"| Shrine | {words}" in Edition(FLAGS, in_force(table.umpire)).book("flags")
    assert house_sheets(table.umpire)[-1].notes[0].label == "Shrine"
    table.campaign.act("desk.features", {"territory": "A2", "remove": "shrine", "reason": "Test"})
    table.campaign.act("desk.features", {"territory": "A5", "add": "shrine", "reason": "Test"})
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob")) == (4, 3)
    change(table, {"features.own": {}})
    assert not any(features(table.umpire, each) for each in ("A1", "A2", "A5"))
    assert "Rule change. Shrine: removed." in table.log()


def after_losing_conquer(held):
    armies = Army("A1", personal="feint", campaign=held), Army("A5", campaign="homeworld")
    table = stage(*armies, Army("C8", personal="feint"), rules=FLAGS)
    change(table, {"agendas.campaign.conquer.in_play": False})
    return table


def test_everyone_with_a_sealed_agenda_chooses_again_when_one_is_switched_off():
    seen = []
    for held in ("conquer", "lost_tribe"):
        table = after_losing_conquer(held)
        agendas = table.prompt("Choose new agendas", "Ann").fields[0]
        assert agendas.key == "campaign" and "conquer" not in [x.id for x in agendas.choices]
        seen.append((table.log(), asked_of(table.campaign, PUBLIC)))
        table.answer("Choose new agendas", "Ann", {"campaign": "homeworld"})
        assert [current(table.umpire, "p1", x).aim for x in ("personal", "campaign")] == [
            "feint",
            "homeworld",
        ]
        table.end_turn()
        table.end_turn()
        assert repr(table.history).count("Choose new agendas") == 2  # Cat's was spent
    assert seen[0] == seen[1]


def test_an_agenda_that_is_off_does_not_score_for_one_who_never_returns():
    table = stage(Army("A1", campaign="conquer"), Army("A5"), rules=FLAGS, turns=1)
    change(table, {"agendas.campaign.conquer.in_play": False})
    table.away("Ann")
    table.end_turn()
    assert table.vp("Ann") == 1


def test_an_agenda_scores_what_the_club_says():
    table = stage(Army("A1 A2", campaign="conquer"), Army("A5"), rules=FLAGS)
    conquer = "agendas.campaign.conquer"
    change(table, {f"{conquer}.vp": 3, f"{conquer}.text": "3 VP a territory."})
    table.answer("Reveal your campaign", "Ann", "reveal")
    assert table.vp("Ann") == 6 + 2  # and the two flags


PERSONAL = [key for key in usual(FLAGS).house if "personal." in key and key.endswith("in_play")]


@pytest.mark.parametrize(
    ("house", "reason"),
    [
        ({"agendas.campaign.conquer.vp": 3}, "Conquer gives 3, but its words say 1"),
        (dict.fromkeys(PERSONAL, False), "keep at least one personal agenda"),
        ({f"{HIVE}.in_play": "no"}, "true or false"),
        ({"detachments.smallest": 800}, "need a roster of 2,400"),
        ({"detachments.largest": 900}, "can only be raised"),
        (shrine_at("Z9"), "no territory “Z9”"),
        (shrine_at(icon="chruch"), "no icon “chruch”"),
        (shrine_at(pionts=1), "unknown field `pionts`"),
        ({"features.own": {"mine": SHRINE}}, "that id is taken"),
    ],
)
def test_a_bad_change_is_refused(house, reason):
    with refused(reason):
        change(stage(Army("A1", "A1"), Army("A5", "A5")), house)


def test_a_new_campaign_refuses_a_feature_that_is_off_its_map():
    with refused("no territory “Z9”"):
        founded(FLAGS, shrine_at("Z9"))


def test_the_books_own_rules_change_only_between_turns_and_can_be_undone():
    table = flags()
    change(table, shrine_at("A1"))
    table.campaign.undo()
    assert features(table.umpire, "A1") == ()
    table.reach("Make a challenge")
    with refused("between turns"):
        change(table, shrine_at("A1"))


def test_a_file_is_version_2_only_if_it_uses_something_new(tmp_path):
    plain = tomllib.loads(rules_text(FLAGS, usual(FLAGS)))
    assert (plain["version"], [*plain["house"]], "orders" in plain["options"]) == (
        1,
        ["treachery"],
        False,
    )
    assert "version = 2" in rules_text(FORLORN, usual(FORLORN))  # which has sealed orders
    rule = {"name": "Tithe", "when": "turn_ends", "then": [{"do": "gain", "currency": "vp"}]}
    house = shrine_at("F3") | {f"{HIVE}.in_play": False, "own": {"rules": [rule]}}
    house |= {"features.features.shield_generator.uses.2": "A dome."}
    ours = usual(FORLORN) | HouseRules(house=house)
    (path := tmp_path / "ours.toml").write_text(rules_text(FORLORN, ours), "utf-8")
    assert "version = 2" in path.read_text("utf-8")
    assert read_rules(path, shipped_rules) == (FORLORN, ours)


def test_a_version_1_file_keeps_the_rules_of_a_campaign_as_old_as_itself(tmp_path):
    text = 'format = "forlorn-rules"\nversion = 1\nrules = "forlorn"\noptions.turns = 4'
    (tmp_path / "old.toml").write_text(text)
    packed = (ROOT / "tests" / "saves" / "forlorn-1.forlorn.xz").read_bytes()
    (tmp_path / "old.forlorn").write_bytes(lzma.decompress(packed))
    with Campaign.open(tmp_path / "old.forlorn", RULE_SETS) as campaign:
        assert read_rules(tmp_path / "old.toml", shipped_rules)[1] == in_force(campaign.view())
