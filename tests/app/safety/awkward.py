"""A campaign with an awkward name wherever one can be typed."""

from itertools import cycle
from random import Random

from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.prompts import Form, Table, Text
from forlorn.campaign.records import UMPIRE
from forlorn.map.files import finished_map
from forlorn.map.text import from_text
from forlorn.rules.catalogue import map_for
from forlorn.rules.tools.bots.play import bot_answer

MARKUP = "T'au & <b>Sons</b>"
LONGEST = "The Most Honourable and Everlasting Company of Void Corsairs"
NAMES = (MARKUP, "=1+1", "../x", "CON", "Éowyn’s Ünïcorns", "Железные Стражи", LONGEST, "W" * 60)


def awkward_map(rules):
    if not rules.map:
        return map_for(rules)
    table, names = from_text(map_for(rules).source), cycle(NAMES)
    bodies = [
        replace(
            body,
            name=next(names),
            territories=[replace(each, name=next(names)) for each in body.territories],
        )
        for body in table.bodies
    ]
    return finished_map(replace(table, name=MARKUP, bodies=bodies))


def found(rules, data=None):
    entrants = [Entrant(name) for name in NAMES]
    map = awkward_map(rules)
    founding = Founding(name=MARKUP, rules=rules, map=map, entrants=entrants, data=data or {})
    return Campaign.found(founding, generator=Random(1))


def awkward_answer(campaign, asked, generator, names):
    """A bot's, with a name in every box that takes one."""
    usual = bot_answer(campaign, asked, generator)
    if not isinstance(asked.prompt, Form) or not isinstance(usual, dict):
        return usual
    answer = dict(usual)
    for field in asked.prompt.fields:
        if isinstance(field, Text) and not field.pattern and field.applies(usual):
            answer[field.key] = next(names)[: field.longest]
        elif isinstance(field, Table) and usual.get(field.key):
            answer[field.key] = [row | {"name": next(names)} for row in usual[field.key]]
    try:
        return asked.prompt.check(answer)
    except Refusal:
        return usual


def play(campaign):
    """On to the second turn's games, pausing at each prompt."""
    generator, names = Random(1), cycle(NAMES[:-1])
    while True:
        asked, clock = campaign.prompts(UMPIRE)[0], campaign.view().clock
        if clock.turn >= 2 and clock.phase == "battles" and asked.seat == "public":
            return
        yield asked
        campaign.answer(asked.id, awkward_answer(campaign, asked, generator, names))
