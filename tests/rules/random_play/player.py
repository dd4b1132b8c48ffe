"""A seeded player that gives any legal answer, and snapshots to compare campaigns by."""

from random import Random

import msgspec
import pytest

from forlorn.campaign import audit
from forlorn.campaign.dice import Roll
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.prompts import PickPath, PickTerritory
from forlorn.campaign.records import PUBLIC, UMPIRE, LedgerLine, LogLine
from forlorn.campaign.seat import Seat
from forlorn.map.files import parse_map
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS, map_for, template_rules
from forlorn.rules.reports.league import league
from forlorn.rules.reports.reveal import reveal, scene, week_in_sum
from forlorn.rules.tools.bots.play import bot_answer
from forlorn.rules.tools.week.bulletin import bulletin

# A rule set joins the suite by being in the catalogue.
PLAYED = {**RULE_SETS, "land-grab": template_rules("land-grab")}
every_rule_set = pytest.mark.parametrize("rules", PLAYED.values(), ids=PLAYED)

MOST_ANSWERS = 5000


def cramped_map():
    """Twenty hexes, where armies pile up and players lose every flag."""
    features = {1: "spaceport", 6: "ruins", 9: "hive_city", 13: "ruins", 18: "outlaw_station"}
    rows = (
        f'{{ id = "T{n}", hex = [{n % 5}, {n // 5}], features = {[features[n]]} }},'
        if n in features
        else f'{{ id = "T{n}", hex = [{n % 5}, {n // 5}] }},'
        for n in range(20)
    )
    body = '[[bodies]]\nid = "rock"\nname = "Rock"\nterritories = [\n{}\n]'.format("\n".join(rows))
    return parse_map(f'version = 1\nname = "Cramped"\n{body}')


def tiny_system():
    """Eight moons of two hexes, with the features that the shipped map lacks."""
    features = ["mine", "shield_generator", "spaceport", "ruins"]
    bodies = (
        f'[[bodies]]\nid = "m{n}"\nname = "Moon {n}"\nkind = "moon"\norigin = [{n * 200}, 0]\n'
        f'territories = [{{ id = "A{n}", hex = [0, 0], features = {[features[n % 4]]} }},'
        f' {{ id = "B{n}", hex = [1, 0] }}]\n'
        for n in range(8)
    )
    return parse_map(f'version = 1\nname = "Tiny"\n{"".join(bodies)}')


def random_campaign(rules, seed, *, players=None, map=None, **fixed):
    """Any number of players up to 12, and any options."""
    generator = Random(seed)
    players = players or generator.randint(rules.fewest_players, min(12, rules.most_players))
    options = {
        name: generator.choice(list(option.choices))
        for name, option in rules.options.items()
        if option.choices
    }
    if rules.id == "detachments" or options.get("length") == "endless":
        options["turns"] = 6  # or it would be slow, or never end
    founding = Founding(
        name="Random play",
        rules=rules,
        map=map or map_for(rules, None, players),
        entrants=[Entrant(f"Army {letter}") for letter in "ABCDEFGHIJKL"[:players]],
        options=options | {k: v for k, v in fixed.items() if k in rules.options},
    )
    return Campaign.found(founding, generator=generator)


def choose(campaign, generator):
    """An open prompt, and an answer to it. Half are a bot's, which keeps the armies fighting."""
    asked = campaign.open_prompts().first()
    assert asked, "a dead end: the campaign is not over, and nothing is being asked"
    if generator.random() >= 0.8:
        asked = generator.choice(campaign.prompts(UMPIRE))
    if generator.random() < 0.5:
        return asked, bot_answer(campaign, asked, generator)
    return asked, asked.prompt.random(generator)


def answer_once(campaign, generator):
    asked, answer = choose(campaign, generator)
    campaign.answer(asked.id, answer)
    return asked


def at_each_prompt(campaign, seed):
    """Plays to the end, pausing before every answer."""
    generator = Random(seed)
    for _ in range(MOST_ANSWERS):
        if campaign.view().clock.finished:
            return
        yield generator
        if not campaign.view().clock.finished:
            answer_once(campaign, generator)
    pytest.fail(f"the campaign had not ended after {MOST_ANSWERS} answers")


def assert_well_ended(campaign):
    view = campaign.view(UMPIRE)
    assert view.clock.winners and not campaign.prompts(UMPIRE)
    for player in view.players:
        for currency in campaign.rules.currencies:
            lines = [x for x in view.filed(LedgerLine) if x.player == player.id]
            total = sum(line.amount for line in lines if line.currency == currency)
            assert view.total(player.id, currency) == total >= 0
    assert audit.faults(campaign) == []


def records(campaign):
    """As the engine holds them, which is not always as the journal does if there is a fault."""
    return {(type(each), each.id): each for each in campaign._state.records()}


def archive(campaign):
    return [campaign.view(UMPIRE).filed(kind) for kind in (LogLine, LedgerLine, Roll)]


def asked_of(campaign, seat):
    return [(a.id, a.actor, a.kind, a.title, a.example()) for a in campaign.prompts(seat)]


def everything_shown(campaign, seat):
    """All that the window, the pages and the command line can show this seat."""
    view = campaign.view(seat)
    earlier = campaign.view_of_turn(max(0, view.turn - 1), seat)
    shown = {
        "status": reports.status(view),
        "board": reports.board(view, supply=True, yields=True),
        "panels": reports.seat_sections(view),
        "cards": [reports.territory_card(view, id) for id in view.map.territories],
        "log": view.filed(LogLine),
        "dice": view.filed(Roll),
        "reveal": reveal(scene(earlier), view),
        "week": week_in_sum(earlier, view),
        "bulletin": seat == PUBLIC and bulletin(campaign),
        "asked": asked_of(campaign, seat),
        "in line": campaign.still_to_act(),
        "prompts": [_spelled_out(a.prompt, view) for a in campaign.prompts(seat) if a.prompt],
    }
    if not view.rules.map:
        shown["fixtures"] = league(view)
    if seat != PUBLIC:
        plan = Seat(campaign, seat).plan()
        shown["plan"] = (
            [(o.word, o.summary, o.preview, o.fault) for o in plan.orders],
            plan.standing,
        )
        shown["briefing"] = reports.briefing(view)
        shown["slip"] = reports.slip(view)
        shown["sheets"] = [
            (sheet.armies, sheet.ground, sheet.rolls, sheet.stakes, repr(sheet.result))
            for sheet in reports.battle_sheets(campaign.view(UMPIRE))
            if seat in (army.banner.id for army in sheet.armies)
        ]
    return shown


def _spelled_out(prompt, view):
    """Its words, its legal answers with their previews, and its refusals."""
    answers = [prompt.random(Random(seed)) for seed in range(4)]
    refusals = []
    if isinstance(prompt, PickTerritory | PickPath):
        legal = prompt.legal if isinstance(prompt, PickTerritory) else prompt.routes
        refusals = [id in legal or prompt.why_not(id) for id in view.map.territories]
    previews = [list(prompt.preview(prompt.check(answer))) for answer in answers]
    return msgspec.to_builtins([prompt.text, list(prompt.about), answers, previews, refusals])
