"""Visits to the laptop in `forlorn`, by six players who attack when they can."""

from itertools import groupby
from random import Random

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import ORGANISER
from forlorn.rules.catalogue import map_for, rule_set
from forlorn.rules.mechanics.armies.deployment import BY_ROSTER, Deploy
from forlorn.rules.mechanics.armies.forces import enemies_in
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.roster_field import rows_of
from forlorn.rules.tools.bots.play import bot_answer
from tests.benchmarks.figures import Figure

SEEDS = range(10)


def measure(saves):
    in_turn, _ = _average(rosters=False, orders="in_turn")
    for rosters, armies in ((False, "points"), (True, "rosters")):
        week, set_up = _average(rosters=rosters, start="dealt")
        yield Figure(f"Sittings a week, with {armies}", week, "", "in turn", in_turn, under=14.01)
        yield Figure("… and for a dealt set-up", set_up, "", under=6.01)
        with_organiser, _ = _average(rosters=rosters, start="dealt", organiser=True)
        yield Figure("… a week, counting the organiser’s", with_organiser, "")


def _average(**choices):
    played = [sittings(seed, **choices) for seed in SEEDS]
    weeks = [count for turns in played for count in turns[1:]]
    return sum(weeks) / len(weeks), sum(turns[0] for turns in played) / len(played)


def sittings(seed, *, rosters, organiser=False, **options):
    """For the set-up and each turn. A sitting ends as soon as anyone else is asked."""
    rules, generator = rule_set("forlorn"), Random(seed)
    entrants = [Entrant(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
    founding = Founding(
        name="Club", rules=rules, map=map_for(rules), entrants=entrants, options=options
    )
    campaign, asked_of = Campaign.found(founding, generator=generator), []
    while asked := campaign.open_prompts().first():
        asked_of.append((campaign.view().turn, asked.actor))
        campaign.answer(asked.id, _answer(campaign, asked, generator, rosters))
    visits = [turn for (turn, who), _ in groupby(asked_of) if organiser or who != ORGANISER]
    return [visits.count(turn) for turn in range(campaign.view().turn + 1)]


def _answer(campaign, asked, generator, rosters):
    prompt = asked.prompt
    if isinstance(asked.step, Deploy):
        roster = rows_of(invented_roster(generator, 2000))
        return {"army": BY_ROSTER, "roster": roster} if rosters else prompt.example()
    if isinstance(asked.step, Move):
        view = campaign.view()
        if attacks := [end for end in prompt.routes if enemies_in(view, asked.actor, end)]:
            return list(prompt.routes[generator.choice(attacks)])
    if prompt.kind == "territory":
        return prompt.example()  # a challenge, wherever there is one to make
    return bot_answer(campaign, asked, generator)
