"""The organiser's corrections to pieces and ground, and what becomes of a leaver's army."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Place, Select, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.annihilation import annihilate, withdraw_army
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    LandingCraft,
    Strength,
    kind_of,
    put_in,
    whose,
)
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.corrections.hooks import JOIN_NOTES, LAPSES, LEFT, Lapse
from forlorn.rules.mechanics.fighting.retreats import FallBack
from forlorn.rules.mechanics.movement.attacks import ChooseMission, NameAttacker, NameDefender
from forlorn.rules.mechanics.movement.hooks import GUARDED
from forlorn.rules.mechanics.scouting.exploration import Survey, survey_note
from forlorn.rules.mechanics.territory.control import explaining

_NO_HAZARD = "none"

module = Module()


@module.on(LEFT)
def _take_the_army_off(tx: Transaction, player: str) -> None:
    if tx.get(Player, player).gone == "neutral":
        withdraw_army(tx, player)


@module.adds(LAPSES)
def _moved_away(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    moved = {each.id: each for each in changed if isinstance(each, Detachment)}
    if isinstance(step, FallBack) and (force := moved.get(step.detachment)):
        yield Lapse(step.actor, f"The {whose(view, force)} was moved, so it need not fall back.")
    elif isinstance(step, NameDefender | ChooseMission):
        attacker = view.get(Detachment, step.attacking).owner
        defending = step.defending if isinstance(step, ChooseMission) else ""
        defender = view.get(Detachment, defending).owner if defending else step.actor
        for id in (step.attacking, defending):
            if (force := moved.get(id)) and force.territory != step.territory:
                place = view.map.labelled(step.territory)
                why = f"The {whose(view, force)} is not at {place}, so cannot fight there."
                yield Lapse(force.owner, why, NameAttacker(attacker, step.territory, defender))


@module.adds(JOIN_NOTES)
def _joining(view: View) -> Iterator[Note]:
    text = "With no territory by then, they first land on the rim."
    yield Note("They deploy in their first Supply", text, icon="tank")


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished and view.all(Detachment):
        yield from (SetPosition(ORGANISER), SetGround(ORGANISER))


def _open_ground(view: View) -> Place:
    guarded = GUARDED(view)
    return Place(
        key="territory",
        label="Territory",
        legal=[each for each in view.map.territories if each not in guarded],
        why_not=explaining(view, lambda _: "Guarded: only an assault goes there."),
    )


class SetPosition(Correction, frozen=True, tag="detachments.set_position"):
    noun = "A piece’s position"

    def form(self, view: View) -> Form:
        forces = view.all(Detachment)
        pieces = [
            *(Choice(d.id, whose(view, d), icon=kind_of(view, d).icon) for d in forces),
            *(
                Choice(craft.id, f"Landing craft of {view.name(craft.id)}", icon="airplane")
                for craft in view.all(LandingCraft)
            ),
        ]

        where = {each.id: each.territory or None for each in forces}
        where |= {craft.id: craft.territory for craft in view.all(LandingCraft)}

        def fault(answer: Answer) -> str:
            craft = view.find(LandingCraft, answer["piece"])
            return "A landing craft stays on the map." if craft and answer["remove"] else ""

        return Form(
            title="Correct a piece’s position",
            text="An annihilated detachment comes back whole. No claim or battle follows now.",
            fields=[
                Select(key="piece", label="Piece", choices=pieces),
                Toggle(key="remove", label="Take it off the map, as annihilated"),
                _open_ground(view).but(when=("remove", [False]), follows=("piece", where)),
            ],
            fault=fault,
        )

    def effect(self, view: View, answer: Answer) -> str:
        detachment, where = view.find(Detachment, answer["piece"]), answer.get("territory")
        name = whose(view, detachment) if detachment else f"craft of {view.name(answer['piece'])}"
        return f"The {name} is {f'at {view.map.labelled(where)}' if where else 'off the map'}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        detachment = tx.find(Detachment, answer["piece"])
        if detachment is None:
            tx.update(tx.get(LandingCraft, answer["piece"]), territory=answer["territory"])
        elif not answer["remove"]:
            if detachment.annihilated:
                tx.put(tx.get(Strength, detachment.id).renewed())
            tx.update(put_in(tx, detachment, answer["territory"]), came_from="", arrival=(0, 0))
        elif not detachment.annihilated:
            annihilate(tx, detachment, "the organiser took it off the map")


class SetGround(Correction, frozen=True, tag="detachments.set_ground"):
    noun = "A resource or hazard"

    def form(self, view: View) -> Form:
        rows = {
            row.effect: row.text.partition(":")[0] for row in DETACHMENT_RULES(view).hazards.rows
        }
        hazards = [Choice(_NO_HAZARD, "None"), *(Choice(*row) for row in rows.items())]
        return Form(
            title="Correct a resource or hazard",
            text="The territory counts as explored, and everyone learns what is there.",
            fields=[
                _open_ground(view),
                Select(key="hazard", label="Hazard", choices=hazards, default=_NO_HAZARD),
                Number(
                    key="resource",
                    label="Resource",
                    unit="RP",
                    high=9,
                    when=("hazard", [_NO_HAZARD]),
                ),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        found = survey_note(view, _survey(answer))
        there = f"{found.title}: {found.text}" if found else "It has no resource and no hazard."
        return f"{view.map.labelled(answer['territory'])} is explored. {there}"

    def apply(self, tx: Transaction, answer: Answer) -> None:
        tx.put(_survey(answer))


def _survey(answer: Answer) -> Survey:
    hazard = "" if answer["hazard"] == _NO_HAZARD else answer["hazard"]
    resource = answer.get("resource", 0)
    return Survey(id=answer["territory"], audience=EVERYONE, resource=resource, hazard=hazard)
