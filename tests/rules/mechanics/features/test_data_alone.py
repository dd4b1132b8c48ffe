"""A feature that is one more table in features.toml, and nothing else."""

import tomllib

import pytest

from forlorn.app.desktop.map_view.bare_board import feature_symbols
from forlorn.campaign.ruleset import shipped_data
from forlorn.rules import reports
from forlorn.rules.mechanics.territory.control import Disruption
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from tests.rules.table import Army, stage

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
