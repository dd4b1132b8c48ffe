"""The club's own words, for whatever is not enforced."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Choice, Form
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.schema.effects import Remind
from forlorn.rules.custom.sentences.amounts import rolled
from forlorn.rules.custom.sentences.effects import does
from forlorn.rules.custom.sentences.scene import (
    Scene,
    defined,
    has_state,
    of_kind,
    scene_of,
    standing_on,
    whom,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.display.hooks import BATTLEFIELD
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import give_effect
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.tools.desk.skipping import Skip

_HELD = "While held"

module = Module()


class Reminder(Question, frozen=True, tag="custom.reminder"):
    """It holds the turn until the organiser has seen to it."""

    name: str
    text: str
    player: str
    territory: str

    @property
    def subject(self) -> str:
        return f"{self.name}/{self.player}/{self.territory}"

    def ask(self, view: View) -> Form:
        where = self.territory and view.map.called(self.territory)
        about = Note(view.name(self.player), where, player=self.player)
        return Form(
            title=self.name,
            text=self.text,
            about=[about],
            territory=self.territory,
            confirm="Done",
            acts=[
                Choice(act.id, f"Correct {act.listing(view).title.lower()}…")
                for act in ACTS(view)
                if isinstance(act, Correction) and not isinstance(act, Skip)
            ],
        )


@does(Remind)
def _remind(tx: Transaction, effect: Remind, scene: Scene, name: str) -> None:
    words = effect.text
    if effect.amount is not None:
        words = f"{words.rstrip('.: ')}: {rolled(tx, effect.amount, scene, name):,}."
    if effect.to == "next_battle":
        _put_on_sheet(tx, scene, Edge(key=name, title=name, text=words, tone="plain"))
    elif effect.to == "organiser":
        tx.then(Reminder(ORGANISER, name, words, scene.you, scene.here))
    readers = whom(tx, effect.to if effect.to in ("opponent", "everyone") else "you", scene)
    about = scene.opponent if effect.to == "opponent" else scene.you
    if about:
        where = f" at {tx.map.called(scene.here)}" if scene.here else ""
        text = f"{name}, for {tx.name(about)}{where}: {words}"
        tx.log(EVERYONE, text, player=about, news_for=tuple(readers), territory=scene.here)


def _put_on_sheet(tx: Transaction, scene: Scene, edge: Edge) -> None:
    """A battle that has just been arranged is the next, though it has taken its edges already."""
    battle = tx.find(Battle, scene.battle)
    if battle and not battle.result and scene.you in battle.sides:
        tx.update(
            battle, edges=battle.edges | {scene.you: (*battle.edges.get(scene.you, ()), edge)}
        )
    else:
        give_effect(tx, scene.you, edge)


@module.adds(EDGES)
def _held(view: View, player: str) -> Iterator[Edge]:
    definition = defined(view)
    for id, each in definition.features.items():
        travels = each.reminder and each.reminder_for == "holder"
        if travels and (held := len(of_kind(view, id).intersection(flags_of(view, player)))):
            title = f"{each.name} × {held}" if held > 1 else each.name
            yield Edge(key=id, title=title, text=each.reminder, icon=each.icon, expires=_HELD)
    for id, state in definition.states.items():
        public = state.on == "player" and not state.secret  # a rival reads the battle's sheet too
        if state.reminder and public and has_state(view, id, player):
            yield Edge(key=id, title=state.name, text=state.reminder, icon=state.icon, tone="plain")


@module.adds(BATTLEFIELD)
def _of_the_ground(view: View, territory: str) -> Iterator[Note]:
    definition = defined(view)
    for each in (definition.features[id] for id in standing_on(view, territory)):
        if each.reminder and each.reminder_for == "here":
            yield Note(each.name, each.reminder, icon=each.icon)
    yield from _of_states(view, "territory", territory)


@module.adds(FIELDED)
def _of_the_army(view: View, battle: Battle, player: str) -> Iterator[Note]:
    return _of_states(view, "army", scene_of(battle, player, view).army)


def _of_states(view: View, on: str, subject: str) -> Iterator[Note]:
    for id, state in defined(view).states.items():
        if state.reminder and state.on == on and has_state(view, id, subject):
            yield Note(state.name, state.reminder, icon=state.icon)


BLOCK = Assembly(modules=(module,))
