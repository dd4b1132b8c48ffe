"""How the league picks each game's mission: at random, in page order or freely."""

from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Form
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.missions.assignment import (
    TOPIC,
    apply_choice,
    fixture,
    foretaste,
    give_mission,
    mission_field,
    mission_of,
    roll_mission,
)
from forlorn.rules.mechanics.missions.hooks import MISSION_GIVEN
from forlorn.rules.mechanics.missions.pool import pool

LEAGUE_GAME: Final = "League game"  # a battle's label until it has a mission

CHOICE = Option(
    "missions",
    "Missions",
    "random",
    {"random": "Rolled for each game", "order": "In page order", "free": "Chosen for each game"},
)
FIRST_MISSION = Option("first_mission", "In page order, begin with mission", 1, low=1, high=18)

module = Module(options=[CHOICE, FIRST_MISSION])


class SetMission(Step, frozen=True, tag="missions.set"):
    battle: str

    def run(self, tx: Transaction) -> None:
        battle = tx.get(Battle, self.battle)
        if CHOICE(tx) == "free":
            tx.then(ChooseMission(ORGANISER, battle.id))
        elif CHOICE(tx) == "random":
            roll_mission(tx, battle)
        else:
            missions, first = pool(tx), int(FIRST_MISSION(tx))
            passed = sum(each.source.number < first for each in missions if each.source)
            give_mission(tx, battle, missions[(passed + tx.turn - 1) % len(missions)].id)


class ChooseMission(Question, frozen=True, tag="missions.choose"):
    battle: str

    def ask(self, view: View) -> Form | None:
        battle = view.find(Battle, self.battle)
        if battle is None:
            return None
        return Form(
            title=f"Mission for battle {battle.number}",
            text=f"{fixture(view, battle)}. It can be changed until the Battles phase closes.",
            topic=TOPIC,
            players=battle.sides,
            fields=[mission_field(view, [battle])],
            confirm="Set the mission",
            preview=lambda answer: foretaste(view, battle, answer["mission"]),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        apply_choice(tx, tx.get(Battle, self.battle), answer["mission"])


@module.on(MISSION_GIVEN)
def _name_the_battle(tx: Transaction, battle: Battle) -> None:
    mission = mission_of(tx, battle)
    tx.update(battle, label=mission.name if mission else LEAGUE_GAME)
