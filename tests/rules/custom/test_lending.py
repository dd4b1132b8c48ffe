"""A club's sentences in the shipped games. Whatever is on offer is played here."""

import re
import subprocess
import sys
import tomllib
from random import Random

import pytest

from forlorn.app import api
from forlorn.campaign.records import UMPIRE, LogLine
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.custom.lending import carrying_out, playing
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import in_force
from tests.rules.random_play.player import random_campaign
from tests.rules.shipped import FLAGS, FORLORN
from tests.rules.table import Army, refused, stage
from tests.rules.tools.desk.test_amending import amend, said


def add(table, text):
    table.campaign.act("house.change", {"house": {"own": tomllib.loads(text)}})


def rule(when, then, only_if=""):
    return f'[[rules]]\nname = "Ours"\nwhen = "{when}"\nif = [{only_if}]\nthen = [{then}]\n'


def gain(amount=10):
    return f'{{ do = "gain", currency = "vp", amount = {amount} }}'


def neighbours(rules=FLAGS, **more):
    """Ann holds A3 and A4, with a power plant, and Bob holds A5 and A6."""
    armies = Army("A3 A4", "A4", vp=2), Army("A5 A6", "A6", vp=7)
    return stage(*armies, rules=rules, features={"power_plant": "A4"}, **more)


def paid(table, player):
    lines = table.log().splitlines()
    return sum(int(x.split()[3]) for x in lines if x.startswith(f"Ours: {player} gained"))


def ann_wins_at_a5(table):
    table.challenge("Ann", "A5")
    table.result(1, "Ann")
    table.end_turn()


def test_a_rule_is_logged_and_printed_in_english_and_counts_before_the_winner_is_named():
    table = neighbours(turns=1)
    add(table, rule("turn_ends", gain(), '{ is = "holding", of = "power_plant" }'))
    [line] = [each for each in table.log().splitlines() if each.startswith("Rule change. Ours: ")]
    assert f"| Ours | {line.partition(': ')[2]} |" in Edition(FLAGS, in_force(table.umpire)).book(
        "flags"
    )
    table.end_turn()
    assert (table.vp("Ann"), table.vp("Bob"), table.umpire.clock.winners) == (14, 9, ("p1",))


def test_every_hook_that_sentences_use_is_passed_on_once():
    assert [hook for hook, _ in carrying_out.module.handlers] == list(playing.HOOKS)


def test_a_save_that_waits_on_a_sentence_opens_in_a_new_process(tmp_path):
    ours = tomllib.loads(rule("turn_begins", '{ do = "choose_number" }'))
    with api.demo(tmp_path / "c.forlorn", rules="flags", players=2, turns=0, seed=1) as saved:
        saved.act("house.change", {"house": {"own": ours}})
        attendance = saved.prompts()[0]
        saved.answer(attendance["id"], attendance["example"])
    read = "from forlorn.app import api; print(api.open('c.forlorn').prompts(umpire=True))"
    said = subprocess.check_output([sys.executable, "-c", read], cwd=tmp_path, text=True)
    assert "Ours: choose a number" in said


@pytest.mark.parametrize(
    ("count", "ann"),
    [
        ('count = "turn"', 1),
        ('count = "players"', 2),
        ('count = "territories", of = "power_plant"', 1),
        ('count = "distance", of = "power_plant"', 1),
        ('count = "currency", currency = "vp"', 2),
        ('count = "battles", outcome = "won"', 1),
        ('count = "sum", of = [3, { count = "turn" }]', 4),
        ('count = "behind", of = { count = "currency", currency = "vp" }', 5),
        ('count = "place", of = { count = "currency", currency = "vp" }', 2),
    ],
)
def test_each_count(count, ann):
    table = neighbours()
    add(table, rule("battle_won", gain(f"{{ {count} }}")))
    ann_wins_at_a5(table)
    assert paid(table, "Ann") == ann


@pytest.mark.parametrize(
    ("condition", "whom"),
    [
        ('is = "amount", of = { count = "currency", currency = "vp" }, at_least = 5', "Bob"),
        ('is = "holding", of = "power_plant"', "Ann"),
        ('is = "here", of = "power_plant"', ""),
        ('is = "here", of = "power_plant", not = true', "AnnBob"),
        ('is = "held"', "Bob"),
        ('is = "beside", of = "power_plant"', "Ann"),
        ('is = "attacking"', "Ann"),
        ('is = "defending"', "Bob"),
        ('is = "result", outcome = "lost"', "Bob"),
        ('is = "any", of = [{ is = "absent" }, { is = "attacking" }]', "Ann"),
    ],
)
def test_each_condition(condition, whom):
    table = neighbours()
    add(table, rule("battle_ends", gain(), f"{{ {condition} }}"))
    ann_wins_at_a5(table)
    assert "".join(name for name in ("Ann", "Bob") if paid(table, name)) == whom


@pytest.mark.parametrize("rules", [FLAGS, FORLORN], ids=["flags", "forlorn"])
@pytest.mark.parametrize(
    ("winner", "moments"),
    [
        (
            "Ann",
            "battle_won:Ann battle_lost:Bob "
            "territory_gained:Ann territory_captured:Ann territory_lost:Bob",
        ),
        ("draw", "battle_drawn:Ann battle_drawn:Bob"),
    ],
)
def test_each_moment_of_a_challenge(rules, winner, moments):
    table, then = neighbours(rules), [{"do": "remind", "text": "Now."}]
    whens = [
        x for x in rules.data["own"].offer.of("moment") if not x.endswith(("_ends", "_begins"))
    ]
    ours = [{"name": when, "when": when, "then": then} for when in whens]
    table.campaign.act("house.change", {"house": {"own": {"rules": ours}}})
    table.challenge("Ann", "A5")
    table.result(1, winner)
    if winner == "Ann":
        table.answer("Take", "Ann", "A5")
    table.end_turn()
    came = re.findall(r"(\w+), for (\w+) at A5: Now", table.log())
    assert list(map(":".join, came)) == moments.split()


def test_choices_dice_and_currencies():
    table = neighbours()
    effects = """{ do = "choose_player" }, { do = "choose_number" },
        { do = "lose", currency = "vp", who = "chosen", amount = { count = "chosen_number" } },
        { do = "roll", dice = "2D6" },
        { do = "choose", if = [{ is = "double" }], between = [{ name = "No" }, { name = "Yes", then = [{ do = "set", currency = "vp", amount = { count = "roll" } }] }] }"""  # noqa: E501
    add(table, rule("turn_begins", effects, '{ is = "absent", not = true }'))
    table.away("Bob")
    table.answer("Ours: choose a number", "Ann", {"number": 4})
    table.roll("Ours", 5, 5)
    table.answer("Ours", "Ann", "2")
    assert (table.vp("Ann"), table.vp("Bob")) == (10, 3)


def test_the_effects_on_the_ground_and_a_reminder():
    table = neighbours()
    effects = """{ do = "choose_territory", whose = "rivals", of = "power_plant" },
        { do = "remove", what = "power_plant" }, { do = "place", what = "hive_city" },
        { do = "take" }, { do = "remind", text = "Bring cake.", to = "next_battle" }"""
    add(table, rule("turn_begins", effects))
    table.run_to("challenges")
    assert table.owner("A4") == "Bob" and "Bring cake." in repr(table.briefing("Bob"))
    assert "Hive city" in repr(table.card("A4")) and "Power" not in repr(table.card("A4"))


def test_a_modifier_of_army_size_is_on_the_sheet():
    table = neighbours()
    behind = '{ count = "behind", of = { count = "currency", currency = "vp" }, each = 20 }'
    add(table, f'[[modifiers]]\nname = "Underdog"\nto = "army_size"\nadd = {behind}')
    table.challenge("Ann", "A5")
    assert [table.fielded(1, x)[0][1] for x in ("Ann", "Bob")] == ["1,950 pts", "1,850 pts"]


@pytest.mark.parametrize(("more", "rp"), [(3, 3), (-99, None)])
def test_modifiers_of_income_and_speed(more, rp):
    plain, table = neighbours(FORLORN), neighbours(FORLORN)
    ours = (
        f'{{ name = "A", to = "income", add = {more} }}, {{ name = "B", to = "speed", add = -9 }}'
    )
    add(table, f"modifiers = [{ours}]")
    usual, routes = (each.prompt("Move your Combat", "Ann").routes for each in (plain, table))
    assert table.rp("Ann") == (plain.rp("Ann") + rp if rp else 0)
    assert ("A2" in usual, "A2" in routes, "A3" in routes) == (True, False, True)


@pytest.mark.parametrize("rules", [FLAGS, FORLORN], ids=["flags", "forlorn"])
def test_a_ban_on_challenges(rules):
    table = stage(Army("A3 A4", "A4"), Army("A5", "A5"), rules=rules, features={"mine": "A4"})
    add(
        table,
        '[[bans]]\nname = "Truce"\ncannot = "challenge"\nwhile = [{is = "here", of = "mine"}]',
    )
    assert table.prompt("Make a challenge", "Bob").legal == ["A3"]
    with refused("rule “Truce”"):
        table.challenge("Bob", "A4")


def test_a_ban_on_claims():
    table = stage(Army("A3"), Army("C8"), rules=FLAGS, features={"mine": "A4"})
    add(table, '[[bans]]\nname = "Taboo"\ncannot = "claim"\nwhile = [{ is = "here", of = "mine" }]')
    with refused("rule “Taboo”"):
        table.expand("Ann", "A4")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (rule("army_enters", gain()), "Forlorn has no “army_enters” here"),
        (rule("turn_ends", '{ do = "eliminate" }'), r"rules\[1\].then\[1\].do .*no “eliminate”"),
        (rule("battle_won", '{ do = "take" }'), "no “take”"),
        (rule("turn_ends", '{ do = "gain", currency = "gold" }'), "no “gold” here. Use vp or rp"),
        (rule("turn_ends", gain(), '{ is = "holding", of = "hive" }'), "no “hive”"),
        (rule("turn_ends", gain(), '{ is = "attacking" }'), "This is about a battle"),
        (rule("turn_ends", '{ do = "gain", curency = "vp" }'), "Did you mean “currency”"),
        ("[tiles.bog]", "Its keys: rules, modifiers, bans"),
    ],
)
def test_what_the_game_cannot_do_is_refused(text, reason):
    with refused(reason):
        add(neighbours(FORLORN), text)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_bots_play_with_a_rule_at_every_moment_on_offer(rules):
    offer = rules.data["own"].offer
    gains = [{"do": "gain", "currency": id, "who": "chosen"} for id in offer.currencies]
    then = [{"do": "choose_player"}, *gains, {"do": "remind", "text": "Now."}]
    ours = [{"name": when, "when": when, "then": then} for when in offer.of("moment")]
    campaign = random_campaign(rules, 3, players=4, turns=2, dice="app", orders="sealed")
    generator = Random(3)
    play(campaign, generator, lambda asked: asked.title == "Is anyone away?")
    campaign.act("house.change", {"house": {"own": {"rules": ours}}})
    play(campaign, generator, lambda asked: False)
    told = (x.text for x in campaign.view(UMPIRE).filed(LogLine) if x.text.endswith(": Now."))
    usual = {"turn_begins", "turn_ends", "battle_ends", "territory_claimed"} & {*offer.of("moment")}
    assert {text.partition(",")[0] for text in told} >= usual
    totals = (
        campaign.view().total(x.id, id) for id in offer.currencies for x in campaign.view().players
    )
    assert min(totals, default=0) >= 0


def test_a_rule_is_played_again_after_an_amendment():
    table = neighbours()
    add(table, rule("battle_won", gain()))
    ann_wins_at_a5(table)
    assert (table.vp("Ann"), table.vp("Bob")) == (15, 9)
    scores = dict(said(amend(table, "Battle 1", {"winner": "draw"}))["Scores"])
    assert scores == {"Ann": "VP: 4 instead of 15."}
