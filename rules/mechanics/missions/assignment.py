"""Giving a battle a mission from the pool, in any rule set."""

from collections.abc import Iterator, Sequence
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
from forlorn.rules.mechanics.missions.hooks import MISSION_GIVEN, MISSIONS_IN_USE
from forlorn.rules.mechanics.missions.lots import draw, how_drawn
from forlorn.rules.mechanics.missions.pack import PACK
from forlorn.rules.mechanics.missions.pool import Offered, any_offered, is_the_pack, offered, pool
from forlorn.rules.mechanics.missions.scenario import OUR_MISSIONS

TOPIC: Final = "Choosing a mission"
ROLL, NO_MISSION = "roll", "none"
_GROUP: Final = 6  # missions to each face of the D3


module = Module(data=[PACK, DIAGRAMS, OUR_MISSIONS])


class Assignment(SideRecord, frozen=True, kw_only=True, tag="mission_assignment"):
    mission: int | str  # its number in the pack, or the id of a club's own


def mission_of(view: View, battle: Battle) -> Offered | None:
    assignment = view.find(Assignment, battle.id)
    return offered(view)[str(assignment.mission)] if assignment else None


def roll_mission(tx: Transaction, battle: Battle) -> None:
    """It is left without one if the pool has none for so many players."""
    purpose, missions = f"Mission for battle {battle.number}", pool(tx, len(battle.sides))
    names = [each.name for each in missions]
    if missions:
        rolled = _by_the_book if is_the_pack(tx, missions) else draw
        give_mission(tx, battle, missions[rolled(tx, names, purpose, battle.id)].id)


def _by_the_book(tx: Transaction, names: Sequence[str], purpose: str, subject: str) -> int:
    groups = [(str(n + 1), f"missions {n * _GROUP + 1}–{(n + 1) * _GROUP}") for n in range(3)]
    group = tx.roll(
        EVERYONE, "D3", f"{purpose}: the group", by=ORGANISER, subject=subject, key=groups
    )
    before = (group - 1) * _GROUP
    key = [(str(n), name) for n, name in enumerate(names[before:][:_GROUP], 1)]
    return before + tx.roll(EVERYONE, "D6", purpose, by=ORGANISER, subject=subject, key=key) - 1


def give_mission(tx: Transaction, battle: Battle, id: str) -> None:
    if id != _as_chosen(tx, battle):
        set_aside(tx, battle, "had its mission changed")
    mission = offered(tx)[id]
    tx.put(Assignment(id=battle.id, audience=EVERYONE, mission=int(id) if mission.source else id))
    needs = f" Each army must have {mission.rules.needs}." if mission.rules.needs else ""
    text = f"Battle {battle.number}, {fixture(tx, battle)}, is {mission.title}.{needs}"
    tx.log(EVERYONE, text, territory=battle.territory)
    MISSION_GIVEN(tx, battle)


def fixture(view: View, battle: Battle) -> str:
    return " against ".join(view.name(side) for side in battle.sides)


def _open_to(view: View, battle: Battle) -> list[Offered]:
    """One that has left the pool since it was given may be kept."""
    given = mission_of(view, battle)
    return [*pool(view, len(battle.sides)), *filter(None, [given])]


def mission_field(view: View, battles: Sequence[Battle], *more: Choice) -> Select:
    missions = {each.id: each for battle in battles for each in _open_to(view, battle)}
    choices = [
        Choice(ROLL, "Roll for it", icon="dice-multiple"),
        *(Choice(x.id, x.listing, x.rules.needs and x.armies) for x in missions.values()),
        *more,
    ]
    return Select(key="mission", label="Mission", choices=choices, default=ROLL)


def foretaste(view: View, battle: Battle, chosen: str) -> Iterator[Note]:
    """What an answer to `mission_field` would mean."""
    if chosen == ROLL:
        missions = pool(view, len(battle.sides))
        book = "A D3 picks a group of six, and a D6 the mission"
        how = book if is_the_pack(view, missions) else how_drawn(len(missions))
        yield Note(how, icon="dice-multiple")
    elif chosen == NO_MISSION:
        yield Note("The players agree on a mission of their own", icon="handshake-outline")
    else:
        mission = offered(view)[chosen]
        yield Note(mission.name, mission.rules.summary, icon="target")
        if mission.armies:
            yield Note(mission.armies, icon="account-group")
        yield Note(mission.rules.length.in_words.rstrip("."), icon="timer-sand")


def _as_chosen(view: View, battle: Battle) -> str:
    mission = mission_of(view, battle)
    return mission.id if mission else NO_MISSION


def _misfit(view: View, battle: Battle, chosen: str) -> str:
    fitting, sides = [each.id for each in _open_to(view, battle)], len(battle.sides)
    if chosen in (NO_MISSION, *fitting) or (chosen == ROLL and pool(view, sides)):
        return ""
    return f"Battle {battle.number} needs a mission from the pool that is for {sides} players."


def apply_choice(tx: Transaction, battle: Battle, chosen: str) -> None:
    if chosen == ROLL:
        roll_mission(tx, battle)
    elif chosen != NO_MISSION:
        give_mission(tx, battle, chosen)
    elif assignment := tx.find(Assignment, battle.id):
        set_aside(tx, battle, "had its mission changed")
        tx.delete(assignment)
        text = f"Battle {battle.number} no longer has a mission from the {_source(tx)}."
        tx.log(EVERYONE, text, territory=battle.territory)
        MISSION_GIVEN(tx, battle)


def _source(view: View) -> str:
    return "pack" if is_the_pack(view, pool(view)) else "pool"


@module.on(BATTLES_OPENED)
def _offer_missions(tx: Transaction) -> None:
    # One question serves every battle, including any that is arranged later in the phase.
    if any_offered(tx):
        tx.offer(GiveMission(ORGANISER), optional=True)


class GiveMission(Question, frozen=True, tag="missions.give"):
    def ask(self, view: View) -> Form | None:
        # A battle whose own rules give it a mission keeps that one.
        battles = [b for b in open_battles(view) if mission_of(view, b) or not SCRIPTS(view, b)]
        battles = [each for each in battles if _open_to(view, each)]
        if not battles:
            return None

        def preview(answer: Answer) -> Iterator[Note]:
            battle = view.get(Battle, answer["battle"])
            yield from foretaste(view, battle, answer["mission"])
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
                mission_field(view, battles, Choice(NO_MISSION, f"None from the {_source(view)}")),
                Select(key="battle", label="Battle", choices=choices, default=usual.id),
            ],
            suggested={"mission": _as_chosen(view, usual)} if begun(usual) else {},
            confirm="Set the mission",
            preview=preview,
            fault=lambda given: _misfit(view, view.get(Battle, given["battle"]), given["mission"]),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        apply_choice(tx, tx.get(Battle, answer["battle"]), answer["mission"])
        tx.offer(self, optional=True)


@module.adds(MISSIONS_IN_USE)
def _given(view: View) -> Iterator[tuple[str, str]]:
    return ((x.id, str(x.mission)) for x in (*view.filed(Assignment), *view.all(Assignment)))


@module.adds(BATTLE_FACTS)
def _missions(view: View) -> Iterator[tuple[str, str, str]]:
    return ((battle, "mission", offered(view)[id].name) for battle, id in _given(view))
