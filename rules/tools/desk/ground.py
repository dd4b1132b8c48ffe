"""Flags and features: correcting them, a joiner's first flags and a leaver's last."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.asking import line_of
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choice, Form, Select
from forlorn.campaign.records import DEFINITION, EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.challenges.spoils import PlaceWonFlag, TakeFlag, is_overtaken
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.corrections.hooks import JOIN_NOTES, JOINED, LAPSES, LEFT, Lapse
from forlorn.rules.mechanics.expansion import expanding
from forlorn.rules.mechanics.expansion.draft import FIRST_FLAGS, Draft, DraftFlag
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import (
    Disruption,
    Flag,
    empty_ground,
    features,
    flags_of,
    owner,
    set_features,
    territory_field,
)
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.turns.attendance import Absence, TakeAttendance
from forlorn.rules.mechanics.words import count, listed
from forlorn.rules.tools.desk.leaving import NEUTRAL

NO_OWNER: Final = "nobody"
MOST_FEATURES: Final = 3
_NONE: Final = "none"

module = Module()


class SetOwner(Correction, frozen=True, tag="desk.owner"):
    noun = "A territory’s owner"

    def form(self, view: View) -> Form:
        owners = [Choice(p.id, p.name, player=p.id) for p in view.players if p.gone != NEUTRAL]
        nobody = Choice(NO_OWNER, "Nobody", icon="flag-outline")
        held = {each: owner(view, each) or NO_OWNER for each in view.map.territories}
        return Form(
            title="Correct an owner",
            text="Only the owner changes: nothing is rolled, and nobody retreats.",
            fields=[
                territory_field(view),
                Select(
                    key="owner",
                    label="Its owner",
                    choices=[*owners, nobody],
                    follows=("territory", held),
                ),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        was, now = owner(view, answer["territory"]), answer["owner"]
        before = f"was held by {view.name(was)}" if was else "was unclaimed"
        after = "is now unclaimed" if now == NO_OWNER else f"now belongs to {view.name(now)}"
        return f"{view.map.labelled(answer['territory'])} {before}, and {after}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        territory, player = answer["territory"], answer["owner"]
        if player not in (NO_OWNER, owner(tx, territory)):
            tx.put(Flag(id=territory, audience=EVERYONE, owner=player, since=tx.turn))
        elif player == NO_OWNER:
            tx.discard(Flag, territory)


class SetFeatures(Correction, frozen=True, tag="desk.features"):
    noun = "A territory’s features"

    def form(self, view: View) -> Form:
        kinds = [Choice(id, each.name) for id, each in FEATURE_RULES(view).in_play.items()]
        choices = [Choice(_NONE, "None"), *kinds]
        states = [
            Choice(_NONE, "Leave it as it is"),
            Choice("start", "Disrupt it", worded(view, "Until next turn’s battles are over")),
            Choice("end", "End its disruption"),
        ]

        def fault(answer: Answer) -> str:
            territory, there = answer["territory"], features(view, answer["territory"])
            if answer["remove"] not in (_NONE, *there):
                return (
                    f"Remove a feature: {view.map.labelled(territory)} has {_named(view, there)}."
                )
            if answer["add"] in there:
                return f"Add a feature: {view.map.labelled(territory)} has that already."
            if len(self._features(view, answer)) > max(MOST_FEATURES, len(there)):
                return worded(view, f"Add a feature: a territory has at most {MOST_FEATURES}.")
            return ""

        return Form(
            title="Correct the features",
            fields=[
                territory_field(view),
                Select(key="add", label="Add a feature", choices=choices, default=_NONE),
                Select(key="remove", label="Remove a feature", choices=choices, default=_NONE),
                Select(key="disruption", label="Disruption", choices=states, default=_NONE),
            ],
            fault=fault,
        )

    def effect(self, view: View, answer: Answer) -> str:
        state = {"start": ", and is disrupted", "end": ", and is not disrupted"}
        named = _named(view, self._features(view, answer))
        place = view.map.labelled(answer["territory"])
        return f"{place} now has {named}{state.get(answer['disruption'], '')}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        territory = answer["territory"]
        set_features(tx, territory, self._features(tx, answer))
        if answer["disruption"] == "start":
            tx.put(Disruption(id=territory, audience=EVERYONE, until=tx.turn + 1))
        elif answer["disruption"] == "end":
            tx.discard(Disruption, territory)

    def _features(self, view: View, answer: Answer) -> list[str]:
        ids = (*features(view, answer["territory"]), answer["add"])
        return [id for id in ids if id not in (_NONE, answer["remove"])]


def _named(view: View, ids: Iterable[str]) -> str:
    return listed(FEATURE_RULES(view).features[id].name.lower() for id in ids) or "no feature"


@module.adds(LAPSES)
def _spoils(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    if not isinstance(step, TakeFlag | PlaceWonFlag):
        return
    battle, name = view.get(Battle, step.battle), view.name(step.actor)
    if is_overtaken(view, battle):
        place = view.map.labelled(battle.territory)
        why = f"{place} has changed hands, so the win gives {name} only its VP."
        yield Lapse(step.actor, why)
    elif isinstance(step, TakeFlag) and not step.ask(view).legal:
        why = f"No flag is left for {name} to take, so they may place one."
        yield Lapse(step.actor, why, PlaceWonFlag(step.actor, battle.id))


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished:
        if view.all(Flag):
            yield SetOwner(ORGANISER)
        if view.rules.map_needs.model or DEFINITION in view.rules.kept:
            yield SetFeatures(ORGANISER)


def _missed_the_draft(view: View) -> bool:
    to_come = any(isinstance(step, Draft) for step in line_of(view))
    return expanding.module in view.rules.modules and not to_come


def _missed_attendance(view: View) -> bool:
    return view.turn > 0 and not any(isinstance(step, TakeAttendance) for step in line_of(view))


@module.adds(JOIN_NOTES)
def _first_flags(view: View) -> Iterator[Note]:
    if not _missed_the_draft(view):
        return
    due = int(FIRST_FLAGS(view))
    flags = min(due, len(empty_ground(view, "")))
    short = "The map has no more room. A correction can give them ground that is held."
    text = short if flags < due else "At once, by the rules of the draft."
    yield Note(f"They place {count(flags, 'flag')}", text, icon="flag")
    if _missed_attendance(view):
        yield Note(
            worded(view, "They play from next turn"),
            "Until then nobody may attack them.",
            icon="shield",
        )


@module.on(JOINED)
def _land(tx: Transaction, player: str, answer: Answer) -> None:
    if _missed_the_draft(tx):
        tx.then(*(DraftFlag(player, number) for number in range(1, int(FIRST_FLAGS(tx)) + 1)))
        if _missed_attendance(tx):
            tx.put(Absence(id=player, audience=EVERYONE))


@module.on(LEFT)
def _strike_the_flags(tx: Transaction, player: str) -> None:
    if tx.get(Player, player).gone == NEUTRAL:
        for territory in flags_of(tx, player):
            tx.delete(tx.get(Flag, territory))
