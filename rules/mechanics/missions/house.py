"""The house missions: those of a battle that is given none, by its kind or its place."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import RuleData
from forlorn.campaign.view import View, common_for
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import HOUSE_MISSION
from forlorn.rules.mechanics.companion.hooks import GROUND_SCRIPTS, SCRIPTS
from forlorn.rules.mechanics.companion.script import ScoringLine, Script
from forlorn.rules.mechanics.display.diagram import DIAGRAMS, Diagrams
from forlorn.rules.mechanics.missions.hooks import MISSIONS_IN_USE
from forlorn.rules.mechanics.missions.scenario import Rule, Scenario, Shelf, as_played, shelve
from forlorn.rules.mechanics.missions.wording import marker_note, notes, scoring_words

_WORDS: Final = ("setup", "objectives", "scoring", "markers", "rules", "diagrams")
_LENGTH: Final = ("rounds", "goes_on", "open_ended")


class HouseMission(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    diagram: str
    deployment: str
    objectives: str
    rounds: int = 0
    scoring: tuple[ScoringLine, ...] = ()

    def scenario(self, drawn: Diagrams) -> Scenario:
        return Scenario(
            name=self.name,
            rounds=self.rounds or 1,
            setup=(Rule("Deployment", self.deployment),),
            objectives=(Rule("Objectives", self.objectives),),
            scoring=self.scoring,
            diagrams={2: drawn.named[self.diagram]},
        )


HOUSE: Final = Data("house_missions", dict[str, HouseMission])

module = Module(data=[HOUSE])


def shelve_house(module: Module, title: str, *ids: str) -> None:
    """Lets a club change the ones that this module gives to battles."""

    def shelf() -> Shelf:
        book = HOUSE.shipped()
        keys = _WORDS + _LENGTH * bool(book[ids[0]].rounds)
        return Shelf(title, {id: book[id].scenario(DIAGRAMS.shipped()) for id in ids}, keys)

    shelve(module, shelf)


@common_for(RuleData)
def house_mission(view: View, id: str) -> Scenario:
    return as_played(view, id, HOUSE(view)[id].scenario(DIAGRAMS(view)))


@common_for(RuleData)
def house_notes(view: View, id: str) -> Sequence[Note]:
    return tuple(_notes(view, id))


def _notes(view: View, id: str) -> Iterator[Note]:
    mission = house_mission(view, id)
    yield from (*notes(mission.setup), *marker_note(mission))
    if HOUSE(view)[id].rounds:
        yield Note("Length", mission.length.in_words)
    yield from notes(mission.objectives)
    if mission.scoring:
        yield Note("Victory", f"{scoring_words(mission)} Most VP wins, and a tie is a draw.")
    yield from notes(mission.rules)


@module.adds(GROUND_SCRIPTS)
def _script(view: View, battle: Battle) -> Iterator[Script]:
    """Where the game has a length of its own, it makes the script too."""
    for id, _ in HOUSE_MISSION(view, battle)[:1]:
        if (script := _house_script(view, id)) and not SCRIPTS(view, battle):
            yield script


@common_for(RuleData)
def _house_script(view: View, id: str) -> Script | None:
    it = house_mission(view, id)
    if not (it.scoring and HOUSE(view)[id].rounds):
        return None
    return Script(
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
