"""The flag campaign, played by three teams whose merit is their players' VP."""

from dataclasses import replace

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.rules import reports
from forlorn.rules.games.flags.rule_set import FLAGS
from forlorn.rules.mechanics.teams import choosing, standings
from forlorn.rules.mechanics.teams.hooks import TEAM_MERITS
from forlorn.rules.mechanics.teams.team import Team, allies, teams
from forlorn.rules.mechanics.turns.calendar import BeginTurn
from tests.rules.table import found, small_map

COLOURS = {"east": "#56B4E9", "north": "#EF5B6B", "west": "#009E73"}
SPLIT = {"east": ["p1", "p4"], "north": ["p2"]}

scoring = Module()


@scoring.adds(TEAM_MERITS)
def total_vp(view, team):
    yield sum(view.total(player, "vp") for player in team.players)


class ChooseThree(choosing.ChooseTeams, frozen=True, tag="test.choose_three"):
    text = ""

    def usual(self, view):
        return [
            Team(id=id, audience=EVERYONE, name=id.title(), colour=colour, emblem="crown")
            for id, colour in COLOURS.items()
        ]


def club():
    modules = (standings.module, choosing.module, scoring, *FLAGS.modules)
    rules = replace(FLAGS, opening=(ChooseThree(ORGANISER), BeginTurn()), modules=modules)
    return found(4, small_map(False), rules)


def test_whoever_is_not_picked_is_on_the_last_team():
    table = club()
    table.answer("Choose sides", None, SPLIT)
    view = table.view()
    assert [team.players for team in teams(view)] == [("p1", "p4"), ("p2",), ("p3",)]
    assert (allies(view, "p1"), allies(view, "p2")) == (["p4"], [])


@pytest.mark.parametrize(
    ("north", "why"), [(["p1", "p2"], "two sides"), (["p2", "p3"], "at least one player")]
)
def test_everyone_is_on_one_team_and_no_team_is_empty(north, why):
    with pytest.raises(Refusal, match=why):
        club().answer("Choose sides", None, SPLIT | {"north": north})


def test_a_team_outranks_the_best_single_player():
    def award(runner):
        for player, vp in {"p1": 3, "p4": 3, "p2": 5}.items():
            runner.tx.award(player, "vp", vp, "test", "Staged")

    table = club()
    table.answer("Choose sides", None, SPLIT)
    table.campaign.enter("stage", ORGANISER, award)
    shown = reports.standings(table.view())
    assert [team.values for team in shown.teams] == [(6,), (5,), (0,)]
    assert [row.banner.id for row in shown.rows] == ["p1", "p4", "p2", "p3"]
