"""A feature that is one more table in features.toml, and nothing else."""

import tomllib

import pytest

from forlorn.app.desktop.map_view.bare_board import feature_symbols
from forlorn.campaign.ruleset import shipped_data
from forlorn.map.files import parse_map, read_map
from forlorn.rules import reports
from forlorn.rules.games.locations.control import leader
from forlorn.rules.mechanics.economy.income import income
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.teams.team import team_of
from forlorn.rules.mechanics.territory.control import Disruption, flags_of
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from tests.rules.random_play.player import at_each_prompt, random_campaign
from tests.rules.shipped import DETACHMENTS, LOCATIONS
from tests.rules.table import Army, found, stage

SHRINE = """
name = "Shrine"
icon = "candle"
income = 2
points = 3
reminder = "Re-roll one Morale test."
scope = "body"
"""


@pytest.fixture(autouse=True)
def shrine(monkeypatch):
    table = tomllib.loads(SHRINE)
    feature_symbols.cache_clear()
    monkeypatch.setitem(shipped_data("features")["features"], "shrine", table)
    monkeypatch.setattr(FEATURE_RULES, "_shipped", None)
    monkeypatch.setattr(FEATURE_RULES, "_last", None)
    yield table
    feature_symbols.cache_clear()


def holding(shrines="K1", disrupted=""):
    features = {"spaceport": "C8"} | ({"shrine": shrines} if shrines else {})
    return stage(Army("A1 K1 K2", "A1"), Army("C8", "C8"), features=features, disrupted=disrupted)


def gains(shrines, disrupted=""):
    """Ann's RP and VP from a turn, beyond what she has with no shrine."""
    totals = []
    for table in (holding(shrines, disrupted), holding("", disrupted)):
        table.end_turn()
        totals.append((table.rp("Ann"), table.vp("Ann")))
    return tuple(a - b for a, b in zip(*totals, strict=True))


def test_it_is_on_the_map_in_the_inspector_and_among_the_stamps():
    view = holding().view()
    [symbol] = reports.board(view).features["K1"]
    assert feature_symbols()["shrine"] == symbol and symbol.icon == "candle"
    notes = {note.title: note.text for note in reports.territory_card(view, "K1").notes}
    assert notes["Shrine"] == "2 RP and 3 VP a turn. Re-roll one Morale test."
    assert "3 RP a turn" in notes


def test_each_one_pays_and_scores():
    assert gains("K1 K2") == (4, 6)


def test_one_in_parts_pays_once_when_it_is_complete(shrine):
    shrine["size"] = 2
    assert (gains("K1 K2"), gains("K1 C8")) == ((2, 3), (0, 0))


@pytest.mark.parametrize(("target", "shown"), [("K2", 1), ("A1", 0)])
def test_its_reminder_is_on_the_briefing_and_the_sheets_of_its_world(target, shown):
    table = holding()
    table.challenge("Bob", target)
    assert (len(table.edges(1, "Ann")), table.edges(1, "Bob")) == (shown, [])
    assert "Re-roll one Morale test." in [n.text for n in table.briefing("Ann").effects.notes]


def test_a_disrupted_one_gives_nothing():
    table = holding(disrupted="K1")
    assert [title for title in table.reminders("Ann") if "Shrine" in title] == []
    # This disruption ends with the turn's battles, so it stops the RP but not the VP.
    assert gains("K1", disrupted="K1") == (0, 3)
    table.campaign.enter("stage", "organiser", disrupt_for_longer)
    table.end_turn()
    assert table.vp("Ann") == 3  # her flags alone


def disrupt_for_longer(runner):
    runner.tx.update(runner.tx.get(Disruption, "K1"), until=2)


def with_a_shrine(map, id):
    key, gap = f'id = "{id}"', ", " if map == "city" else "\n"
    return parse_map(read_map(map).source.replace(key, f'{key}{gap}features = ["shrine"]'))


def test_under_detachments_it_stays_on_the_map_pays_and_reminds():
    plain = found(2, read_map("city"), DETACHMENTS)
    [start] = flags_of(plain.view(), "p1")
    table = found(2, with_a_shrine("city", start), DETACHMENTS)
    view = table.view()
    assert "leaves them off" not in " ".join(table.log())
    assert [each.label for each in reports.board(view).features[start]] == ["Shrine"]
    assert {each.label for there in reports.board(view).features.values() for each in there} > {
        "Shrine"
    }
    paid = [sum(line[0] for line in income(each.view(), "p1")) for each in (table, plain)]
    assert paid[0] - paid[1] == 2
    assert [[edge.name for edge in EDGES(view, id)] for id in ("p1", "p2")] == [["Shrine"], []]


def test_under_locations_its_reminder_goes_to_the_side_that_leads_there():
    map = with_a_shrine("locations", "Drakkas")
    campaign = random_campaign(LOCATIONS, 1, players=4, map=map)
    view, leaders = campaign.view(), set()
    assert "Shrine" in [note.title for note in reports.territory_card(view, "Drakkas").notes]
    for _ in at_each_prompt(campaign, 1):
        leaders.add(side := leader(view, "Drakkas"))
        for player in view.players:
            has_it = "Shrine" in [edge.name for edge in EDGES(view, player.id)]
            assert has_it == (side is not None and side == team_of(view, player.id))
    assert leaders > {None}
