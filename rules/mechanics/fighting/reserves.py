"""Stacking by whole units."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from forlorn.campaign.prompts import (
    Allocation,
    Answer,
    Bin,
    Choice,
    Choose,
    Form,
    Item,
    Select,
    Tally,
)
from forlorn.campaign.prompts.allocation import Placed
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Fielded, Squad, Strength
from forlorn.rules.mechanics.armies.veterans import on_the_table

_BIN = "reserve"


def _key(supporter: str) -> str:
    return f"units_{supporter.rpartition('/')[2]}"


def _picked(strength: Strength, placed: Placed) -> tuple[Squad, ...]:
    return tuple(squad for squad in strength.survivors if squad.unit.id in placed[_BIN])


def _largest_first(strength: Strength) -> Iterator[str]:
    room = strength.allowance
    for squad in sorted(strength.survivors, key=lambda squad: -squad.points):
        if squad.points <= room:
            room -= squad.points
            yield squad.unit.id


def _picker(strength: Strength) -> Allocation:
    def judge(placed: Placed, _: Mapping[str, Answer]) -> dict[str, Tally]:
        picked = _picked(strength, placed)
        points, faults = sum(squad.points for squad in picked), []
        if points > strength.allowance:
            faults.append(f"That is {points - strength.allowance:,} over half of its points.")
        if not picked:
            faults.append("Pick a unit, or fight alone.")
        return {_BIN: Tally(f"{points:,} of {strength.allowance:,} pts", tuple(faults))}

    return Allocation(
        key=_key(strength.id),
        label="Whole units",
        when=("support", [strength.id]),
        items=[Item(s.unit.id, s.label, s.unit.role, s.points) for s in strength.survivors],
        bins=[Bin(_BIN, "In reserve", icon="layers-plus")],
        default={_BIN: list(_largest_first(strength))},
        left_out="Staying behind",
        judge=judge,
    )


def with_units(view: View, prompt: Choose) -> Form:
    """One form for both choices: a second question would show rivals that there is support."""
    choices: list[Choice] = []
    pickers = []
    for choice in prompt.choices:
        strength = view.find(Strength, choice.id)
        if strength and not any(_largest_first(strength)):
            choice = replace(choice, blocked="None of its units fits in half of its points.")
        if strength and not choice.blocked:
            pickers.append(_picker(strength))
        choices.append(choice)
    support = Select(key="support", label="Support", choices=choices, default=prompt.decline)
    return Form(
        title=prompt.title,
        text=prompt.text,
        topic=prompt.topic,
        about=prompt.about,
        territory=prompt.territory,
        fields=[support, *pickers],
        suggested={support.key: open_choices(choices)[0]},
        blind={support.key: prompt.decline},
    )


def reserves_in(view: View, answer: Answer) -> Sequence[Fielded]:
    supporter = answer["support"]
    picked = _picked(view.get(Strength, supporter), answer[_key(supporter)])
    return on_the_table(view, supporter, picked)
