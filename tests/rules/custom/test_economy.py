import pytest

from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.order_text.paper import order_lines
from forlorn.campaign.seat import Seat
from forlorn.rules.custom.blocks.spending.items import owned
from forlorn.rules.mechanics.territory.control import features
from tests.rules.custom.club import start
from tests.rules.table import refused

REALM = """
calendar.phases = [
  { does = "income" }, { does = "gifts" }, { does = "shopping" }, { does = "upkeep" },
]
start.territories = 2
[currencies]
gold = { name = "Gold", start = 1, income = 2, gift_limit = 1 }
food = { name = "Food", carry_over = 1, upkeep = { count = "items", item = "horse", each = 2 } }
[buildings]
farm = { name = "Farm", price = { gold = 1 }, income = { food = 3 } }
manor = { name = "Manor", price = { gold = 2 }, upgrades = "farm", limit = 1 }
shrine = { name = "Shrine" }
[shop.horse]
name = "Horse"
price = { gold = 1 }
limit = 2
[[rules]]
name = "Hunger"
when = "unpaid"
[[rules.then]]
do = "gain_item"
item = "horse"
amount = { count = "chosen_number", per = 2, each = -1 }
"""


def buy(club, what, where=None):
    club.answer("Buy", "Ann", {"what": what} | ({"where": where} if where else {}))


def test_a_building_pays_from_the_next_income_and_what_cannot_be_kept_is_lost():
    club = start(REALM)
    buy(club, "farm", "A1")
    club.end_turn()
    assert (club.total("Ann", "gold"), club.total("Ann", "food")) == (2, 0)
    club.reach("Buy", "Ann")
    assert (club.total("Ann", "gold"), club.total("Ann", "food")) == (4, 3)
    club.end_turn()
    assert (club.total("Ann", "gold"), club.total("Ann", "food")) == (4, 1)


def test_players_buy_in_rounds_and_an_upgrade_takes_its_bases_slot():
    club = start(REALM)
    buy(club, "farm", "A1")
    buy(club, "manor", "A1")
    assert club.asked("Buy") == ["Ann", "Bob", "Ann"]
    assert (features(club.umpire, "A1"), club.total("Ann", "gold")) == (("manor",), 0)


@pytest.mark.parametrize(
    ("there", "what", "where", "why"),
    [
        ("shrine", "farm", "A1", "No room"),
        ("shrine", "farm", "E1", "who holds it"),
        ("shrine", "manor", "A1", "upgrade of: Farm"),
        ("manor", "manor", "A1", "as many as you may"),
        ("farm", "shrine", "B1", "not one of the choices"),
    ],
)
def test_a_purchase_is_refused_with_its_reason(there, what, where, why):
    club = start(REALM)
    club.lay("A1", there)
    with refused(why):
        buy(club, what, where)


def test_a_price_follows_its_modifiers_and_must_be_met():
    dear = '[[modifiers]]\nname = "Shortage"\nadd = 4\nto = "price"\nof = "horse"'
    club = start(REALM + dear)
    with refused("You are 2 Gold short"):
        buy(club, "horse")


def test_upkeep_that_cannot_be_paid_tells_the_rules_how_much_is_missing():
    club = start(REALM)
    club.give("Ann", food=2)
    buy(club, "horse")
    buy(club, "horse")
    club.end_turn()
    assert (club.total("Ann", "food"), owned(club.umpire, "p1", "horse")) == (0, 1)


def test_a_gift_keeps_to_its_limit_and_to_what_the_giver_has():
    club = start(
        REALM.replace("income = 2", "income = 0").replace("territories = 2", "territories = 1"), 3
    )
    with refused("from 0 to 1"):
        club.answer("Make gifts", "Ann", {"p2_gold": 2})
    with refused("1 Gold short"):
        club.answer("Make gifts", "Ann", {"p2_gold": 1, "p3_gold": 1})
    club.answer("Make gifts", "Ann", {"p3_gold": 1})
    assert [club.total(player, "gold") for player in ("Ann", "Bob", "Cat")] == [0, 1, 2]


def test_an_absent_player_neither_collects_nor_spends():
    club = start(REALM)
    club.away("Ann")
    club.end_turn()
    assert (club.total("Ann", "gold"), club.total("Bob", "gold")) == (1, 3)
    assert club.asked("Buy") == ["Bob"]


def test_a_newcomer_begins_with_what_the_others_did():
    club = start(REALM.replace("territories = 2", "territories = 1"))
    club.campaign.act("desk.join", {"name": "Cat"})
    assert club.total("Cat", "gold") == 1


def test_sealed_purchases_count_on_the_turns_income_and_on_each_other():
    club = start(REALM, orders="sealed")
    club.away()
    ann, bob = Seat(club.campaign, "p1"), Seat(club.campaign, "p2")
    assert "You expect to have 3 Gold" in ann.plan().order("buy").prompt.text
    assert ann.plan().order("buy2") is None
    ann.give("buy", {"what": "farm", "where": "B1"})
    ann.give("buy2", {"what": "manor", "where": "B1"})
    ann.give("buy3", {"what": "horse"})
    assert [asked.title for asked in club.campaign.prompts()].count("Buy again") == 0
    ann.seal()
    bob.seal()
    club.end_turn()
    assert (features(club.umpire, "B1"), owned(club.umpire, "p1", "horse")) == (("manor",), 0)
    assert "“Buy: Horse” was not carried out" in club.log("Ann")


def test_a_purchase_can_be_undone():
    club = start(REALM)
    buy(club, "farm", "A1")
    club.campaign.undo()
    assert (features(club.umpire, "A1"), club.total("Ann", "gold")) == ((), 3)


def test_the_briefing_gives_each_part_of_the_income_and_what_is_owned():
    club = start(REALM)
    buy(club, "farm", "A1")
    buy(club, "horse")
    sections = {each.title: each.notes for each in club.briefing("Ann").sections}
    food = sections["Income to expect"][1]
    assert (food.aside, food.text.split("; ")[:2]) == (
        "+1",
        [club.named("Farm at <A1> +3"), "Upkeep −2"],
    )
    assert [note.title for note in sections["What you own"]] == ["Horse"]


def test_the_organiser_can_correct_what_a_player_owns():
    club = start(REALM)
    answer = {"player": "p2", "item": "horse", "change": 2, "reason": "Won in a bet"}
    club.campaign.act("custom.correct_stock", answer)
    assert owned(club.umpire, "p2", "horse") == 2


def test_a_purchase_can_be_typed_as_it_would_be_said():
    club = start(REALM, orders="sealed")
    club.away()
    Loading(club.campaign, "p1", "buy: farm at B1\nbuy2: manor, B1").commit()
    summaries = [each.summary for each in Seat(club.campaign, "p1").plan().orders if each.given]
    assert summaries == [club.named("Buy: Farm at <B1>"), club.named("Buy: Manor at <B1>")]


def test_the_next_turns_order_form_starts_from_a_first_purchase():
    club = start(REALM)
    buy(club, "farm", "A1")
    assert [line.label for line in order_lines(club.view("Ann"), 2)] == ["give:", "buy:"]


def test_the_order_form_lists_what_is_for_sale():
    [_, buying] = order_lines(start(REALM).view("Ann"), 2)
    assert buying.hint == "Farm (1 Gold) · Manor (2 Gold) · Horse (1 Gold) · where"


def test_a_ban_on_some_territories_income_spares_the_rest():
    far = '{ is = "amount", of = { count = "distance", of = "manor" }, at_least = 1 }'
    club = start(f'{REALM}[[bans]]\nname = "Far"\ncannot = "collect"\nwhile = [{far}]')
    club.lay("A1", "manor", "farm")
    club.lay("B1", "farm")
    club.reach("Buy", "Ann")
    assert (club.total("Ann", "gold"), club.total("Ann", "food")) == (3, 3)
    assert "Pays 3 Food" in club.card("B1")


def test_no_action_touches_the_ground_of_a_player_who_is_away():
    raid = (
        'calendar.phases = [{ does = "actions" }]\nactions.raid = { name = "Raid", whose = "any" }'
    )
    club = start(raid)
    club.away("Bob")
    with refused("Bob is away"):
        club.answer("Act", "Ann", {"what": "raid", "where": "E1"})
