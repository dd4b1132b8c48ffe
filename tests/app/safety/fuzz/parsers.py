"""Each parser, with texts to start from. What it accepts is then put to use."""

import tomllib
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from random import Random

import tomli_w

from forlorn.app.api import ForlornError
from forlorn.app.cli.arguments import read_dice
from forlorn.campaign.dice import MAX_DICE, parse_dice
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.order_text.chat import LONGEST, author
from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.order_text.writing import written
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import UMPIRE
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS, map_for, shipped_rules
from forlorn.rules.custom import template_files
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.checks.review import read_checked
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import parse_definition, to_toml
from forlorn.rules.mechanics.missions.scenario import plain, shelves
from forlorn.rules.mechanics.units.roster_field import roster_field, units_from
from forlorn.rules.tools.house_rules.files import read_rules, rules_text
from tests import ROOT
from tests.app.safety.fuzz.mutation import slots, with_values_spoilt, with_words_spoilt
from tests.app.web.club import NAMES, played
from tests.campaign.order_text.test_loading import POST, copy, plan_at_random, sitting
from tests.rules.custom.club import start
from tests.rules.mechanics.missions.test_own import NO_PACK, OURS
from tests.rules.mechanics.units.lists.test_bad_input import LISTS
from tests.rules.mechanics.units.lists.test_other_games import LAYOUTS
from tests.rules.random_play.player import at_each_prompt

_LONGEST_FILE = 900_000  # just within the limit of a definition or a rules file


def orders(luck):
    chat = f'[19:30, 8/1/2027] Ann: my orders\n1. {POST}; supply: new name "Owls" ~~x~~ (edited)'
    sittings = [(sitting(), chat)]
    for rules in ("forlorn", "flags", "detachments", *template_files()):
        campaign = played(
            rules,
            NAMES,
            lambda view, asked: view.turn > 1 and asked.slot and asked.actor == "p1",
            orders="sealed",
        )
        for _ in range(2):
            plan_at_random(seat := Seat(copy(campaign), "p1"), luck)
            sittings.append((campaign, written(seat.plan())))
    texts = [text for _, text in sittings]

    def case(luck):
        campaign, text = luck.choice(sittings)
        text = with_words_spoilt(text, texts, luck, LONGEST)
        return text, lambda: _give(copy(campaign), text)

    return case


def _give(campaign, text):
    author(text, campaign.view())
    Loading(campaign, "p1", text).commit()
    written(Seat(campaign, "p1").plan()).encode()


def lists(_):
    field, texts = roster_field("roster", "Roster"), [*LISTS.values(), *LAYOUTS.values()]

    def read(text):
        imported = field.importer.from_text(text)
        "".join([imported.title, *imported.warnings]).encode()
        with _accepted():
            units_from(field.check(imported.rows))

    def case(luck):
        text = with_words_spoilt(luck.choice(texts), texts, luck, 100_000)
        return text, lambda: read(text)

    return case


def dice(_):
    def read(text):
        with suppress(ForlornError):
            assert all(0 <= face < 1000 for face in read_dice(text))
        with suppress(Refusal):
            count, sides = parse_dice(text)
            assert 1 <= count <= MAX_DICE and 2 <= sides <= 100
        gain = {"do": "gain", "currency": "vp", "amount": text}
        rule = {"name": "Windfall", "when": "campaign_begins", "then": [gain]}
        club = {"format": "forlorn-campaign", "title": "Dice", "most_players": 2, "rules": [rule]}
        club |= {"map": {"rows": ["@.@"]}, "currencies": {"vp": {"name": "VP"}}}
        club |= {"calendar": {"phases": [{"does": "rules_only"}]}, "end": {"turns": 1}}
        definition = read_checked(tomli_w.dumps(club))
        with _accepted():
            start(definition, dice="app")

    def case(luck):
        texts = ["D6", "2d6", "20D100", "2D6x10", "D3+1", "3D6×5-2", "3,5", "6, 1, 12"]
        text = with_words_spoilt(luck.choice(texts), texts, luck, 100_000)
        return text, lambda: read(text)

    return case


def definitions(_):
    paths = [*template_files().values(), *sorted(ROOT.glob("tests/rules/custom/clubs/*.toml"))]

    def read(text):
        definition = read_checked(text)
        with _accepted():
            assert parse_definition(to_toml(definition)) == definition
            rule_book(definition).encode()
            rules = compile_definition(definition)
        _begin(rules)

    return _toml_cases([path.read_text("utf-8") for path in paths], read)


def missions(_):
    files = [("missions", OURS | NO_PACK)] * 6
    for rules in RULE_SETS.values():
        for shelf in shelves(rules):
            files += [(rules.id, {id: plain(x)}) for id, x in islice(shelf.missions.items(), 3)]
    head = {"format": "forlorn-rules", "version": 2}

    def read(text):
        (path := Path("ours.toml")).write_bytes(text.encode(errors="surrogatepass"))
        rules, chosen = read_rules(path, shipped_rules)
        with _accepted():
            path.write_text(rules_text(rules, chosen), "utf-8")
            assert read_rules(path, shipped_rules)[1] == chosen
        _begin(rules, options=chosen.options, data=chosen.data(rules))

    trees = (head | {"rules": id, "house": {"missions": ours}} for id, ours in files)
    return _toml_cases(list(map(tomli_w.dumps, trees)), read)


def _toml_cases(texts, read):
    trees = list(map(tomllib.loads, texts))
    spare = [(key, holder[key]) for tree in trees for holder, key in slots(tree)]

    def case(luck):
        if luck.random() < 0.25:
            text = with_words_spoilt(luck.choice(texts), texts, luck, _LONGEST_FILE)
        else:
            text = with_values_spoilt(luck.choice(trees), spare, luck)
        return text, lambda: read(text)

    return case


def _begin(rules, **house):
    """The founding may still be refused. After that, it must play."""
    entrants = [Entrant(f"Army {n}") for n in range(max(2, rules.fewest_players))]
    map = map_for(rules, None, len(entrants))
    founding = Founding(name="Fuzz", rules=rules, map=map, entrants=entrants, **house)
    campaign = Campaign.found(founding, generator=Random(1))
    with _accepted():
        for answers, _ in enumerate(islice(at_each_prompt(campaign, 1), 40)):
            if answers % 4 == 0:
                reports.battle_sheets(campaign.view(UMPIRE))


@contextmanager
def _accepted():
    try:
        yield
    except Refusal as refusal:
        raise AssertionError("it was accepted, and then refused") from refusal


PARSERS = {each.__name__: each for each in (orders, lists, definitions, dice, missions)}
