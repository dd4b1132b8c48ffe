import json

import pytest

from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.order_text.paper import order_lines
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from forlorn.rules.mechanics.words import in_ranges
from forlorn.rules.reports.reveal import week_in_sum
from forlorn.rules.tools.week.bulletin import bulletin
from tests.rules.table import Army, stage


@pytest.fixture
def table():
    """Ann invades A2 with support, and Cat challenges Bob for K1."""
    ann = Army("A1 B1", combat="A1", occupation="A1", lost={"combat": 50})
    bob = Army("A2 A3 K1", combat="K1", occupation="A2")
    table = stage(ann, bob, Army("K3", "K3"), features={"spaceport": "K3"})
    table.move("Ann", "combat", "A2")
    table.challenge("Cat", "K1")
    table.stack("Ann", "occupation")
    return table


def test_a_sheet_says_what_each_result_does(table):
    assert [note.text for note in table.sheet(1).stakes.notes] == [
        "Ann scores 1 VP and takes A2. Bob retreats.",
        "Bob scores 1 VP. Ann retreats.",
        "Ann steps back.",
    ]
    assert [note.text for note in table.sheet(2).stakes.notes] == [
        "Cat scores 1 VP, disrupts K1 and may place a flag.",
        "Bob scores 1 VP and may place a flag.",
        "Nothing changes.",
    ]


def test_a_sheet_names_each_sides_scoring_units(table):
    assert [army.sections[0].notes[0].text for army in table.sheet(1).armies] == [
        "Scoring units: Troops and Elites.",
        "Scoring units: Troops and Heavy Support.",
    ]


def test_a_sheet_has_a_box_for_each_loss_that_will_be_asked(table):
    losses = ["attacker_losses", "attacker_support_losses", "defender_losses"]
    keys = ["winner", "attacker_score", "defender_score", *losses, "report"]
    assert [field.key for field in table.sheet(1).result] == keys
    assert [field.key for field in table.prompt("Battle 1").fields] == keys


def test_a_briefing_has_a_card_for_each_of_its_players_battles(table):
    assert [(card.title, card.size) for card in table.briefing("Bob").battles] == [
        ("Invasion: defend A2, Forlorn", "your 700 pts to their 750 + 350"),
        ("Challenge: defend K1, Kronos", "your 800 pts to their 800"),
    ]
    assert "750" not in repr(table.briefing("Cat"))


def test_a_briefing_lists_forces_and_legal_targets(table):
    briefing = table.briefing("Ann")
    assert [note.text for note in briefing.forces.notes[:2]] == [
        "Combat · Out of supply · 50 pts short · Battle 1",
        "Occupation · In supply · Stacks in battle 1",
    ]
    targets = next(section for section in briefing.sections if section.title == "Legal targets")
    assert [(note.title, note.text) for note in targets.notes] == [
        ("Bob", "To take (seize bonus): A2 +1. To disrupt: A3.")
    ]


def order_words(table, player):
    turns = table.briefing(player).orders.turns
    return {turn: " ".join(line.label for line in lines) for turn, lines in turns.items()}


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ("in_turn", {"Turn 1": "expand:", "Turn 2": "supply: recon: combat: challenge:"}),
        ("sealed", {"Turn 2": "supply: recon: combat: challenge: expand:"}),
    ],
)
def test_the_order_form_has_each_order_for_the_next_time_it_can_be_given(orders, words):
    table = stage(Army("A1", "A1", recon=""), Army("A2", "A2"), orders=orders)
    table.challenge("Ann", "A2")
    table.run_to("battles")
    assert order_words(table, "Ann") == words


def test_a_form_that_is_printed_before_the_battle_offers_to_make_good_its_losses():
    table = stage(Army("A1", "A1"), Army("A2", "A2"), orders="sealed")
    table.challenge("Ann", "A2")
    table.run_to("battles")
    supply, *_ = order_lines(table.campaign.view("p1"), 2)
    assert supply.label == "supply:" and supply.hint.count("reinforce combat …") == 1


def test_the_order_form_asks_nothing_past_the_last_turn():
    table = stage(Army("A1", "A1"), Army("A2", "A2"), turns=1)
    table.challenge("Ann", "A2")
    assert order_words(table, "Ann") == {"Turn 1": "expand:"}


def test_one_who_is_away_has_a_form_for_the_next_turn():
    table = stage(Army("A1", "A1"), Army("A2", "A2"), Army("A4", "A4"), orders="sealed")
    table.away("Cat")
    table.challenge("Ann", "A2")
    table.run_to("battles")
    assert order_words(table, "Cat") == {"Turn 2": "supply: combat: challenge: expand:"}


def test_every_box_of_a_standing_order_can_be_typed_as_it_is_printed(table):
    form = table.briefing("Ann").orders
    for first, lines in (("", form.standing), ("standing", form.standing_in_brief)):
        for place, line in enumerate(lines):
            for number, box in enumerate(line.boxes):
                Loading(table.campaign, "p1", f"{first} {line.label} {box}").commit()
                standing = Seat(table.campaign, "p1").plan().standing
                assert len(standing) == len(lines)
                assert standing[place].value == standing[place].choices[number].id


def test_what_changed_tells_both_sides_of_a_battle_and_nobody_else(table):
    table.result(1, "Ann")
    table.end_turn()
    for player, told in {"Ann": True, "Bob": True, "Cat": False}.items():
        news = [note.title for note in table.briefing(player).sections[0].notes]
        assert ("Invasion at A2: Ann beat Bob." in news) == told
        assert ("Ann captured A2 from Bob." in news) == told


def test_runs_of_territories_are_shortened():
    ids = ["F1", "F2", "F3", "F5", "F6", "K7", "K8", "K9", "K10", "Port", "Keep"]
    assert list(in_ranges(ids)) == ["F1–F3", "F5", "F6", "K7–K10", "Port", "Keep"]


def test_the_status_is_json_with_finished_battles_and_ledgers_that_add_up(table):
    table.result(1, "Ann")
    table.end_turn()
    status = json.loads(json.dumps(reports.status(table.view())))
    assert (status["turn"], status["turns"], status["phase"]) == (2, 6, "attendance")
    assert [(b["kind"], b["territory"], b["winner"], b["result"]) for b in status["battles"]] == [
        ("invasion", "A2", "Ann", "played"),
        ("challenge", "K1", None, "void"),
    ]
    assert [(p["name"], p["rank"], p["flags"], p["totals"]) for p in status["players"]] == [
        ("Ann", 1, 3, {"vp": 4, "rp": 2}),
        ("Bob", 2, 2, {"vp": 2, "rp": 3}),
        ("Cat", 3, 1, {"vp": 1, "rp": 1}),
    ]
    assert [x["amount"] for x in status["ledger"] if x["player"] == "Ann"] == [2, 3, 1]
    assert {each["points"] for each in status["detachments"]} == {None}


def test_a_battle_card_sums_up_the_edges_and_stakes_for_its_reader():
    table = stage(Army("A1 B1", "A1"), Army("A2", "A2"), features={"manufactorum": "A1 B1"})
    table.challenge("Ann", "A2")
    table.run_to("battles")
    [card] = table.briefing("Ann").battles
    notes = {note.label: note.title for note in card.notes}
    assert notes["Edge"] == "+1 to seize the initiative; Manufactorum × 2"
    assert notes["Lose"] == "They score 1 VP and may take A1. You may have to retreat from A1."


def test_a_sheet_warns_of_annihilation_where_there_is_no_retreat():
    table = stage(Army("A1", "A1"), Army("A2 K1", occupation="A2"))
    table.move("Ann", "combat", "A2")
    assert "Bob faces annihilation" in table.sheet(1).stakes.notes[0].text
    table.result(1, "Ann")
    table.run_to("expansion")
    assert table.where("Bob", "occupation") is None


def test_a_player_with_two_challenges_is_told_of_the_one_flag_limit():
    ann = Army("A2 B2", combat="B2", occupation="A2")
    table = stage(ann, Army("B3", "B3", vp=1), Army("A1", "A1", vp=2))
    table.challenge("Ann", "B3")
    table.challenge("Cat", "A2")
    won, lost, _ = (note.text for note in table.sheet(1).stakes.notes)
    assert "may take B3 (one flag a turn)" in won
    assert "one flag a turn" not in lost


def test_a_further_attacker_is_on_the_sheet_the_briefing_and_the_bulletin():
    table = stage(Army("B1", "B1"), Army("B2 A2", occupation="B2"), Army("B3", "B3"))
    table.move("Ann", "combat", "B2")
    table.move("Cat", "combat", "B2")
    assert table.sheet(1).ground[0].notes[-1].text == "Whoever remains here will fight Cat."
    assert "Waits to fight" in table.briefing("Cat").forces.notes[0].text
    assert "Cat will fight whoever remains at B2." in bulletin(table.campaign).notices


def test_a_carried_battle_is_marked_and_takes_its_orders_off_the_form():
    table = stage(Army("A1", "A1", "A1"), Army("A5", "A5"))
    table.challenge("Ann", "A5")
    table.close(battle_1="carry")
    table.end_turn()
    labels = order_words(table, "Ann")
    assert labels == {"Turn 2": "supply: recon: expand:", "Turn 3": "combat: challenge:"}
    assert table.sheet(1).ground[0].notes[-1].text == "From turn 1 to 2. It cannot carry again."


def test_a_sheet_printed_before_the_battles_phase_says_that_it_is_not_final():
    table = stage(Army("A1 C8", "A1", "C8"), Army("A2 A3", "A3", occupation="A2"))
    table.move("Ann", "combat", "A2")
    table.reach("Make a challenge")
    [early] = reports.battle_sheets(table.umpire)
    assert "Not final" in repr(early.armies)
    assert "Not final" not in repr(table.sheet(1).armies)


def test_what_changed_tells_of_the_players_own_losses_and_retreats(table):
    table.result(1, "Ann", defender_losses=200)
    table.end_turn()
    news = " ".join(note.title for note in table.briefing("Bob").sections[0].notes)
    assert "lost 200 of its 700 pts" in news
    assert "retreated from A2 to A3" in news


def test_the_scouting_list_agrees_with_this_turns_battle_cards(table):
    scouted = next(s for s in table.briefing("Bob").sections if "scouted" in s.title)
    assert scouted.notes[0].text == "Combat, now at A2: 750 pts."


@pytest.mark.parametrize(("lead", "climbed"), [(0, [0, 0]), (1, [1, -1])])
def test_nobody_falls_down_a_table_that_was_level(lead, climbed):
    table = stage(Army("A1"), Army("A3", vp=lead))
    earlier = table.campaign.view_of_turn(table.campaign.view().turn)
    later = stage(Army("A1", vp=9), Army("A3", vp=lead)).campaign.view()
    assert [place.climbed for place in week_in_sum(earlier, later).table] == climbed
