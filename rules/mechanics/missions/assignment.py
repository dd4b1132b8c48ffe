"""Giving a battle a mission from the pack, in any rule set."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.mechanics.battles.hooks import BATTLES_OPENED
from forlorn.rules.mechanics.companion.hooks import SCRIPTS
from forlorn.rules.mechanics.companion.keeping import in_progress, set_aside
from forlorn.rules.mechanics.display.diagram import DIAGRAMS
from forlorn.rules.mechanics.display.hooks import BATTLE_FACTS
from forlorn.rules.mechanics.missions.hooks import MISSION_GIVEN
from forlorn.rules.mechanics.missions.pack import PACK, Mission

TOPIC: Final = "Choosing a mission"
ROLL, NO_MISSION = "roll", "none"
_GROUP: Final = 6  # missions to each face of the D3


module = Module(data=[PACK, DIAGRAMS])


class Assignment(SideRecord, frozen=True, kw_only=True, tag="mission_assignment"):
    mission: int


def mission_of(view: View, battle: Battle) -> Mission | None:
    assignment = view.find(Assignment, battle.id)
    return PACK(view).mission(assignment.mission) if assignment else None


def roll_mission(tx: Transaction, battle: Battle) -> int:
    purpose, missions = f"Mission for battle {battle.number}", PACK(tx).missions
    groups = [(str(n + 1), f"missions {n * _GROUP + 1}–{(n + 1) * _GROUP}") for n in range(3)]
    group = tx.roll(
        EVERYONE, "D3", f"{purpose}: the group", by=ORGANISER, subject=battle.id, key=groups
    )
    before = (group - 1) * _GROUP
    names = [(str(n), each.name) for n, each in enumerate(missions[before:][:_GROUP], 1)]
    return before + tx.roll(EVERYONE, "D6", purpose, by=ORGANISER, subject=battle.id, key=names)


def give_mission(tx: Transaction, battle: Battle, number: int) -> None:
    tx.put(Assignment(id=battle.id, audience=EVERYONE, mission=number))
    mission = PACK(tx).mission(number)
    needs = f" Each army must have {mission.needs}." if mission.needs else ""
    text = f"Battle {battle.number}, {fixture(tx, battle)}, is {mission.title}.{needs}"
    tx.log(EVERYONE, text, territory=battle.territory)
    MISSION_GIVEN(tx, battle)


def fixture(view: View, battle: Battle) -> str:
    return " against ".join(view.name(side) for side in battle.sides)


def mission_field(view: View, *more: Choice) -> Select:
    roll = Choice(ROLL, "Roll for it", icon="dice-multiple")
    choices = [roll, *PACK(view).choices(), *more]
    return Select(key="mission", label="Mission", choices=choices, default=ROLL)


def foretaste(view: View, chosen: str) -> Iterator[Note]:
    """What an answer to `mission_field` would mean."""
    if chosen == ROLL:
        yield Note("A D3 picks a group of six, and a D6 the mission", icon="dice-multiple")
    elif chosen == NO_MISSION:
        yield Note("The players agree on a mission of their own", icon="handshake-outline")
    else:
        mission = PACK(view).mission(int(chosen))
        yield Note(mission.name, mission.summary, icon="target")
        yield Note(mission.armies, icon="account-group")
        yield Note(mission.length.in_words.rstrip("."), icon="timer-sand")


def _as_chosen(view: View, battle: Battle) -> str:
    mission = mission_of(view, battle)
    return str(mission.number) if mission else NO_MISSION


def apply_choice(tx: Transaction, battle: Battle, chosen: str) -> None:
    if chosen == ROLL:
        chosen = str(roll_mission(tx, battle))
    if chosen != _as_chosen(tx, battle):
        set_aside(tx, battle, "had its mission changed")
    if chosen != NO_MISSION:
        give_mission(tx, battle, int(chosen))
    elif assignment := tx.find(Assignment, battle.id):
        tx.delete(assignment)
        text = f"Battle {battle.number} no longer has a mission from the pack."
        tx.log(EVERYONE, text, territory=battle.territory)
        MISSION_GIVEN(tx, battle)


@module.on(BATTLES_OPENED)
def _offer_missions(tx: Transaction) -> None:
    # One question serves every battle, including any that is arranged later in the phase.
    tx.offer(GiveMission(ORGANISER), optional=True)


class GiveMission(Question, frozen=True, tag="missions.give"):
    def ask(self, view: View) -> Form | None:
        # A battle whose own rules give it a mission keeps that one.
        battles = [b for b in open_battles(view) if mission_of(view, b) or not SCRIPTS(view, b)]
        if not battles:
            return None

        def preview(answer: Answer) -> Iterator[Note]:
            yield from foretaste(view, answer["mission"])
            battle = view.get(Battle, answer["battle"])
            if answer["mission"] == _as_chosen(view, battle):
                return
            if former := mission_of(view, battle):
                yield Note(f"In place of {former.name}", icon="swap-horizontal")
            if so_far := in_progress(view, battle):
                yield Note("The companion’s score is set aside", f"It has {so_far}.", tone="bad")

        def begun(battle: Battle) -> bool:
            return bool(battle.result or in_progress(view, battle))

        without = [battle for battle in battles if not mission_of(view, battle)]
        usual = min([*without, *battles], key=begun)
        choices = [Choice(b.id, f"{b.number}. {fixture(view, b)}") for b in battles]
        return Form(
            title="Give a battle a mission" if without else "Change a mission",
            topic=TOPIC,
            fields=[
                mission_field(view, Choice(NO_MISSION, "None from the pack")),
                Select(key="battle", label="Battle", choices=choices, default=usual.id),
            ],
            suggested={"mission": _as_chosen(view, usual)} if begun(usual) else {},
            confirm="Set the mission",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        apply_choice(tx, tx.get(Battle, answer["battle"]), answer["mission"])
        tx.offer(self, optional=True)


@module.adds(BATTLE_FACTS)
def _missions(view: View) -> Iterator[tuple[str, str, str]]:
    for each in (*view.filed(Assignment), *view.all(Assignment)):
        yield each.id, "mission", PACK(view).mission(each.mission).name
