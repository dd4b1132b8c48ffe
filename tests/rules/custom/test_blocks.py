import pickle

import pytest

from forlorn.campaign.acts import ACTS
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.engine import Campaign
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS, templates
from forlorn.rules.custom import template_files
from forlorn.rules.custom.changing import differences
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import parse_definition, to_toml
from forlorn.rules.custom.schema.fields import MAX_BYTES
from forlorn.rules.custom.sentences.scene import defined, friends
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.tools.desk.preview import answers_given
from forlorn.rules.tools.lab.experiment import Experiment
from forlorn.rules.tools.lab.findings import findings
from forlorn.rules.tools.lab.game import play_game
from tests.rules.custom.club import definition, start
from tests.rules.custom.test_sentences import GOLD, gain, rule
from tests.rules.table import refused


@pytest.mark.parametrize("id", template_files())
def test_a_template_survives_being_written_and_sent_to_the_lab(id):
    rules = templates()[id]
    assert parse_definition(to_toml(rules.definition)) == rules.definition
    assert pickle.loads(pickle.dumps(rules)).definition == rules.definition


def test_awkward_words_survive_being_written():
    odd = definition(r'summary = "Say \"\"\"hi\"\n\\ \u007f é\"" ')
    assert parse_definition(to_toml(odd)) == odd


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("version = 2", "newer Forlorn"),
        ("#" * MAX_BYTES, "at most 1,000,000 bytes"),
        (f"rules = {'[' * 5000}{']' * 5000}", "deep"),
        (f"rules = [{'{},' * 201}]", "at most 200 items"),
        ("titel = 1", "titel"),
    ],
    ids=range(5),
)
def test_a_definition_past_the_limits_is_refused(text, why):
    with refused(why):
        definition(text)


@pytest.mark.parametrize(
    ("ground", "territories", "borders"),
    [
        ("radius = 2", 19, 42),
        ("sizes = [{ columns = 2, rows = 2 }, { players = 9, columns = 9, rows = 9 }]", 4, 5),
        ('rows = ["..-", "-.."]', 4, 4),
        ('kind = "pool", per_player = 3', 9, 0),
        ('kind = "places", places = [{name="A", links=["B"]}, {name="B"}, {name="C"}]', 3, 1),
        ('kind = "regions", places = [{name="A"}, {name="B"}, {name="C"}]', 3, 3),
    ],
)
def test_a_map_is_made_as_described(ground, territories, borders):
    map = compile_definition(definition(f"map = {{ {ground} }}")).usual_map(3)
    assert (len(map.territories), map.graph.number_of_edges()) == (territories, borders)
    assert sum(place.start for place in map.territories.values()) == 3


def test_seasons_switch_phases_and_the_club_names_its_turns():
    club = start(
        GOLD
        + """words.turn = "month"
calendar.seasons = { summer = { name = "Summer", turns = 2 }, winter = { name = "Winter" } }
calendar.phases = [{ does = "rules_only", id = "feast", seasons = ["winter"] }]
"""
        + rule(gain('{ count = "turn" }'), "phase_begins", 'of = "feast"')
    )
    assert reports.heading(club.view()).turn == "Month 1 of 6"
    for _ in range(6):
        club.end_turn()
    assert club.total("Ann", "gold") == 3 + 6
    assert club.view().clock.finished


def test_a_state_lasts_its_turns():
    club = start(
        GOLD
        + 'states.lucky = { name = "Lucky", on = "player", turns = 2 }\n'
        + rule('{ do = "set_state", state = "lucky" }', "campaign_begins", name="Omen")
        + rule(gain(1), more='if = [{ is = "state", state = "lucky" }]')
    )
    for _ in range(3):
        club.end_turn()
    assert club.total("Ann", "gold") == 2


def test_a_team_reaches_the_winning_score_together():
    club = start(
        """map.rows = ["........"]
teams = { kind = "fixed", sides = { red = { name = "Red" }, blue = { name = "Blue" } } }
end = { target = 4, titles = [{ name = "Landlord", most = { count = "territories" } }] }""",
        4,
    )
    club.answer("Choose sides", None, {"red": ["p1", "p2"]})
    club.end_turn()
    club.end_turn()
    assert not club.view().clock.finished
    club.hold("Bob", " ".join([t for t in club.view().map.territories if not club.owner(t)][:2]))
    club.end_turn()
    assert club.view().clock.winners == ("p1", "p2")
    assert "Victory to Red" in club.log() and "Landlord: Bob, with 3" in club.log()


def test_an_alliance_takes_both():
    club = start('teams.kind = "declared"\ncalendar.phases = [{ does = "diplomacy" }]', 3)
    club.answer("Declare", "Ann", {"allies": ["p2", "p3"]})
    club.answer("Declare", "Bob", {"allies": ["p1"]})
    assert friends(club.view(), "p1") == ["p2"]


def test_the_last_player_standing_wins():
    landless = 'if = [{ is = "holding", not = true }]'
    club = start(rule('{ do = "eliminate" }', more=landless))
    club.hold("Ann", "E1")
    club.end_turn()
    assert club.view().clock.winners == ("p1",)


def changed(club, text):
    club.campaign.act("custom.redefine", {"definition": to_toml(definition(text))})


def test_a_definition_changes_between_turns_and_the_save_keeps_both(tmp_path):
    club = start(GOLD + rule(gain(1)))
    club.campaign.save_as(tmp_path / "club.forlorn")
    club.end_turn()
    feast = 'calendar.phases = [{ does = "rules_only", id = "feast" }]\nend.turns = 9\n'
    changed(club, GOLD + feast + rule(gain(10), "phase_ends", 'of = "feast"', "Feast"))
    assert "Rule change. Rules: added Feast; removed Rule." in club.log()
    assert "Rule change. Feast: When the Feast phase ends, you gain 10 Gold." in club.log()
    club.end_turn()
    assert club.total("Ann", "gold") == 11
    club.campaign.close()
    with Campaign.open(tmp_path / "club.forlorn", RULE_SETS) as again:
        assert reports.heading(again.view()).turn == "Turn 3 of 9"
        assert [phase.id for phase in again.rules.phases] == ["attendance", "feast"]
        assert defined(again.view_of_turn(1)).rules[0].name == "Rule"


def test_a_change_can_be_undone_and_waits_for_the_turn_to_end():
    club = start(GOLD + rule('{ do = "choose_number" }'))
    changed(club, GOLD)
    club.campaign.undo()
    assert len(defined(club.view()).rules) == 1
    club.reach("Rule")
    with refused("no act"):
        changed(club, GOLD)


def test_the_lab_names_the_rules_that_never_came_into_play():
    text = GOLD + rule(gain(1)) + rule(gain(1), more='for_each = "mine"', name="Digging")
    rules = compile_definition(definition(text))
    experiment = Experiment(rules=rules, map=rules.usual_map(2), players=2, seed=1)
    assert findings(experiment, [play_game(experiment, 0)]).unused == ("Digging",)


def test_an_amendment_replays_each_turn_under_the_definition_of_its_day():
    bet = '{ do = "choose_number" }, ' + gain('{ count = "chosen_number" }')
    club = start(GOLD + rule(bet, name="Bet"))
    club.answer("Bet", "Ann", {"number": 2})
    club.end_turn()
    changed(club, GOLD + rule(gain('{ count = "currency", currency = "gold" }'), name="Interest"))
    club.end_turn()
    assert club.total("Ann", "gold") == 4
    *_, first = (each for each in answers_given(club.campaign) if each.actor == "p1")
    Amendment(OldQuestion(club.campaign, first.number), {"number": 5}).commit()
    assert club.total("Ann", "gold") == 10


def test_edges_reach_the_board_where_the_map_has_their_border():
    club = start("""edges.road = { name = "Road", drawn_as = "road" }
map = { rows = ["@.@"], borders = [{ edge = "road", along = ["A1", "B1", "C1", "D1"] }] }""")
    assert [each.between for each in reports.board(club.view()).lines] == [
        ("A1", "B1"),
        ("B1", "C1"),
    ]


def test_the_clubs_words_replace_forlorns_own():
    view = start('words = { turn = "age", territory = "isle", territories = "isles" }').view()
    said = worded(view, "A territory’s owner returns a turn later. Territories")
    assert said == "An isle’s owner returns an age later. Isles"
    assert "An isle’s owner" in [act.what(view) for act in ACTS(view) if act.id == "desk.owner"]


def test_a_change_says_what_a_price_or_a_figure_was_and_is():
    text = """currencies.gold.name = "Gold"
    buildings.fort = {{ name = "Fort", price = {{ gold = {} }} }}
    army_size.base = {}"""
    notes = differences(definition(text.format(4, 1000)), definition(text.format(2, 1500)))
    assert {f"{note.title}. {note.text}" for note in notes} >= {
        "Fort. Price: 2 Gold, in place of 4 Gold.",
        "Army size. Points: 1,500, in place of 1,000.",
    }
