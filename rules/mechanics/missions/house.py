"""The house missions: those of a battle that is given none, by its kind or its place."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import HOUSE_MISSION
from forlorn.rules.mechanics.companion.hooks import GROUND_SCRIPTS, SCRIPTS
from forlorn.rules.mechanics.companion.script import Script
from forlorn.rules.mechanics.display.diagram import DIAGRAMS, Diagrams
from forlorn.rules.mechanics.missions.hooks import MISSIONS_IN_USE
from forlorn.rules.mechanics.missions.scenario import Rule, Scenario, Shelf, as_played, shelve
from forlorn.rules.mechanics.missions.wording import notes, scoring_notes

_WORDS: Final = ("setup", "objectives", "scoring", "markers", "rules", "diagrams")
_LENGTH: Final = ("rounds", "goes_on", "open_ended")

module = Module()


def _usual(book: Diagrams, id: str) -> Scenario:
    it = book.house[id]
    return Scenario(
        name=it.name,
        rounds=it.rounds or 1,
        setup=(Rule("Deployment", it.deployment),),
        objectives=(Rule("Victory", it.victory),),
        diagrams={2: book.named[it.diagram]},
    )


def shelve_house(module: Module, title: str, *ids: str) -> None:
    """Lets a club change the ones that this module gives to battles."""

    def shelf() -> Shelf:
        book = DIAGRAMS.shipped()
        keys = _WORDS + _LENGTH * bool(book.house[ids[0]].rounds)
        return Shelf(title, {id: _usual(book, id) for id in ids}, keys)

    shelve(module, shelf)


def house_mission(view: View, id: str) -> Scenario:
    return as_played(view, id, _usual(DIAGRAMS(view), id))


def house_notes(view: View, id: str) -> Iterator[Note]:
    mission = house_mission(view, id)
    yield from notes(mission.setup)
    if DIAGRAMS(view).house[id].rounds:
        yield Note("Length", mission.length.in_words)
    yield from (*notes(mission.objectives), *scoring_notes(mission), *notes(mission.rules))


@module.adds(GROUND_SCRIPTS)
def _script(view: View, battle: Battle) -> Iterator[Script]:
    """Once a club has said how one scores, the companion can count it."""
    for id, _ in HOUSE_MISSION(view, battle)[:1]:
        it = house_mission(view, id)
        if it.scoring and DIAGRAMS(view).house[id].rounds and not SCRIPTS(view, battle):
            yield Script(
                title=it.name,
                length=it.length,
                diagram=it.diagram(2),
                deployment=notes(it.setup),
                reminders=notes((*it.objectives, *it.rules)),
                scoring=it.scoring,
                markers=it.markers,
            )


@module.adds(MISSIONS_IN_USE)
def _in_use(view: View) -> Iterator[tuple[str, str]]:
    for battle in view.all(Battle):
        yield from ((battle.id, id) for id, _ in HOUSE_MISSION(view, battle)[:1])
