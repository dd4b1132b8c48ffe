"""Supply by unit: models and destroyed units are replaced, up to what the roster had."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Field, Grid, GridRow, Number, Toggle
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import is_locked
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    Squad,
    Strength,
    detachments_of,
    field_key,
    force_word,
)
from forlorn.rules.mechanics.economy.hooks import PURCHASES, SUPPLIED, SUPPLY_FAULTS, SUPPLY_FIELDS
from forlorn.rules.mechanics.economy.supply import out_of_supply

ALL = "replace_all"
_GROUP = "Reinforcements"

module = Module()


def depleted(view: View, player: str) -> Iterator[tuple[Detachment, list[Squad]]]:
    for detachment in detachments_of(view, player):
        short = [squad for squad in view.get(Strength, detachment.id).units if squad.missing]
        if short and detachment.territory and not is_locked(view, detachment):
            yield detachment, short


def price(squad: Squad, models: int) -> int:
    """In points."""
    return Squad(squad.unit, squad.models + models).points - squad.points


def _row(squad: Squad) -> GridRow:
    state = f"{squad.models} of {squad.unit.models}" if squad.models else "Destroyed"
    return GridRow(
        id=squad.unit.id,
        label=squad.unit.name,
        detail=f"{state}, {price(squad, squad.missing):,} pts short",
        cells=[Number(key="models", label="Models", high=squad.missing)],
    )


def _total(squads: list[Squad], rows: Mapping[str, Answer]) -> str:
    return f"{sum(price(squad, rows[squad.unit.id]['models']) for squad in squads):,} pts"


@module.adds(SUPPLY_FIELDS)
def _fields(view: View, player: str) -> Iterator[Field]:
    if not (wanting := list(depleted(view, player))):
        return
    points = sum(price(squad, squad.missing) for _, squads in wanting for squad in squads)
    yield Toggle(
        key=ALL,
        label="Replace every loss that is in supply",
        help=f"You are {points:,} pts short in all.",
        group=_GROUP,
    )
    for detachment, squads in wanting:
        yield Grid(
            key=field_key("replace", detachment),
            word=f"replace {force_word(view, detachment)}",
            other_word=f"replace {detachment.name}",
            label=f"{detachment.name} at {view.map.labelled(detachment.territory)}",
            group=_GROUP,
            when=(ALL, [False]),
            rows=[_row(squad) for squad in squads],
            total=partial(_total, squads),
        )


def _ordered(view: View, player: str, answer: Answer) -> list[tuple[Detachment, Squad, int]]:
    orders = []
    for detachment, squads in depleted(view, player):
        if not answer[ALL]:
            rows = answer[field_key("replace", detachment)]
            orders += [(detachment, squad, rows[squad.unit.id]["models"]) for squad in squads]
        elif not out_of_supply(view, answer["craft"], detachment):
            orders += [(detachment, squad, squad.missing) for squad in squads]
    return [order for order in orders if order[2]]


@module.adds(SUPPLY_FAULTS)
def _faults(view: View, player: str, answer: Answer) -> Iterator[str]:
    for detachment, _, _ in _ordered(view, player, answer):
        if fault := out_of_supply(view, answer["craft"], detachment):
            yield fault


@module.adds(PURCHASES)
def _purchases(view: View, player: str, answer: Answer) -> Iterator[tuple[int, str]]:
    if ordered := _ordered(view, player, answer):
        points = sum(price(squad, models) for _, squad, models in ordered)
        items = ", ".join(f"{squad.unit.name} +{n}" for _, squad, n in ordered)
        yield DETACHMENT_RULES(view).cost(points), f"{items} ({points:,} pts)"


@module.on(SUPPLIED)
def _deliver(tx: Transaction, player: str, answer: Answer) -> None:
    for detachment, squad, models in _ordered(tx, player, answer):
        strength, fuller = (
            tx.get(Strength, detachment.id),
            replace(squad, models=squad.models + models),
        )
        tx.put(strength.of(fuller if each == squad else each for each in strength.units))
