import re
from collections import Counter
from functools import cache

import pytest

from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.battles.battle import Battle, Result
from forlorn.rules.reports.chronicle import chronicle
from forlorn.rules.reports.story.rivalries import rivalries
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.rules.table import Army, stage


@cache
def six_weeks(rules):
    campaign = demo_campaign(RULE_SETS[rules], players=4, turns=6, seed=1)
    return campaign, chronicle(campaign)


def turn_of_phrase(view, text):
    """With every name and number taken out."""
    names = [*(p.name for p in view.players), *map(view.map.called, view.map.territories)]
    nameless = re.sub("|".join(map(re.escape, sorted(names, key=len, reverse=True))), "X", text)
    return re.sub(r"\d+", "N", nameless)


@pytest.mark.parametrize("rules", ["flags", "locations", "missions"])
def test_six_weeks_do_not_read_alike(rules):
    campaign, book = six_weeks(rules)
    weeks = [[turn_of_phrase(campaign.view(), p) for p in c.paragraphs] for c in book.chapters[1:]]
    headlines = {turn_of_phrase(campaign.view(), c.headline) for c in book.chapters[1:]}
    said = Counter(s for week in weeks for p in week for s in p.removesuffix(".").split(". "))
    assert len(weeks) == len(headlines) == len({week[0].split(". ")[0] for week in weeks}) == 6
    assert len(said) >= 0.75 * said.total() and max(said.values()) <= 3


@pytest.mark.parametrize("rules", ["flags", "locations", "missions"])
def test_it_has_every_game_and_ends_each_turn_as_it_ended(rules):
    campaign, book = six_weeks(rules)
    told = [(c.turn, {s.banner.name for s in f.sides}) for c in book.chapters for f in c.fights]
    games = reports.status(campaign.view())["battles"]
    assert told == [(game["turn"], {*game["players"]}) for game in games] != []
    for chapter in book.chapters[1:]:
        table = reports.standings(campaign.view_of_turn(chapter.turn))
        assert [place.score for place in chapter.table] == [row.values[0] for row in table.lines]


def test_the_units_that_made_a_name_are_public_ones():
    assert len(six_weeks("missions")[1].units.notes) == 6
    assert six_weeks("flags")[1].units.notes == ()


def test_a_late_run_is_told_as_a_turning_point_a_rivalry_and_awards():
    table = stage(Army("A1", vp=5), Army("A3"), Army("A5"))
    for winner, loser in (("Ann", "Bob"), *[("Bob", "Ann")] * 3):
        table.friendly(winner, loser)
        table.end_turn()
    book = chronicle(table.campaign)
    [rivalry] = book.rivalries
    assert ([side.name for side in rivalry.sides], rivalry.wins) == (["Bob", "Ann"], (3, 1))
    assert "Ann struck first, in turn 1, but Bob had the last word in turn 4." in rivalry.text
    assert "It was revenge for turn 1." in " ".join(book.chapters[2].paragraphs)
    awards = {note.label: (note.title, note.text) for note in book.awards.notes}
    assert awards["The warlord"] == ("Bob", "Won three games on the table.")
    assert awards["The unstoppable"] == ("Bob", "Won three games in a row.")
    assert awards["The stalwart"][0] in ("Ann and Bob", "Bob and Ann")
    assert "The conqueror" not in awards
    tops = [chapter.table[0].banner.name for chapter in book.chapters[1:5]]
    [lead] = (note for note in book.turning_points.notes if "lead" in note.title)
    assert lead.label == f"Turn {tops.index(tops[-1]) + 1}" and lead.text.startswith(tops[-1])


def test_where_a_third_side_wins_rivals_are_parted_by_their_scores():
    def battle(turn, scores):
        sides, result = tuple(scores), Result.of(scores)
        return Battle(
            id=str(turn),
            audience=(),
            turn=turn,
            number=1,
            kind="",
            label="",
            sides=sides,
            result=result,
        )

    view = stage(Army("A1"), Army("A3"), Army("A5")).view()
    fought = [battle(1, {"p1": 5, "p2": 7, "p3": 9}), battle(2, {"p1": 1, "p2": 2})]
    [rivalry] = rivalries(view, fought)
    assert ([side.name for side in rivalry.sides], rivalry.wins) == (["Bob", "Ann"], (2, 0))
