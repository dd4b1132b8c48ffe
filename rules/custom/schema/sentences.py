"""The three kinds of sentence, and the one list of their parts."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, field

from forlorn.rules.custom.schema.conditions import AnyCondition, Condition, Conditions
from forlorn.rules.custom.schema.counts import Amount, AnyCount, Count
from forlorn.rules.custom.schema.effects import AnyEffect, Effect, Effects
from forlorn.rules.custom.schema.fields import (
    Block,
    Called,
    Described,
    FigureId,
    KindId,
    Seasons,
    about,
    naming,
)

COUNTS: Final[dict[str, type[Count]]] = {p.__struct_config__.tag: p for p in get_args(AnyCount)}
CONDITIONS: Final[dict[str, type[Condition]]] = {
    part.__struct_config__.tag: part for part in get_args(AnyCondition)
}
EFFECTS: Final[dict[str, type[Effect]]] = {p.__struct_config__.tag: p for p in get_args(AnyEffect)}

Of = Annotated[
    str, Meta(max_length=40), about("Of", "Narrows it to one phase, currency, building or such.")
]
ForEach = Annotated[
    KindId, about("For each", "Once for each territory of this kind that you hold, as “here”.")
]


class Rule(Block, frozen=True, kw_only=True):
    """When something happens, if some things are true, then do these."""

    name: Called
    when: Annotated[str, naming("moment"), about("When", "The moment that sets it off.")]
    of: Of = ""
    for_each: ForEach = ""
    seasons: Seasons = ()
    only_if: Conditions = field(default=(), name="if")
    then: Effects
    limit: Annotated[
        Literal["no_limit", "once_each", "once_each_a_turn", "once_in_all", "once_in_all_a_turn"],
        about("Limit", "For each player, or in all: then it acts for the first to set it off."),
    ] = "no_limit"


class Modifier(Block, frozen=True, kw_only=True):
    """While some things are true, add an amount to a figure. They add up in any order."""

    name: Called
    add: Annotated[Amount, about("Add", "It may be negative, and rolls no dice.")]
    to: Annotated[FigureId, about("To", "One of Forlorn's figures, or one of your own.")]
    of: Of = ""
    for_each: ForEach = ""
    seasons: Seasons = ()
    only_if: Conditions = field(default=(), name="while")


class Ban(Block, frozen=True, kw_only=True):
    """While some things are true, a player cannot do something."""

    name: Called
    cannot: Annotated[str, naming("deed"), about("Cannot", "What is forbidden.")]
    of: Of = ""
    seasons: Seasons = ()
    only_if: Conditions = field(default=(), name="while")


class OwnFigure(Block, frozen=True, kw_only=True):
    """An amount with a name, such as the size of an empire, to use in other sentences."""

    name: Called
    text: Described = ""
    amount: Annotated[Amount, about("Amount", "Before any modifier. It rolls no dice.")] = 0
    shown: Annotated[bool, about("In the standings", "Whether it has a column there.")] = False
