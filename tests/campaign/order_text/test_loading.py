from random import Random

import pytest
from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.order_text.chat import LONGEST, author
from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.order_text.reading import Reader, answer_to
from forlorn.campaign.order_text.words import Words
from forlorn.campaign.order_text.writing import order_line, written
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.players import Entrant
from forlorn.campaign.prompts import Allocation, Bin, Form, Grid, GridRow, Item, Number
from forlorn.campaign.seat import Seat
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.map.model import Map
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots.play import play
from tests.rules.ground import BORDERS, small_map
from tests.rules.table import Army, refused, stage

POST = "combat: A2 > A3\nrecon: hold\nchallenge: B4, else B5\nexpand: B1, B2"
NAMES = {"A3": "King’s Lánding", "B4": "Fire or Flood", "B1": "Ford", "B2": "Ford End"}


def copy(campaign, map=None):
    journal = MemoryJournal(campaign.journal.history(), campaign.head)
    return Campaign(campaign.rules, map or campaign.map, journal)


def sitting(names=NAMES, **ann):
    usual = {"combat": "A2", "recon": "A1", "occupation": "A1", "rp": 60, "campaign": "conquer"}
    army = Army("A1 A2", **usual | {"lost": {"combat": 200}} | ann)
    campaign = stage(army, Army("B4 B5", combat="B5"), orders="sealed", dice="app").campaign
    play(campaign, Random(0), lambda _: yet_to_seal(campaign.view()))
    map = campaign.map
    named = [replace(each, name=names.get(id, "")) for id, each in map.territories.items()]
    return copy(campaign, Map(map.name, list(map.bodies.values()), named, BORDERS))


@pytest.fixture
def campaign():
    return sitting()


def load(campaign, text, player="p1"):
    Loading(campaign, player, text).commit()
    return Seat(campaign, player).plan()


def given(plan):
    return {o.word: (o.answer, *o.fallbacks) for o in plan.orders if o.given}


@pytest.mark.parametrize(
    "post",
    [
        POST,
        POST.upper(),
        POST.replace("\n", "\r\n\r\n"),
        POST.replace("\n", "; "),
        *(POST.replace(">", arrow) for arrow in ("->", "=>", "→", "➡️", "⟶", "-", ",", "to", "")),
        POST.replace(">", ":arrow_right:"),
        POST.replace(":", ""),
        POST.replace(", else", " or").replace("B1,", "B1 else"),
        f"```text\n{POST}\n```",
        f"“{POST}”",
        f"||{POST}|| (edited)",
        f"Ann — Today at 8:14 PM\n# Ann’s orders for turn 1\n{POST}",
        f"[29/12/2026, 20:14:03] Annie B: {POST}",
        f"\u200e[8:14\u202fpm, 29/12/2026] +44 7700 900123: Orders:\n{POST}",
        "29/12/2026, 20:14 - Ann: " + POST.replace("\n", "\n29/12/2026, 20:15 - Ann: "),
        "> - **Combat:** `a2` -> `a3`\n> • _recon_: stay.\n"
        "> 3) challenge: b4 else b5\n* expand b1 b2",
        "Combat Force attacks kings landing\nmove recon: A1\nchallenge: Fire or Flood or B-5\n"
        "expand: ford, ford end",
        POST.replace("A3", "~~B2~~ A3").replace(" ", "\u00a0"),
    ],
)
def test_a_post_means_the_same_however_it_arrives(campaign, post):
    assert given(load(campaign, post)) == {
        "recon": ([],),
        "combat": (["A3"],),
        "challenge": ("B4", "B5"),
        "expand": ("B1", "B2"),
    }


@pytest.mark.parametrize(
    ("names", "post"),
    [
        ({"A3": "Hold Fast", "B4": "Nowhere Else", "B5": "Else Moor"}, "{A3}|{B4}, else {B5}"),
        ({"A3": "Titan's Rest", "B4": "The Spine", "B5": "Pass End"}, "{A3} (A3)|spine, B5 {B5}"),
        ({"A3": "The Hold", "B1": "Hold", "B2": "Else"}, "the hold|B4 else B5"),
    ],
)
def test_a_places_name_is_never_mistaken_for_a_word_of_the_order(names, post):
    post = "recon: hold\ncombat: {}\nchallenge: {}".format(*post.format(**names).split("|"))
    orders = {"recon": ([],), "combat": (["A3"],), "challenge": ("B4", "B5")}
    assert given(load(sitting(names), post)) == orders


@pytest.mark.parametrize(
    ("line", "answers", "condition"),
    [
        ("recon: A3", (["A2", "A3"],), {}),
        ("recon: B1 > B2", (["B1", "B2"],), {}),
        ("recon: B1, B2", (["B1", "B2"],), {}),
        ("recon: A3, C1", (["A2", "A3"], ["B1", "C1"]), {}),
        ("recon: B1 > B2, B1, else hold", (["B1", "B2"], ["B1"], []), {}),
        ("recon: hold all", ("hold_all",), {}),
        ("combat: A3, else B2, at most 1,200 pts", (["A3"], ["B2"]), {"at_most": 1200}),
        ("combat: A3 only if my scouts count at most 600", (["A3"],), {"at_most": 600}),
        ("occupation: A2 if attacked", (["A2"],), {"if_attacked": True}),
        ("challenge: pass", (None,), {}),
        ("agenda: Keep it secret", ("keep",), {}),
    ],
)
def test_paths_fallbacks_and_conditions(campaign, line, answers, condition):
    order = load(campaign, line).order(line.partition(":")[0])
    assert ((order.answer, *order.fallbacks), order.condition) == (answers, condition)


def test_supply_takes_its_purchases_on_one_line_or_several(campaign):
    text = "supply: A2, reinforce combat 150 pts, orbital scan B5\nsupply: dig in recon"
    answer = load(campaign, text).order("supply").answer
    wanted = {"craft": "A2", "reinforce_1": 150, "orbital_scan_territory": "B5", "dig_in": "p1/2"}
    assert {key: answer[key] for key in wanted} == wanted
    again = load(campaign, "supply: size combat 750, size recon 650").order("supply").answer
    assert (again["redistribute"], again["size_1"], again["reinforce_1"]) == (True, 750, 0)


def test_units_are_named_as_on_the_roster():
    def field(id, label):
        return GridRow(id=id, label=label, cells=[Number(key="models", label="Models", high=5)])

    items, bins = [Item("u1", "Rangers"), Item("u2", "Tank, Heavy")], [Bin("d_1", "Van")]
    grid = Grid(key="replace", label="", rows=[field("u1", "Rangers"), field("u3", "Rangers")])
    form = Form(title="", fields=[grid, Allocation(key="units", label="", items=items, bins=bins)])
    order = replace(Seat(sitting(), "p1").plan().order("supply"), blank=form)
    line, values = "replace Rangers #2 3, units Tank, Heavy Van", {}
    Reader(small_map()).clauses(form, Words(line), values)
    answer = form.check(answer_to(order, values))
    assert answer == {
        "replace": {"u1": {"models": 0}, "u3": {"models": 3}},
        "units": {"d_1": ["u2"]},
    }
    assert order_line(replace(order, given=True, answer=answer)) == f"supply: {line}"


def test_a_move_may_come_before_the_purchase_that_it_needs():
    plan = load(sitting(recon=""), "recon: B2\nsupply: craft A2, rebuy recon")
    assert plan.order("recon").arrow == ("A2", "B2")


def test_a_new_force_with_nowhere_to_go_has_no_order():
    campaign = stage(Army("A1", combat="A1", rp=60), Army("B5"), orders="sealed").campaign
    play(campaign, Random(0), lambda _: yet_to_seal(campaign.view()))
    plan = load(campaign, "supply: new kind occupation")
    assert plan.order("supply").given and not plan.order("occupation")


def test_what_is_left_out_stays_and_no_order_withdraws(campaign):
    load(campaign, POST)
    plan = load(campaign, "combat: no order\nexpand:\nsupport: Fight alone\nstanding expand: pass")
    assert list(given(plan)) == ["recon", "challenge"]
    values = {each.word: each.value for each in plan.standing}
    assert (values["support"], values["expand"], values["defend"]) == ("never", "pass", "best")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ocupation: hold", "Did you mean “occupation”"),
        ("occupation: A22", "“A22” is not a place on the map. Did you mean “A2”"),
        ("occupation: C8", "The nearest that would do is A2"),
        ("occupation: not A2", "“not A2” is not a place"),
        ("occupation: A1 <- A2", "is not a place"),
        ("occupation2: A2", "Did you mean “occupation”"),
        ("combat: B2", "Line 1 gives that order already"),
        ("agenda: kepe", "Did you mean “keep”"),
        ("features: battle", "Did you mean “standing features”"),
        ("standing support: sometimes", "Write one of: always, never, ask"),
        ("supply: reinforce combat 900", "from 0 to 200"),
        ("supply: reinforce combat -50", "from 0 to 200"),
        ("supply: reinforce combat 1.5", "is not a whole number"),
        ("supply: reinforce comabt 50", "Did you mean “reinforce combat”"),
        ("supply: new points 600", "depends on “new kind”"),
        ("Orders for turn 2", "are for turn 1"),
        ("Bob: agenda: keep", "is not an order that Ann can give"),
    ],
)
def test_one_bad_line_is_named_and_nothing_is_taken(campaign, line, message):
    head = campaign.head
    with refused(f"Line 5, “{line}”: .*{message}"):
        load(campaign, f"{POST}\n{line}")
    assert campaign.head == head and not given(Seat(campaign, "p1").plan())


def test_a_line_that_only_another_line_rules_out_says_so(campaign):
    with refused("Line 2, .*The other orders come first, and then: A3: .*has your flag"):
        load(campaign, "combat: A3\nexpand: A3")


def test_a_text_past_the_limit_is_refused(campaign):
    assert given(load(campaign, POST.ljust(LONGEST)))
    with refused("at most 20,000 characters"):
        load(campaign, POST.ljust(LONGEST + 1))


def test_an_order_that_no_longer_fits_loads_back_as_it_is(campaign):
    load(campaign, "expand: A3")
    plan = load(campaign, "combat: A3")
    assert plan.order("expand").fault
    assert written(load(campaign, written(plan))) == written(plan)


def test_the_first_line_may_say_whose_post_it_is(campaign):
    posts = "Bob — Today at 20:14\ncombat: hold", "ann's orders", "Ann v Bob", POST
    assert [author(post, campaign.view()) for post in posts] == ["p2", "p1", "", ""]


def plan_at_random(seat, generator):
    done = set()
    while order := next((o for o in seat.plan().orders if o.word not in done), None):
        done.add(order.word)
        spare = generator.randrange(3) * order.takes_fallbacks
        answer, *others = (order.blank.random(generator) for _ in range(1 + spare))
        if isinstance(order.blank, Form) and answer.get("new_name") == "":
            answer["new_name"] = 'The "Red", ~one~; combat: hold \\'
        condition = {
            f.key: f.random(generator) for f in order.conditions if generator.random() < 0.5
        }
        seat.give(order.word, answer, others, condition)
    seat.set_standing({s.word: generator.choice(s.choices).id for s in seat.plan().standing})


def whole(plan):
    return given(plan), [o.condition for o in plan.orders], plan.standing


@pytest.mark.parametrize("rules", ["forlorn", "flags", "detachments"])
@pytest.mark.parametrize("seed", range(3))
def test_what_is_printed_loads_back_unchanged(rules, seed):
    generator = Random(seed)
    founding = Founding(
        name="Test",
        rules=RULE_SETS[rules],
        map=small_map(),
        entrants=[Entrant(name) for name in ("Ann", "Bob", "Cat")],
        options={"orders": "sealed"},
    )
    campaign = Campaign.found(founding, generator=generator)
    view = campaign.view()
    while seed == 2 and not view.turn:  # at random, some keep a roster
        asked = campaign.open_prompts().first()
        campaign.answer(asked.id, asked.prompt.random(generator))
    for turn in (1, 3):
        play(campaign, generator, lambda _, turn=turn: view.turn >= turn and yet_to_seal(view))
        for player in yet_to_seal(view):
            planned, other = copy(campaign), copy(campaign)
            plan_at_random(Seat(planned, player), generator)
            plan, head = Seat(planned, player).plan(), planned.head
            assert whole(load(other, written(plan), player)) == whole(plan)
            load(planned, written(plan), player)
            assert planned.head == head


def test_a_mangled_text_is_taken_whole_or_refused(campaign):
    generator, taken = Random(1), 0
    supply = 'supply: reinforce combat 50, new kind recon, new name "Owls", orbital scan B5'
    text = f"{supply}\n{POST}\noccupation: A2, if attacked\nstanding raid: ask"
    scraps = [*'>,:;"“\\~\n\0\u202e\ud800²٣#', "else", "hold", "9" * 5000, "turn", "at most", "A"]
    for _ in range(150):
        mangled, other = text, copy(campaign)
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(mangled))
            mangled = (
                mangled[:at] + generator.choice(scraps) + mangled[at + generator.randrange(5) :]
            )
        try:
            taken += bool(given(load(other, mangled)))
        except Refusal as refusal:
            assert other.head == campaign.head
            assert str(refusal).startswith("Line ") and len(str(refusal).encode()) < 600
    assert 0 < taken < 150
