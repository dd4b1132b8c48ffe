"""Unknown ground. Nothing is there until it is rolled for, so there is nothing to give away."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER, Record, RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.map.terrain import UNKNOWN, terrain_of
from forlorn.rules.custom.blocks.armies.army import army_rules
from forlorn.rules.custom.blocks.maps import drawn_ground
from forlorn.rules.custom.schema.effects import RollOn
from forlorn.rules.custom.sentences.effects import fire, perform
from forlorn.rules.custom.sentences.scene import Scene, defined, said, where
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import MARKS, PROSPECTS, TERRAIN, TERRITORY_NOTES
from forlorn.rules.mechanics.territory.control import Site, features, owner, owners, territory_field
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.turns.hooks import TURN_BEGAN

UNEXPLORED = Symbol("Unexplored", "help")

module = Module()


class Explored(Record, frozen=True, kw_only=True, tag="custom.explored"):
    """Its id is the territory."""


@common(Site, RuleData)
def impassable(view: View) -> set[str]:
    return where(view, {id for id, tile in defined(view).tiles.items() if not tile.move_cost})


def is_unexplored(view: View, territory: str) -> bool:
    return bool(
        army_rules(view).explore
        and not (owner(view, territory) or view.find(Explored, territory))
        and territory not in impassable(view)
    )


def explore(tx: Transaction, scene: Scene) -> None:
    tx.put(Explored(id=scene.here, audience=EVERYONE))
    text = f"{tx.name(scene.you)} explored {tx.map.called(scene.here)}."
    tx.log(EVERYONE, text, player=scene.you, territory=scene.here)
    perform(tx, (RollOn(table=army_rules(tx).explore),), scene, "Exploration")
    fire(tx, "territory_explored", scene)


@module.on(TURN_BEGAN)
def _know_held_ground(tx: Transaction) -> None:
    """So that ground which was dealt out stays known if it falls empty."""
    for territory in owners(tx) if army_rules(tx).explore else ():
        if not tx.find(Explored, territory):
            tx.put(Explored(id=territory, audience=EVERYONE))


@module.on(FLAG_RAISED)
def _explore_what_is_claimed(tx: Transaction, player: str, territory: str, former: str) -> None:
    if army_rules(tx).explore and tx.turn and not (former or tx.find(Explored, territory)):
        explore(tx, Scene(player, here=territory))


@module.adds(MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    return ((each, UNEXPLORED) for each in view.map.territories if is_unexplored(view, each))


@module.adds(TERRAIN)
def _terrain(view: View) -> Iterator[tuple[str, str]]:
    definition = defined(view)
    for territory, mapped in terrain_of(view.map).items():
        if is_unexplored(view, territory):
            yield territory, UNKNOWN
        elif (ground := drawn_ground(definition, features(view, territory))) not in ("", mapped):
            yield territory, ground


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    if is_unexplored(view, territory):
        table = defined(view).tables[army_rules(view).explore]
        text = f"Whoever first enters it finds out what is there, from the table {table.name}."
        yield Note(UNEXPLORED.label, text, label="State", icon="help-circle-outline")


class SetExplored(Correction, frozen=True, tag="custom.set_explored"):
    noun = "Explored ground"

    def form(self, view: View) -> Form:
        return Form(
            title="Correct what has been explored",
            text=said(view, "A <territory> that somebody holds always counts as explored."),
            fields=[
                territory_field(view),
                Toggle(key="explored", label="Explored", default=True),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        place = view.map.called(answer["territory"])
        return f"{place} is {'' if answer['explored'] else 'un'}explored."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        if answer["explored"]:
            tx.put(Explored(id=answer["territory"], audience=EVERYONE))
        else:
            tx.discard(Explored, answer["territory"])


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if army_rules(view).explore and not view.clock.finished:
        yield SetExplored(ORGANISER)
