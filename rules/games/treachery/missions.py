"""The missions as this campaign has them: the book's, with a club's changes, and its own."""

from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.records import RuleData
from forlorn.campaign.view import View, common
from forlorn.rules.games.treachery import battle_rules
from forlorn.rules.games.treachery.battle_rules import MISSIONS, TREACHERY_RULES, Mission
from forlorn.rules.games.treachery.layouts import BATTLEFIELDS, Battlefields
from forlorn.rules.mechanics.missions.scenario import (
    KEYS,
    OUR_MISSIONS,
    Rule,
    Scenario,
    Shelf,
    as_played,
    own_missions,
    shelve,
)
from forlorn.rules.mechanics.missions.wording import notes

SEATS: Final = (3, 4)
_TABLE: Final = (60, 44)  # on which a diagram is offered for redrawing

module = Module(data=[MISSIONS, BATTLEFIELDS])


def _usual(mission: Mission, book: Battlefields, rounds: int) -> Scenario:
    aims = book.missions[mission.id]
    setup = f"{mission.markers} {aims.setup}".strip()
    controls = any("you control" in each.text for each in aims.scoring)
    return Scenario(
        name=mission.title,
        summary=mission.briefing,
        sides=SEATS,
        rounds=rounds,
        markers=aims.placed,
        setup=(Rule("Set-up", setup),) if setup else (),
        objectives=(Rule("Control", book.control),) if controls else (),
        scoring=aims.scoring,
        rules=tuple(Rule(each.title, each.text) for each in mission.rules),
        diagrams={players: book.diagram(mission.id, players, *_TABLE) for players in SEATS},
    )


def _shelf() -> Shelf:
    book, rounds = BATTLEFIELDS.shipped(), TREACHERY_RULES.shipped().rounds
    return Shelf(
        "Treachery and Honour",
        {each.id: _usual(each, book, rounds) for each in MISSIONS.shipped().missions},
        tuple(key for key in KEYS if key not in ("goes_on", "open_ended", "events")),
        SEATS,
        advice="Its sheet has the usual rules too. A diagram is stretched to the battle’s size.",
    )


shelve(module, _shelf)


@common(RuleData)
def scenarios(view: View) -> dict[str, Scenario]:
    book, rounds = BATTLEFIELDS(view), TREACHERY_RULES(view).rounds
    usual = {each.id: _usual(each, book, rounds) for each in MISSIONS(view).missions}
    return {id: as_played(view, id, each) for id, each in usual.items()} | own_missions(view)


@common(RuleData)
def missions(view: View) -> dict[str, Mission]:
    usual = {each.id: each for each in MISSIONS(view).missions}

    def made(id: str, it: Scenario) -> Mission:
        mission = usual.get(id, Mission(id, "", ""))
        rules = (battle_rules.Rule(x.title, x.text) for x in notes((*it.rules, *it.equipment)))
        markers = "" if "setup" in OUR_MISSIONS(view).get(id, ()) else mission.markers
        return replace(
            mission, title=it.name, briefing=it.summary, markers=markers, rules=tuple(rules)
        )

    return {id: made(id, each) for id, each in scenarios(view).items()}


def pool(view: View, players: int) -> list[Mission]:
    fitting = (id for id, it in scenarios(view).items() if it.in_pool and players in it.sides)
    return [missions(view)[id] for id in fitting]
