"""Crusade cards, keywords, Requisitions and victor bonuses."""

import pytest

from forlorn.rules.games.treachery.crusade.cards import force_of
from forlorn.rules.mechanics.units.replacing import LEAVES
from forlorn.rules.mechanics.units.service import Action, Service
from tests.rules.games.treachery.club import ANN, BOB, ROSTER, club, crusaders
from tests.rules.table import refused

ORDER, MUSTER, CARDS = "Your Order of Battle", "Muster your army", "Update your Crusade cards"


def report(game, player=ANN, **units):
    game.answer(CARDS, {"units": units}, player)


def test_a_card_counts_battles_survival_kills_and_experience():
    game = crusaders()
    game.answer(MUSTER, {"units": {"army": ["captain", "guard"]}}, ANN)
    game.fight("probe", 1)
    report(game, captain={"kills": 2, "agendas": 1}, guard={"destroyed": True})
    first, fell = (Action("1/p1/p2/p3/p4", 2),), (Action("1/p1/p2/p3/p4", fate="destroyed"),)
    assert game.card("captain") == Service(played=1, survived=1, kills=2, xp=2, battles=first)
    assert game.card("guard") == Service(played=1, xp=1, battles=fell)
    assert game.card("tank") == Service()
    game.fight("probe", 1)
    report(game, captain={"kills": 1})
    both = (*first, Action("2/p1/p2/p3/p4", 1))
    assert game.card("captain") == Service(played=2, survived=2, kills=3, xp=4, battles=both)
    assert (force_of(game.umpire, BOB).battles, game.totals("rp")) == (2, [5, 5, 5, 5])


def test_each_rank_brings_an_honour_whose_crusade_points_bless_the_others():
    game = crusaders()
    game.fight("probe", 1)
    report(game, tank={"agendas": 20})
    game.answer("Choose a Battle Honour", {"honour": "swift"})
    with refused("It has that already"):
        game.answer("Choose a Battle Honour", {"honour": "swift"})
    game.answer("Choose a Battle Honour", {"honour": "own", "title": "Old Faithful"})
    game.answer("Choose a Battle Honour", {"honour": "hardy"})
    assert [each.title for each in game.card("tank").honours] == ["Swift", "Old Faithful", "Hardy"]
    game.choose("probe")
    game.answer("use the companion", {})
    assert list(game.play.state.command.values()) == [6, 8, 8, 8]


def test_one_unit_gains_a_keyword_before_each_battle_and_never_both():
    game = crusaders()
    game.answer(MUSTER, {"keyword": "Treacherous", "unit": "scouts"}, ANN)
    game.fight("probe")
    with refused("Scouts is Treacherous for good, and a unit is never both"):
        game.answer(ORDER, {"buy": "Honourable", "unit": "scouts"}, ANN)
    with refused("never both"):
        game.answer(MUSTER, {"keyword": "Honourable", "unit": "scouts"}, ANN)
    game.answer(MUSTER, {"keyword": "Honourable", "unit": "guard"}, ANN)
    assert (game.card("scouts").keyword, game.card("guard").keyword) == (
        "Treacherous",
        "Honourable",
    )
    assert game.reach("").actor != ANN and game.totals("rp")[0] == 4


def test_requisitions_cost_points_until_there_are_too_few():
    game = crusaders()
    game.fight("probe")
    game.answer(ORDER, {"buy": "Honourable", "unit": "tank"}, ANN)
    game.answer(ORDER, {"buy": "drill", "drilled": "guard"}, ANN)
    with refused("It costs 2 RP, and you have 1"):
        game.answer(ORDER, {"buy": "drill", "drilled": "guard"}, ANN)
    assert (game.card("tank").keyword, game.card("guard").xp) == ("Honourable", 4)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ({"units": {"army": ["captain", "guard", "tank"]}}, "over 25 Power"),
        ({"warlord": "tank"}, "Tank is not in this army"),
        ({"warlord": "bunker"}, "Fortification cannot be the Warlord"),
        ({"keyword": "Honourable", "unit": "tank"}, "Tank is not in this army"),
    ],
)
def test_an_army_keeps_to_its_size_and_has_its_warlord(answer, fault):
    game, bunker = club(cards="on"), {"name": "Bunker", "role": "Fortification", "points": 20}
    game.answer(ORDER, {"roster": [bunker, *ROSTER]}, ANN)
    game.answer("Select battle size", {"size": "combat_patrol"})
    with refused(fault):
        game.answer(MUSTER, answer, ANN)


def test_a_new_unit_never_inherits_the_card_of_one_that_left():
    game = crusaders()
    game.fight("probe")
    game.answer(ORDER, {"roster": []}, ANN)
    game.answer("Match your new list", {unit["name"].lower(): LEAVES for unit in ROSTER})
    game.fight("probe")
    game.answer(ORDER, {"roster": ROSTER}, ANN)
    [item, *_] = game.reach(MUSTER, ANN).prompt.fields[0].items
    assert (item.label, game.card(item.id)) == ("Captain", Service())


@pytest.mark.parametrize(("mission", "gain"), [("substation", 2), ("pods", 3)])
def test_a_victors_requisition_points_replace_the_usual_one(mission, gain):
    game = crusaders()
    game.fight(mission, 0, 5)
    assert game.totals("rp") == [4, 3 + gain, 4, 4]


def test_a_tie_for_first_place_is_a_draw_with_no_victor_bonus():
    game = crusaders()
    game.fight("pods", 95, 80, 10, painted=[BOB])
    assert (game.totals("wins"), game.totals("rp")) == ([0] * 4, [4] * 4)
    assert "Ann and Bob drew on 90 VP, ahead of Cat 10 and Dee 0." in game.log()


def test_the_high_ground_gives_3_xp_to_the_unit_with_most_kills():
    game = crusaders()
    game.fight("heights", 5)
    report(game, guard={"kills": 2}, tank={"kills": 1})
    assert (game.card("guard").xp, game.card("tank").xp) == (4, 1)
    game.fight("heights", 5)
    report(game, scouts={"kills": 1}, tank={"kills": 1})
    assert [c.id for c in game.reach("Your victor bonus").prompt.choices] == ["scouts", "tank"]


def test_a_trait_may_go_to_any_unit_but_a_relic_only_to_one_that_fought():
    game = crusaders()
    for mission in ("parley", "archeotech"):
        game.answer(MUSTER, {"units": {"army": ["captain"]}}, ANN)
        game.fight(mission, 5)
        if mission == "parley":
            game.answer("Your victor bonus", {"unit": "tank", "honour": "deadeye"}, ANN)
    with refused("not one of the choices"):
        game.answer("Your victor bonus", {"unit": "tank", "honour": "ward"}, ANN)
    game.answer("Your victor bonus", {"unit": "captain", "honour": "ward"}, ANN)
    assert len(game.card("tank").honours) == len(game.card("captain").honours) == 1
    assert game.card("captain").honours[0].relic


def test_the_monuments_victor_gives_up_to_three_keywords_free():
    game = crusaders()
    game.fight("monument", 5)
    with refused("at most 3"):
        answer = {"Treacherous": ["tank", "guard"], "Honourable": ["captain", "scouts"]}
        game.answer("Your victor bonus", answer)
    with refused("never both"):
        game.answer("Your victor bonus", {"Treacherous": ["tank"], "Honourable": ["tank"]})
    game.answer("Your victor bonus", {"Treacherous": ["tank", "guard"], "Honourable": ["captain"]})
    assert (game.card("guard").keyword, game.card("captain").keyword) == (
        "Treacherous",
        "Honourable",
    )
    assert game.totals("rp")[0] == 4


def test_the_organiser_corrects_a_card_and_an_order_of_battle():
    game = crusaders()
    row = {"experience": 7, "keyword": "Honourable", "honours": "swift; A lost eye"}
    game.campaign.act("crusade.set_cards/p1", {"cards": {"guard": row}, "reason": "Missed"})
    card = game.card("guard")
    assert (card.xp, card.keyword, len(card.honours)) == (7, "Honourable", 2)
    assert card.honours[0].text == "+1 to Advance and charge rolls."
    game.campaign.act("crusade.set_order/p1", {"battles": 3, "reason": "Missed"})
    assert (force_of(game.umpire, ANN).battles, game.card("guard")) == (3, card)
