import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import LogLine
from forlorn.map.files import read_map
from forlorn.rules import reports
from forlorn.rules.games.locations.rule_set import LOCATIONS
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.rules.games.locations.war import War


def test_a_win_gives_its_side_one_control_point_there_and_a_draw_gives_none():
    war = War()
    war.fight("Palo", "Ann", "draw")
    war.result(war.arrange("Palo", first="p3", second="p4"), "Cat")
    assert (war.points("Palo"), war.points("Vosch")) == ((2, 0), (0, 0))
    assert (war.leader("Palo"), war.leader("Vosch")) == ("Loyalists", None)
    war.close()
    assert war.points("Palo") == (2, 0)
    assert [war.view.total(player.id, "cp") for player in war.view.players] == [1, 0, 1, 0]


def test_the_points_follow_a_result_that_is_changed_or_taken_back():
    war = War()
    war.fight("Palo", "Ann")
    war.result(1, "Bob", "Change battle")
    assert war.points("Palo") == (0, 1)
    war.result(1, "unplayed", "Change battle")
    assert war.points("Palo") == (0, 0)
    assert war.view.total("p1", "cp") == war.view.total("p2", "cp") == 0


def test_a_forfeit_is_a_win_and_a_void_battle_is_not():
    war = War()
    war.arrange("Palo")
    war.arrange("Cotann")
    war.close(battle_1="defender", battle_2="void")
    assert (war.points("Palo"), war.points("Cotann")) == ((0, 1), (0, 0))


@pytest.mark.parametrize(
    ("ann", "bob", "outcome"),
    [
        (["Palo", "Vosch"], ["Cotann"] * 4, "Victory to Loyalists"),
        (["Palo"], ["Cotann"] * 2, "Victory to Traitors"),
        (["Palo"], ["Cotann"], "Loyalists and Traitors share the victory"),
    ],
)
def test_after_three_turns_most_leads_wins_and_then_most_points(ann, bob, outcome):
    war = War()
    for winner, places in (("Ann", ann), ("Bob", bob)):
        for place in places:
            war.fight(place, winner)
    war.next_turn(dice=[6, 1])
    war.next_turn()
    assert not war.view.clock.finished
    war.close()
    assert reports.heading(war.view).outcome == outcome


def test_the_standings_put_each_side_over_its_players():
    war = War()
    war.result(war.arrange("Palo", second="p4"), "Dan")
    lines = [(x.kind, x.banner.name, x.values) for x in reports.standings(war.view).lines]
    assert lines[:3] == [
        ("team", "Traitors", (1, 1)),
        ("member", "Dan", (1, 1)),
        ("member", "Bob", (1, 0)),
    ]
    assert lines[3] == ("team", "Loyalists", (0, 0))


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"first": []}, "at least one player"),
        ({"first": ["p1", "p2", "p3", "p4"]}, "at least one player"),
        ({"first_name": "traitors"}, "a name of its own"),
        ({"second_name": " "}, "a name of its own"),
    ],
)
def test_each_side_needs_a_name_and_a_player(answer, reason):
    with pytest.raises(Refusal, match=reason):
        War(start=False).answer("Choose sides", **answer)


def test_only_opposing_players_who_are_present_may_fight():
    war = War()
    with pytest.raises(Refusal, match="not one of the choices"):
        war.arrange("Palo", second="p3")
    war.close()
    war.to_battles([6, 1], absent=["p2"])
    with pytest.raises(Refusal, match="not one of the choices"):
        war.arrange("Palo")
    war.close()
    war.to_battles(absent=["p2", "p4"])
    assert "Arrange a battle" not in war.titles()


def test_arranging_comes_first_until_everyone_has_a_battle():
    war = War(start=False)
    for title in ("Choose sides", "Write Vosch", "Is anyone away?"):
        war.answer(title)
    for _ in range(2):
        assert war.titles()[0] == "Arrange a battle"
        war.answer("Arrange a battle", where="Palo")
    assert war.titles() == ["Go on to the battles", "Arrange a battle"]
    assert [war.battle(number).sides for number in (1, 2)] == [("p1", "p2"), ("p3", "p4")]


def test_a_map_without_the_five_is_refused():
    entrants = [Entrant("Ann"), Entrant("Bob")]
    with pytest.raises(Refusal, match="five territories"):
        Founding(name="X", rules=LOCATIONS, map=read_map("forlorn"), entrants=entrants).records()


def test_a_demo_lengthens_the_campaign_and_gives_everyone_a_battle_each_turn():
    status = reports.status(demo_campaign(LOCATIONS, players=5, turns=5, seed=1).view())
    assert (status["turn"], status["finished"]) == (5, True)
    for turn in range(1, 6):
        games = [battle for battle in status["battles"] if battle["turn"] == turn]
        assert len({name for battle in games for name in battle["players"]}) == 5


def test_a_results_preview_says_what_it_does_and_when():
    war = War()
    war.arrange("Palo")

    def preview(title, winner):
        prompt = war.asked(title).prompt
        [note] = prompt.preview(prompt.check({"winner": winner}))
        return f"{note.title} {note.text}"

    assert "It counts at once. Ann earns 1 control point" in preview("Battle 1", "attacker")
    war.result(1, "Ann")
    assert war.points("Palo") == (1, 0)
    assert "Ann loses 1 control point at Palo. Bob earns 1" in preview("Change battle", "defender")


def test_the_log_says_why_a_turn_has_no_battles():
    war = War()
    war.close()
    war.answer("Is anyone away?", [6, 1], absent=["p2", "p4"])
    assert any("nobody is here for" in line.text for line in war.view.filed(LogLine))
